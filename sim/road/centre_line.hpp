// Turns surveyed or drawn points into a smooth, evenly sampled centre line.
#pragma once

#include <optional>
#include <vector>

#include "sim/core/math.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

inline constexpr double shortestRoadM = 20;
inline constexpr double longestRoadM = 100'000;

/// A point that the centre line passes through. All are metres.
struct ControlPoint {
  Vec2 position;
  /// Half widths, without the kerb.
  double right = 6;
  double left = 6;
  double z = 0;
};

/// The road at one distance along it.
struct RoadPoint {
  Vec2 position;
  /// Of length 1, toward growing `s`.
  Vec2 tangent;
  /// One over the radius; positive in a left turn.
  double curvature = 0;
  /// Half widths, without the kerb.
  double right = 0;
  double left = 0;
  double z = 0;

  /// The place `offset` metres to the left.
  Vec2 beside(double offset) const { return position + leftOf(tangent) * offset; }
};

struct CentreLine {
  /// Equally far apart, with both ends. On a loop the last repeats the first.
  std::vector<RoadPoint> samples;
  double length = 0;
  bool closed = false;
};

/// Joins the points by a centripetal Catmull-Rom spline. Unless `closed` says, ends that nearly meet make a loop.
Result<CentreLine> traceCentreLine(std::vector<ControlPoint> points, std::optional<bool> closed);

/// The direction and curvature at `middle` of a curve through three points.
struct Bend {
  Vec2 tangent;
  double curvature = 0;
};
Bend bendThrough(Vec2 before, Vec2 middle, Vec2 after);
/// The bend at each of three or more points. On a loop the last point repeats the first.
std::vector<Bend> bendsAlong(const std::vector<Vec2>& points, bool closed);

}  // namespace gamekeeper
