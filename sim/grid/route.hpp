// Shortest 4-way walks on a board, one step at a time.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "sim/grid/flood.hpp"

namespace gamekeeper {

/// The steps of a shortest walk from a cell on the board, or `unreached` if none has `most` or fewer.
int stepsBetween(const Board& board, Cell from, Cell to, int most = unreached);

/// Gives the answers of a fresh breadth-first search. It keeps the last path that it found, so a walker who follows its
/// advice to a fixed goal searches once in 128 steps. That changes no answer, so it need not be saved.
class Route {
 public:
  /// As `stepsBetween`.
  int length(const Board& board, Cell from, Cell to, int most = unreached);
  /// The first legal one of up, down, left and right that lies on a shortest walk, if any does.
  std::optional<Direction> step(const Board& board, Cell from, Cell to, Directions legal);

 private:
  static constexpr int stepsPerWord = 32;
  static constexpr int mostKept = 4 * stepsPerWord;

  /// Whether the kept path serves, after moving along it if the walker has.
  bool resume(const Board& board, Cell from, Cell to);
  /// Searches, and keeps the start of the path if there is one.
  bool plan(const Board& board, Cell from, Cell to, int most);
  Direction nextKept() const {
    return static_cast<Direction>(kept_[taken_ / stepsPerWord] >> (taken_ % stepsPerWord * 2) & 3);
  }

  std::uint64_t board_ = 0;
  Cell at_;
  Cell goal_;
  /// The steps from `at_` to `goal_`.
  int left_ = 0;
  /// How many of `kept_` lie before `at_`.
  unsigned taken_ = 0;
  /// Two bits a step.
  std::array<std::uint64_t, mostKept / stepsPerWord> kept_{};
};

}  // namespace gamekeeper
