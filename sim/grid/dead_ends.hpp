// The parts of a board that one cell can seal off.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/grid/board.hpp"

namespace gamekeeper {

/// A dead end is a blind alley, or a room with a single door one cell wide: less than half of its region, and joined to
/// the rest through one cell.
class DeadEnds {
 public:
  explicit DeadEnds(const Board& board);

  /// The steps from a cell on the board to the nearest one that is in no dead end, counting to 255 at most.
  int depthAt(Cell cell) const {
    const int index = cell.row * width_ + cell.column;
    return depths_[static_cast<std::size_t>(index)];
  }

 private:
  int width_;
  std::vector<std::uint8_t> depths_;
};

}  // namespace gamekeeper
