#include "sim/grid/route.hpp"

#include <vector>

namespace gamekeeper {
namespace {

/// A* for steps of equal cost. A step changes a path's estimate by 0 or 2, so two stacks do the work of a heap.
class Search {
 public:
  /// A cell of a path, and how many of its exits have been tried. The last one tried is the step from it.
  struct Fork {
    Cell cell;
    std::size_t tried = 0;

    Direction step() const { return allDirections[tried - 1]; }
  };

  int measure(const Board& board, Cell from, Cell to, int most) {
    if (manhattan(from, to) > most || !board.reaches(from, to)) return unreached;
    board_ = &board;
    goal_ = to;
    // Landmarks know nothing of a cell that is not open.
    byLandmarks_ = board.isOpen(from);
    steps_.forget(board.size());
    steps_.set(board.indexOf(from), 0);
    makeRoom();
    promising_.clear();
    longer_.assign(1, {from, 0});
    for (int bound = estimate(from); bound <= most && !longer_.empty(); bound += 2) {
      promising_.swap(longer_);
      if (exhaust(bound)) return bound;
    }
    return unreached;
  }

  /// After `measure` found `length`: the shortest path that comes first in the order of `allDirections`.
  std::span<const Fork> trace(Cell from, int length) {
    path_.assign(1, {from});
    while (path_.back().cell != goal_) {
      Fork& fork = path_.back();
      if (fork.tried == allDirections.size()) {
        path_.pop_back();
        continue;
      }
      ++fork.tried;
      if (!board_->exits(fork.cell).has(fork.step())) continue;
      const Cell next = neighbour(fork.cell, fork.step());
      const auto steps = static_cast<int>(path_.size());
      if (steps_[board_->indexOf(next)] < steps || steps + estimate(next) > length) continue;
      // One step too few, so that a cell which leads nowhere is not entered again.
      steps_.set(board_->indexOf(next), steps - 1);
      path_.push_back({next});
    }
    return std::span(path_).first(path_.size() - 1);
  }

 private:
  struct Open {
    Cell cell;
    int steps = 0;
  };

  /// For any search in a usual room, whose ticks then allocate nothing.
  void makeRoom() {
    constexpr std::size_t usualCells = 4096;
    promising_.reserve(usualCells);
    longer_.reserve(usualCells);
    path_.reserve(usualCells);
  }

  int estimate(Cell cell) const { return byLandmarks_ ? board_->leastSteps(cell, goal_) : manhattan(cell, goal_); }

  /// Follows every path whose estimate is `bound`, and says whether one reached the goal.
  bool exhaust(int bound) {
    while (!promising_.empty()) {
      const auto [cell, steps] = promising_.back();
      promising_.pop_back();
      if (cell == goal_) return true;
      if (steps_[board_->indexOf(cell)] < steps) continue;
      for (const Direction direction : allDirections) {
        const Cell next = neighbour(cell, direction);
        if (!board_->exits(cell).has(direction) || steps_[board_->indexOf(next)] <= steps + 1) continue;
        steps_.set(board_->indexOf(next), steps + 1);
        (steps + 1 + estimate(next) > bound ? longer_ : promising_).push_back({next, steps + 1});
      }
    }
    return false;
  }

  const Board* board_ = nullptr;
  Cell goal_;
  bool byLandmarks_ = false;
  StepCounts steps_;
  std::vector<Open> promising_;
  std::vector<Open> longer_;
  std::vector<Fork> path_;
};

thread_local Search search;

}  // namespace

int stepsBetween(const Board& board, Cell from, Cell to, int most) { return search.measure(board, from, to, most); }

int Route::length(const Board& board, Cell from, Cell to, int most) {
  return (resume(board, from, to) || plan(board, from, to, most)) && left_ <= most ? left_ : unreached;
}

std::optional<Direction> Route::step(const Board& board, Cell from, Cell to, Directions legal) {
  if (from == to || length(board, from, to) == unreached) return std::nullopt;
  if (legal.has(nextKept())) return nextKept();
  for (const Direction direction : allDirections) {
    if (direction <= nextKept() || !legal.has(direction) || !board.exits(from).has(direction)) continue;
    if (stepsBetween(board, neighbour(from, direction), to, left_ - 1) != unreached) return direction;
  }
  return std::nullopt;
}

bool Route::resume(const Board& board, Cell from, Cell to) {
  if (left_ == 0 || to != goal_ || board.fingerprint() != board_) return false;
  if (from == at_) return true;
  if (from != neighbour(at_, nextKept()) || taken_ + 1 == mostKept) return false;
  at_ = from;
  --left_;
  ++taken_;
  return true;
}

bool Route::plan(const Board& board, Cell from, Cell to, int most) {
  const int steps = search.measure(board, from, to, most);
  if (steps == unreached) return false;
  board_ = board.fingerprint();
  at_ = from;
  goal_ = to;
  left_ = steps;
  taken_ = 0;
  kept_ = {};
  const auto path = search.trace(from, steps);
  for (std::size_t index = 0; index < std::min<std::size_t>(path.size(), mostKept); ++index) {
    kept_[index / stepsPerWord] |= std::uint64_t{std::to_underlying(path[index].step())} << (index % stepsPerWord * 2);
  }
  return true;
}

}  // namespace gamekeeper
