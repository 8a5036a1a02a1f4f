// The map cut into squares, which seekers share out and sweep one at a time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/core/ids.hpp"
#include "sim/grid/board.hpp"

namespace gamekeeper::hunt {

class Beats {
 public:
  struct Beat {
    CellBox box;
    /// The open cell nearest its middle. A square has a beat for each region in it that seekers start in.
    Cell anchor;
  };

  Beats(const Board& board, std::span<const Cell> seekerSpawns);

  std::size_t size() const { return beats_.size(); }
  const Beat& operator[](std::size_t index) const { return beats_[index]; }

  /// Of the beats around a seeker, the one that has waited longest for the walk that it takes. `claimedAt` has the
  /// tick on which each was last taken.
  std::uint32_t mostOverdue(const Board& board, Cell seeker, std::span<const Tick> claimedAt, Tick now) const;

 private:
  int columns_;
  int rows_;
  std::vector<Beat> beats_;
  /// For each square, row by row, where its beats start; and then their number.
  std::vector<std::uint32_t> firstBeat_;
};

}  // namespace gamekeeper::hunt
