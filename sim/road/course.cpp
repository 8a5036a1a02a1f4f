#include "sim/road/course.hpp"

namespace gamekeeper {

[[gnu::noinline]] Course::Outlook Course::outlook(const Road& road, double s, double grip, double braking) const {
  // Short enough not to step over an apex.
  const int pieces = std::clamp(static_cast<int>(mergeM_ * (1.0 / 7)), 4, 20);
  const double pieceM = mergeM_ / pieces;
  constexpr double edgeMarginM = 0.5;
  constexpr double straightCurvature = 1e-6;
  Outlook outlook{.limitSquared = grip / straightCurvature, .trusty = mergeM_ > 5 * std::abs(astray_)};
  for (int piece = 0; piece <= pieces; ++piece) {
    const double metres = pieceM * piece;
    const std::size_t index = road.between(s + metres + road.step() / 2).index;
    const LinePoint& point = line_->points[index];
    const double astray = astrayAt(metres);
    const double curvature = point.curvature * (1 + point.curvature * astray) + extraCurvatureAt(metres);
    const double limitSquared = grip / (std::abs(curvature) + straightCurvature) + 2 * braking * metres;
    outlook.limitSquared = std::min(outlook.limitSquared, limitSquared);
    if (std::abs(astray * point.curvature) > 0.1 || std::abs(astray * point.direction.y) > 1) outlook.trusty = false;

    const RoadPoint& sample = road.samples()[index];
    const double offset = point.offset + astray;
    const double toEdge = std::min(sample.left - offset, sample.right + offset);
    if (piece > 0 && piece < pieces && toEdge < edgeMarginM && std::abs(astray) > edgeMarginM / 2) {
      outlook.staysOnRoad = false;
    }
  }
  return outlook;
}

}  // namespace gamekeeper
