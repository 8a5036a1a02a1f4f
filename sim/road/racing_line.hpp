// The lines that bots drive, with their speeds. They are built once for a road and a car, and shared by rooms.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/names.hpp"
#include "sim/road/car.hpp"

namespace gamekeeper {

/// Where a line crosses the road at one `s`.
struct LinePoint {
  /// From the centre line; left is positive.
  double offset = 0;
  /// The cosine and sine of its angle to the road.
  Vec2 direction;
  double curvature = 0;
  /// The square of the highest speed from which every bend ahead can be made. It is proportional to grip, and takes no
  /// account of the engine, so one line serves under any effect.
  double limitSquared = 0;
};

constexpr LinePoint mix(const LinePoint& from, const LinePoint& to, double fraction) {
  return {mix(from.offset, to.offset, fraction), mix(from.direction, to.direction, fraction),
          mix(from.curvature, to.curvature, fraction), mix(from.limitSquared, to.limitSquared, fraction)};
}

struct RacingLine {
  /// One for each of the road's samples.
  std::vector<LinePoint> points;
  /// A flying lap at the limit, or an open road from a standstill.
  double lapSeconds = 0;

  LinePoint at(Road::Between place) const { return mix(points[place.index], points[place.index + 1], place.fraction); }
};

enum class Lane : std::uint8_t { fastest, left, right };
constexpr auto namesOf(Lane /*tag*/) { return words("fastest", "left", "right"); }

struct RacingLines {
  /// The road must be wider than the car everywhere.
  RacingLines(const Road& road, const CarSpec& spec);

  const RacingLine& operator[](Lane lane) const {
    if (lane == Lane::fastest) return fastest;
    return lane == Lane::left ? left : right;
  }

  /// Over the whole width.
  RacingLine fastest;
  /// Each within its half, so that two cars can go side by side.
  RacingLine left;
  RacingLine right;
};

}  // namespace gamekeeper
