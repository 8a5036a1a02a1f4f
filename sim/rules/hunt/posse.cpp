#include "sim/rules/hunt/posse.hpp"

#include <algorithm>
#include <utility>

#include "sim/grid/flood.hpp"

namespace gamekeeper::hunt {
namespace {

/// How many steps of the hider's flight are thought through.
constexpr int foresight = 12;
/// Meeting the hider a step sooner is worth this much of a step's lateness.
constexpr double haste = 0.2;

thread_local Flood flight;

}  // namespace

Posse::Posse(const Board& board, const Lookouts& seekers, const Lookout& hider) : quarry(hider) {
  // In a crowd the nearest are close by, so the wide search is seldom needed.
  for (int radius = earshot / 4; size_ < largest && radius <= earshot; radius *= 2) {
    size_ = 0;
    seekers.members().each(hider.cell, radius, [&](const Lookout& seeker) {
      const int steps = board.leastSteps(seeker.cell, hider.cell);
      if (steps <= radius && board.reaches(seeker.cell, hider.cell)) enlist({steps, seeker.row, seeker.cell});
    });
  }
}

void Posse::enlist(Member member) {
  for (Member& other : std::span(members_).first(size_)) {
    if (std::pair(member.steps, member.row) < std::pair(other.steps, other.row)) std::swap(member, other);
  }
  if (size_ < largest) members_[size_++] = member;
}

std::optional<Cell> Posse::cutOff(const Board& board, std::size_t member) const {
  if (member == 0) return std::nullopt;
  const auto outruns = [&](Cell cell, int steps) {
    return std::ranges::all_of(members().first(member),
                               [&](const Member& nearer) { return board.leastSteps(nearer.cell, cell) > steps; });
  };
  const Cell self = members_[member].cell;
  Cell best = quarry.cell;
  double leastCost = members_[member].steps;
  for (const Flood::Reached& place : flight.from(board, quarry.cell).fill(foresight, outruns)) {
    const double cost = std::max(0, board.leastSteps(self, place.cell) - place.steps) + haste * place.steps;
    if (cost >= leastCost) continue;
    best = place.cell;
    leastCost = cost;
  }
  return best == self || best == quarry.cell ? std::nullopt : std::optional(best);
}

}  // namespace gamekeeper::hunt
