// One system with no room or server around it: a seeker walks round a wall to its quarry.
#include <array>
#include <exception>

#include "sim/ai/seeker.hpp"
#include "sim/content/text_map.hpp"

int main() try {
  using namespace gamekeeper;
  const Board board(readTextMap(".#.\n...", "the map").value().grid);
  const std::array visible{Quarry{.id = EntityId{1}, .cell = {2, 0}}};
  SeekerMemory memory;
  for (Cell cell{0, 0}; cell != visible[0].cell;) {
    const Direction step = seek(board, {.cell = cell, .visible = visible}, memory).direction.value();
    cell = neighbour(cell, step);
    fmt::print("{} ", nameOf(step));
  }
  return 0;
} catch (const std::exception&) {
  return 1;
}
