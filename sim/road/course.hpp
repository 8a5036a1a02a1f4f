// The path that a car means to take: a racing line, and a curve from where the car is onto it.
#pragma once

#include "sim/road/racing_line.hpp"

namespace gamekeeper {

/// The car's distance from the line falls to nothing along a cubic. Worked out anew at each step, the curve is also
/// the feedback that holds a car on its line.
class Course {
 public:
  /// It joins the line `mergeM` ahead, or further on if that would be a swerve. `here` is the car's place on the road.
  Course(const Car& car, Road::Between here, const RacingLine& line, double mergeM)
      : line_(&line), start_(line.at(here)) {
    const Vec2 pointing{dot(car.where.tangent, car.forward), cross(car.where.tangent, car.forward)};
    astray_ = (car.where.offset - start_.offset) * start_.direction.x;
    askew_ = cross(start_.direction, pointing);
    mergeM_ = std::max(mergeM, 3.5 * std::abs(astray_));
    perMerge_ = 1 / mergeM_;
  }

  const RacingLine& line() const { return *line_; }
  double mergeM() const { return mergeM_; }
  /// The line, beside the car.
  const LinePoint& start() const { return start_; }
  /// Whether the car is as good as on its line.
  bool settled() const { return std::abs(astray_) + std::abs(askew_) * mergeM_ / 3 < 0.3; }

  /// How far to the left of the line it runs, `metres` ahead.
  double astrayAt(double metres) const {
    const double done = std::min(metres * perMerge_, 1.0);
    return (1 - done) * (1 - done) * (astray_ * (1 + 2 * done) + askew_ * metres);
  }
  /// The curvature that the merge adds to the line's, `metres` ahead and before its end.
  double extraCurvatureAt(double metres) const {
    const double done = metres * perMerge_;
    return (astray_ * (12 * done - 6) * perMerge_ + askew_ * (6 * done - 4)) * perMerge_;
  }

  struct Outlook {
    /// The square of the highest speed now at which the merge's own bends can be made.
    double limitSquared = 0;
    bool staysOnRoad = true;
    /// On a steep merge, or far from a line that bends or crosses the road, the real path is not the one foreseen.
    bool trusty = true;
  };

  /// For a car at `s` that will use `grip` to turn and `braking` to slow.
  Outlook outlook(const Road& road, double s, double grip, double braking) const;

 private:
  const RacingLine* line_;
  LinePoint start_;
  double mergeM_;
  double perMerge_;
  /// Metres to the left of the line, and the sine of the angle to it.
  double astray_;
  double askew_;
};

}  // namespace gamekeeper
