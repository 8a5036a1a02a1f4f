// A point, a line or an area drawn over a grid.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/disc_tree.hpp"
#include "sim/grid/grid.hpp"

namespace gamekeeper {

/// A stretch of one row, with both ends included.
struct CellRun {
  int row = 0;
  int first = 0;
  int last = 0;
};

/// An area holds its top and left edges, but not its bottom and right. A point or a line holds what is within `reach`.
struct Shape {
  enum class Form : std::uint8_t { point, line, polygon, ellipse };
  static constexpr double reach = 0.5;

  Form form = Form::point;
  /// At least one. An ellipse has the four corners of its box, in order.
  std::vector<Vec2> points;

  bool hasArea() const { return form >= Form::polygon; }
  /// The middle of the box around it.
  Vec2 centre() const;
  /// A disc that covers all that it holds.
  Disc bounds() const;
  bool holds(Vec2 place) const;
  /// Whether a straight move between two places that it does not hold passes through it.
  bool liesBetween(Vec2 from, Vec2 to) const;
  /// The grid's cells whose centres an area holds, row by row. A point or a line has none.
  std::vector<CellRun> runsOn(const Grid& grid) const;
};

constexpr auto namesOf(Shape::Form /*tag*/) { return words("point", "line", "polygon", "ellipse"); }

}  // namespace gamekeeper
