#include "sim/rules/hunt/spawns.hpp"

#include <algorithm>
#include <utility>

namespace gamekeeper::hunt {
namespace {

/// An even sample of the places, leaving out those in dead ends where that leaves enough.
std::vector<Cell> pickAmong(const HidingGround& ground, std::span<const Flood::Reached> places) {
  std::vector<Cell> cells;
  for (const Flood::Reached& place : places) cells.push_back(place.cell);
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
  Flood flood;
  const Cell end = flood.from(board, board.regions().cellsOf(board.regions().largest()).front()).fill().back().cell;
  const auto places = flood.from(board, end).fill();
  return pickAmong(ground, places.first(places.size() / 8 + 1));
}

/// In the farthest third of what can be walked to from `others`.
std::vector<Cell> farFrom(const HidingGround& ground, const std::vector<Cell>& others) {
  Flood flood;
  const auto places = flood.from(ground.board, others).fill();
  return pickAmong(ground, places.last((places.size() + 2) / 3));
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
