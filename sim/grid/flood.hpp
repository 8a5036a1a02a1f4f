// Breadth-first search on a board, at a cost that follows the cells reached and not the board's size.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "sim/grid/board.hpp"

namespace gamekeeper {

inline constexpr int unreached = std::numeric_limits<int>::max();

/// A number of steps for each cell of a board, all of which are forgotten in constant time.
class StepCounts {
 public:
  void forget(std::size_t cells) {
    zero_ = highest_ + 1;
    if (size_ < cells || zero_ >= 1U << 31) renew(std::max(cells, size_));
  }

  int operator[](std::size_t index) const {
    const std::uint32_t count = counts_.get()[index];
    return count < zero_ ? unreached : static_cast<int>(count - zero_);
  }
  void set(std::size_t index, int steps) {
    const std::uint32_t count = zero_ + static_cast<std::uint32_t>(steps);
    counts_.get()[index] = count;
    highest_ = std::max(highest_, count);
  }

 private:
  struct Free {
    void operator()(std::uint32_t* counts) const;
  };

  void renew(std::size_t cells);

  /// Each is `zero_` plus its steps. Anything lower was written before the last `forget`.
  std::unique_ptr<std::uint32_t, Free> counts_;
  std::size_t size_ = 0;
  std::uint32_t zero_ = 1;
  std::uint32_t highest_ = 0;
};

/// Every cell that can be walked to from the starts, in the order that a Flood reaches them and in a third of its
/// memory.
std::vector<Cell> nearestFirst(const Board& board, std::span<const Cell> starts);

/// Keeps its buffers, so make one per thread and use it again. Spans last until the next call that reaches further.
class Flood {
 public:
  struct Reached {
    Cell cell;
    int steps = 0;
    /// Where in `reached()` the cell before it is. A start names itself.
    std::uint32_t parent = 0;
  };

  /// Forgets the last search. The starts are on the board.
  Flood& from(const Board& board, std::span<const Cell> starts) {
    board_ = &board;
    steps_.forget(board.size());
    reached_.clear();
    reached_.reserve(std::min(board.size(), usualCells));
    rim_ = 0;
    for (const Cell start : starts) {
      if (stepsTo(start) == unreached) reach({start, 0, static_cast<std::uint32_t>(reached_.size())});
    }
    return *this;
  }
  Flood& from(const Board& board, Cell start) { return from(board, std::span(&start, 1)); }

  /// Goes one step further, into the cells for which `admits(cell, steps)` holds, and returns them.
  std::span<const Reached> widen(auto admits) {
    const std::size_t end = reached_.size();
    for (; rim_ < end; ++rim_) {
      const Cell cell = reached_[rim_].cell;
      const int steps = reached_[rim_].steps + 1;
      const Directions exits = board_->exits(cell);
      const auto go = [&](Direction direction) {
        const Cell next = neighbour(cell, direction);
        if (!exits.has(direction) || stepsTo(next) != unreached || !admits(next, steps)) return;
        reach({next, steps, static_cast<std::uint32_t>(rim_)});
      };
      go(Direction::up);
      go(Direction::down);
      go(Direction::left);
      go(Direction::right);
    }
    return reached().subspan(end);
  }
  std::span<const Reached> widen() { return widen(everywhere); }

  /// Widens that many times, or until nothing is left, and returns all that has been reached.
  std::span<const Reached> fill(int times, auto admits) {
    while (times > 0 && !widen(admits).empty()) --times;
    return reached();
  }
  std::span<const Reached> fill(int times = unreached) { return fill(times, everywhere); }

  /// Nearest first.
  std::span<const Reached> reached() const { return reached_; }
  /// For a cell on the board; `unreached` if it has not been.
  int stepsTo(Cell cell) const { return steps_[board_->indexOf(cell)]; }

 private:
  /// Enough for any search within a tick of a usual room, which then allocates nothing.
  static constexpr std::size_t usualCells = 4096;
  static constexpr auto everywhere = [](Cell /*cell*/, int /*steps*/) { return true; };

  void reach(Reached place) {
    steps_.set(board_->indexOf(place.cell), place.steps);
    reached_.push_back(place);
  }

  const Board* board_ = nullptr;
  StepCounts steps_;
  std::vector<Reached> reached_;
  /// The cells from here on have not been stepped from.
  std::size_t rim_ = 0;
};

}  // namespace gamekeeper
