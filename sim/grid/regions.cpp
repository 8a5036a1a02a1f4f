#include "sim/grid/regions.hpp"

namespace gamekeeper {

Regions::Regions(const Grid& grid, Walkability rule) : width_(grid.width()), height_(grid.height()), ids_(grid.size()) {
  Id region = none;
  std::size_t mostCells = 0;
  std::vector<Cell> waiting;
  const auto claim = [&](Cell cell) {
    if (!grid.isOpen(cell, rule) || ids_[grid.indexOf(cell)] != none) return;
    ids_[grid.indexOf(cell)] = region + 1;
    waiting.push_back(cell);
  };
  for (std::size_t index = 0; index < grid.size(); ++index) {
    if (ids_[index] == none) claim(grid.cellOf(index));
    if (waiting.empty()) continue;
    std::size_t cells = 0;
    for (; !waiting.empty(); ++cells) {
      const Cell cell = waiting.back();
      waiting.pop_back();
      for (const Direction direction : allDirections) claim(neighbour(cell, direction));
    }
    ++region;
    if (cells > mostCells) largest_ = region;
    mostCells = std::max(mostCells, cells);
  }
}

std::vector<Cell> Regions::cellsOf(Id region) const {
  std::vector<Cell> cells;
  for (int row = 0; row < height_; ++row) {
    for (int column = 0; column < width_; ++column) {
      if (of({column, row}) == region) cells.push_back({column, row});
    }
  }
  return cells;
}

}  // namespace gamekeeper
