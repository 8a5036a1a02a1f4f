// Who can see which cells.
#pragma once

#include "sim/grid/grid.hpp"

namespace gamekeeper {

/// Whether the line between two cells' centres passes through no cell between them for which `blocks(cell)` holds. It
/// may graze the corner of one such cell, but cannot slip between two. Swapping the ends never changes the answer.
bool lineIsClear(Cell from, Cell to, auto blocks) {
  const int columns = std::abs(to.column - from.column);
  const int rows = std::abs(to.row - from.row);
  const Cell across{to.column > from.column ? 1 : -1, 0};
  const Cell down{0, to.row > from.row ? 1 : -1};
  // Positive while the line meets the next column's border before the next row's, and 0 where it meets a corner.
  int lead = columns - rows;
  for (Cell at = from; at != to;) {
    const int before = lead;
    if (before == 0 && blocks(at + across) && blocks(at + down)) return false;
    if (before >= 0) {
      at = at + across;
      lead -= 2 * rows;
    }
    if (before <= 0) {
      at = at + down;
      lead += 2 * columns;
    }
    if (at != to && blocks(at)) return false;
  }
  return true;
}

/// Walls block it, and water does not.
bool lineOfSight(const Grid& grid, Cell from, Cell to);

struct Sight {
  /// In cells, between centres.
  double range = 8;
  /// The whole width of the view, in degrees, centred on the heading.
  double angle = 360;
};

/// A Sight made ready for many tests.
class Cone {
 public:
  explicit Cone(Sight sight);

  double range() const { return range_; }
  /// The same angle with another range.
  Cone reaching(double range) const {
    Cone other = *this;
    other.range_ = range;
    return other;
  }

  /// Whether something at `offset` from the viewer is within range and angle. `facing` has length 1. The limits are
  /// included, and so is the viewer's own place.
  bool covers(Vec2 facing, Vec2 offset) const {
    const double squared = lengthSquared(offset);
    if (squared > range_ * range_) return false;
    // Compares cosines through their signed squares, which needs no root.
    const double along = dot(facing, offset);
    return along * std::abs(along) >= leastSignedSquare_ * squared;
  }

 private:
  double range_;
  double leastSignedSquare_;
};

/// Whether `to` is within the cone and in the line of sight.
inline bool canSee(const Grid& grid, const Cone& cone, Cell from, Vec2 facing, Cell to) {
  return cone.covers(facing, centreOf(to - from)) && lineOfSight(grid, from, to);
}

}  // namespace gamekeeper
