// A place on a grid, and the four steps from it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <initializer_list>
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

/// A set of directions.
class Directions {
 public:
  constexpr Directions() = default;
  constexpr Directions(std::initializer_list<Direction> each) {
    for (const Direction direction : each) add(direction);
  }

  friend constexpr bool operator==(Directions, Directions) = default;
  constexpr bool has(Direction direction) const { return (bits_ & bitOf(direction)) != 0; }
  constexpr int count() const { return std::popcount(bits_); }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr void add(Direction direction) { bits_ |= bitOf(direction); }
  constexpr void remove(Direction direction) { bits_ &= static_cast<std::uint8_t>(~bitOf(direction)); }
  /// The member at `index`, which is below `count()`, in the order of `allDirections`.
  constexpr Direction operator[](std::size_t index) const {
    unsigned rest = bits_;
    for (; index > 0; --index) rest &= rest - 1;
    return static_cast<Direction>(std::countr_zero(rest));
  }

 private:
  static constexpr std::uint8_t bitOf(Direction direction) {
    return static_cast<std::uint8_t>(1U << std::to_underlying(direction));
  }

  std::uint8_t bits_ = 0;
};

/// A rectangle of cells, with both corners included.
struct CellBox {
  Cell first;
  Cell last;

  constexpr bool contains(Cell cell) const {
    return cell.column >= first.column && cell.column <= last.column && cell.row >= first.row && cell.row <= last.row;
  }
};

constexpr CellBox overlapOf(CellBox a, CellBox b) {
  return {{std::max(a.first.column, b.first.column), std::max(a.first.row, b.first.row)},
          {std::min(a.last.column, b.last.column), std::min(a.last.row, b.last.row)}};
}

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
