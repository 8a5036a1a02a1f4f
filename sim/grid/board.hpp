// A grid made ready for walking in four directions.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/grid/grid.hpp"
#include "sim/grid/regions.hpp"

namespace gamekeeper {

/// Build it once per grid and walkability rule. It never changes, so any number of threads may share it, and it keeps
/// no reference to the grid.
class Board {
 public:
  explicit Board(const Grid& grid, Walkability rule = {});

  int width() const { return width_; }
  int height() const { return height_; }
  std::size_t size() const { return exits_.size(); }
  CellBox bounds() const { return {{0, 0}, {width_ - 1, height_ - 1}}; }
  /// Counts row by row from 0. For a cell on the board.
  std::size_t indexOf(Cell cell) const {
    const int index = cell.row * width_ + cell.column;
    return static_cast<std::size_t>(index);
  }

  const Regions& regions() const { return regions_; }
  bool isOpen(Cell cell) const { return regions_.of(cell) != Regions::none; }
  /// The steps from a cell on the board that end on an open one.
  Directions exits(Cell cell) const { return exits_[indexOf(cell)]; }
  Directions exitsAt(std::size_t index) const { return exits_[index]; }
  /// Whether some walk leads from `from`, which is on the board and need not be open, to the open cell `to`.
  bool reaches(Cell from, Cell to) const {
    return regions_.connected(from, to) || (!isOpen(from) && reachesByAnExit(from, to));
  }

  /// No walk between two connected cells has fewer steps, and the shortest seldom has many more. It changes by exactly
  /// one with each step of either cell.
  int leastSteps(Cell from, Cell to) const {
    if (landmarkSteps_.empty()) return manhattan(from, to);
    const LandmarkSteps& a = landmarkSteps_[indexOf(from)];
    const LandmarkSteps& b = landmarkSteps_[indexOf(to)];
    std::int16_t most = 0;
    for (std::size_t landmark = 0; landmark < a.size(); ++landmark) {
      // In this form the loop compiles to a few vector instructions.
      const std::int16_t first = a[landmark];
      const std::int16_t second = b[landmark];
      const auto gap = static_cast<std::int16_t>(std::max(first, second) - std::min(first, second));
      most = std::max(most, gap);
    }
    return std::max<int>(most, manhattan(from, to));
  }

  /// Equal for boards with the same open cells, so that a cache can tell whether it still applies.
  std::uint64_t fingerprint() const { return fingerprint_; }

 private:
  /// A cell's distances from a few far-flung cells. By the triangle inequality they bound every other distance.
  using LandmarkSteps = std::array<std::int16_t, 8>;

  bool reachesByAnExit(Cell from, Cell to) const;
  void placeLandmarks();

  int width_;
  int height_;
  Regions regions_;
  std::vector<Directions> exits_;
  std::vector<LandmarkSteps> landmarkSteps_;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace gamekeeper
