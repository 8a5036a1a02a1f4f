#include "sim/ai/mind.hpp"

#include "sim/ai/seeker_memory.hpp"

namespace gamekeeper {

void Mind::recall(const SeekerMemory& memory) {
  if (!memory.lastSeen) return;
  lastSeen = memory.lastSeen;
  target = memory.lastSeenId.value_or(target);
  details.integer("patience", memory.ttl);
}

void Mind::passThrough(Vec2 place) {
  if (path.size() == longestPath || (!path.empty() && path.back() == place)) return;
  if (path.size() >= 2) {
    const Vec2 last = path.back() - path[path.size() - 2];
    const Vec2 next = place - path.back();
    if (cross(last, next) == 0 && dot(last, next) > 0) path.pop_back();
  }
  path.push_back(place);
}

void Mind::walk(const Board& board, Cell from, Cell to, Route route) {
  goal = centreOf(to);
  for (int steps = 0; steps < foresight && from != to; ++steps) {
    const std::optional<Direction> step = route.step(board, from, to, board.exits(from));
    if (!step) return;
    from = neighbour(from, *step);
    passThrough(centreOf(from));
  }
}

}  // namespace gamekeeper
