// An 8-way path over a grid, and what it costs.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "sim/grid/cell.hpp"

namespace gamekeeper {

/// A length as a whole number, so that equal paths tie exactly.
using Cost = std::int64_t;

/// Their ratio is so near the root of 2 that any two paths on the largest grid compare as their true lengths do.
inline constexpr Cost straightCost = 38'613'965;
inline constexpr Cost diagonalCost = 54'608'393;
/// Above any path's cost, and safe to add to itself.
inline constexpr Cost noCost = std::numeric_limits<Cost>::max() / 4;

/// The cost between two cells where nothing is in the way.
inline Cost octile(Cell a, Cell b) {
  const int columns = std::abs(a.column - b.column);
  const int rows = std::abs(a.row - b.row);
  return straightCost * std::max(columns, rows) + (diagonalCost - straightCost) * std::min(columns, rows);
}

/// One of `kingSteps`, diagonal for as long as that helps; or no step, if the cells are the same.
constexpr Cell stepToward(Cell from, Cell to) {
  return {std::clamp(to.column - from.column, -1, 1), std::clamp(to.row - from.row, -1, 1)};
}

/// Where the steps from one cell toward another stop being diagonal.
inline Cell bendBetween(Cell from, Cell to) {
  const Cell step = stepToward(from, to);
  const int diagonals = std::min(std::abs(to.column - from.column), std::abs(to.row - from.row));
  return from + Cell{step.column * diagonals, step.row * diagonals};
}

struct Path {
  /// From the start to the goal, both included. From each to the next, the way is clear both by `stepToward` and in a
  /// straight line.
  std::vector<Cell> waypoints;
  Cost cost = 0;
  /// How many links the search looked at, for budgets.
  std::int64_t work = 0;

  /// In cells, by 8-way steps.
  double length() const { return static_cast<double>(cost) / straightCost; }
  /// The start, each cell where the steps change direction, and the goal.
  std::vector<Cell> turns() const;
  /// Replaces the contents of `cells` with every cell from the start to the goal.
  void listCells(std::vector<Cell>& cells) const;
};

}  // namespace gamekeeper
