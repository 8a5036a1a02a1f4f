#include "sim/rules/hunt/spawns.hpp"

#include <algorithm>
#include <utility>

namespace gamekeeper::hunt {
namespace {

/// An even sample of the places, leaving out those in dead ends where that leaves enough.
std::vector<Cell> pickAmong(const HidingGround& ground, std::vector<Cell> cells) {
  const auto inDeadEnd = [&](Cell cell) { return ground.deadEnds.depthAt(cell) > 0; };
  if (std::ranges::count_if(cells, inDeadEnd) * 4 <= std::ssize(cells) * 3) std::erase_if(cells, inDeadEnd);

  std::vector<Cell> sample(std::min<std::size_t>(cells.size(), 4096));
  for (std::size_t index = 0; index < sample.size(); ++index)
    sample[index] = cells[index * cells.size() / sample.size()];
  return sample;
}

/// Around one end of the largest region.
std::vector<Cell> atOneEnd(const HidingGround& ground) {
  const Board& board = ground.board;
  const Cell first = board.regions().firstOf(board.regions().largest());
  const Cell end = nearestFirst(board, std::span(&first, 1)).back();
  std::vector<Cell> cells = nearestFirst(board, std::span(&end, 1));
  cells.resize(cells.size() / 8 + 1);
  return pickAmong(ground, std::move(cells));
}

/// In the farthest third of what can be walked to from `others`.
std::vector<Cell> farFrom(const HidingGround& ground, const std::vector<Cell>& others) {
  std::vector<Cell> cells = nearestFirst(ground.board, others);
  cells.erase(cells.begin(), cells.end() - (std::ssize(cells) + 2) / 3);
  return pickAmong(ground, std::move(cells));
}

}  // namespace

std::array<Spawns, 2> chooseSpawns(const HidingGround& ground, std::vector<Cell> hiderMarks,
                                   std::vector<Cell> seekerMarks) {
  Spawns hiders{.marked = !hiderMarks.empty()};
  Spawns seekers{.marked = !seekerMarks.empty()};
  hiders.cells = std::move(hiderMarks);
  seekers.cells = std::move(seekerMarks);
  if (!seekers.marked) seekers.cells = hiders.marked ? farFrom(ground, hiders.cells) : atOneEnd(ground);
  if (!hiders.marked) hiders.cells = farFrom(ground, seekers.cells);
  return {std::move(hiders), std::move(seekers)};
}

}  // namespace gamekeeper::hunt
