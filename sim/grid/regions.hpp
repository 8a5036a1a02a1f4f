// Which cells can be walked to from which.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/grid/grid.hpp"

namespace gamekeeper {

/// The connected parts of a grid's open cells. They are the same for 4-way steps and for 8-way steps that cut no
/// corner.
class Regions {
 public:
  /// Counts from 1, in the order of each region's first cell.
  using Id = std::uint32_t;
  static constexpr Id none = 0;

  Regions() = default;
  explicit Regions(const Grid& grid, Walkability rule = {});

  /// `none` for a cell that is not open, or is off the grid.
  Id of(Cell cell) const {
    if (cell.column < 0 || cell.column >= width_ || cell.row < 0 || cell.row >= height_) return none;
    const int index = cell.row * width_ + cell.column;
    return ids_[static_cast<std::size_t>(index)];
  }
  bool connected(Cell a, Cell b) const { return of(a) != none && of(a) == of(b); }
  /// The first of those with the most cells, or `none` if no cell is open.
  Id largest() const { return largest_; }
  std::size_t sizeOf(Id region) const;
  /// The first of `cellsOf`, for a region that exists.
  Cell firstOf(Id region) const;
  /// Row by row.
  std::vector<Cell> cellsOf(Id region) const;

 private:
  int width_ = 0;
  int height_ = 0;
  std::vector<Id> ids_;
  Id largest_ = none;
};

}  // namespace gamekeeper
