#include "sim/ai/seeker_memory.hpp"

#include "sim/core/archive.hpp"

namespace gamekeeper {

void SeekerMemory::forgetSighting() {
  lastSeen.reset();
  lastSeenId.reset();
  ttl = 0;
  heading.reset();
  investigating = false;
  searched = 0;
}

void SeekerMemory::describe(Archive& archive) {
  archive(lastSeen, lastSeenId, ttl, heading, investigating, searched, overlapSince, overlapWith, met, reachedLures,
          visited, sweptTo, ownDraws);
  constexpr CellBox anyGrid{{0, 0}, {longestGridSide, longestGridSide}};
  archive.require(anyGrid.contains(lastSeen.value_or(Cell{})));
}

}  // namespace gamekeeper
