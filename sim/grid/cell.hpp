// A place on a grid, and the four steps from it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "sim/core/input.hpp"
#include "sim/core/math.hpp"

namespace gamekeeper {

/// Rows grow downward.
struct Cell {
  int column = 0;
  int row = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.column + b.column, a.row + b.row}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.column - b.column, a.row - b.row}; }
  void describe(auto& archive) { archive(column, row); }
};

/// In the order that breaks ties between steps.
inline constexpr std::array allDirections{Direction::up, Direction::down, Direction::left, Direction::right};

/// The offsets of the eight cells around a cell.
inline constexpr std::array<Cell, 8> kingSteps{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

constexpr Cell offsetOf(Direction direction) {
  constexpr std::array<Cell, 4> offsets{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
  return offsets[std::to_underlying(direction)];
}

constexpr Cell neighbour(Cell cell, Direction direction) { return cell + offsetOf(direction); }
constexpr Direction opposite(Direction direction) { return static_cast<Direction>(std::to_underlying(direction) ^ 1); }

/// The number of king's moves between two cells.
inline int chebyshev(Cell a, Cell b) { return std::max(std::abs(a.column - b.column), std::abs(a.row - b.row)); }
/// The number of 4-way steps between two cells, where nothing is in the way.
inline int manhattan(Cell a, Cell b) { return std::abs(a.column - b.column) + std::abs(a.row - b.row); }

/// A cell's centre is on whole numbers.
constexpr Vec2 centreOf(Cell cell) { return {static_cast<double>(cell.column), static_cast<double>(cell.row)}; }
/// The cell that holds a position. A border belongs to the cell right of it, or below.
inline Cell cellAt(Vec2 position) {
  return {static_cast<int>(std::floor(position.x + 0.5)), static_cast<int>(std::floor(position.y + 0.5))};
}

}  // namespace gamekeeper
