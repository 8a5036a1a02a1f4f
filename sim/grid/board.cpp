#include "sim/grid/board.hpp"

#include <string>

#include "sim/core/archive.hpp"
#include "sim/grid/flood.hpp"

namespace gamekeeper {
namespace {

/// Landmarks take 16 bytes a cell. A larger board does without, and its searches are only slower.
constexpr std::size_t mostCellsWithLandmarks = std::size_t{1} << 21;

/// Past what fits, neighbours still differ by exactly one.
std::int16_t shortened(int steps) {
  constexpr int ceiling = 32766;
  return static_cast<std::int16_t>(std::min(steps, ceiling + steps % 2));
}

}  // namespace

Board::Board(const Grid& grid, Walkability rule)
    : width_(grid.width()), height_(grid.height()), regions_(grid, rule), exits_(grid.size()) {
  std::string shape = save(width_);
  for (Cell cell; cell.row < height_; ++cell.row) {
    for (cell.column = 0; cell.column < width_; ++cell.column) {
      shape += isOpen(cell) ? '.' : '#';
      for (const Direction direction : allDirections) {
        if (isOpen(neighbour(cell, direction))) exits_[indexOf(cell)].add(direction);
      }
    }
  }
  fingerprint_ = hashBytes(shape);
  if (size() <= mostCellsWithLandmarks && regions_.largest() != Regions::none) placeLandmarks();
}

bool Board::reachesByAnExit(Cell from, Cell to) const {
  return std::ranges::any_of(allDirections,
                             [&](Direction direction) { return regions_.connected(neighbour(from, direction), to); });
}

/// Each is the cell of the largest region that is farthest from those before it.
void Board::placeLandmarks() {
  landmarkSteps_.resize(size());
  const std::vector<Cell> cells = regions_.cellsOf(regions_.largest());
  std::vector<int> toNearest(cells.size(), unreached);
  Flood flood;
  Cell next = flood.from(*this, cells.front()).fill().back().cell;
  for (std::size_t landmark = 0; landmark < LandmarkSteps().size(); ++landmark) {
    flood.from(*this, next).fill();
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const int steps = flood.stepsTo(cells[index]);
      landmarkSteps_[indexOf(cells[index])][landmark] = shortened(steps);
      toNearest[index] = std::min(toNearest[index], steps);
    }
    next = cells[static_cast<std::size_t>(std::ranges::max_element(toNearest) - toNearest.begin())];
  }
}

}  // namespace gamekeeper
