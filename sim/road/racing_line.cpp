#include "sim/road/racing_line.hpp"

#include "sim/road/line_solver.hpp"

namespace gamekeeper {
namespace {

/// Far above any car's, so that it only keeps a straight's limit finite.
constexpr double highestSpeed = 3000;
/// The share of a bend's radius that a line may cut inside it. Further in, the road's cross-sections overlap.
constexpr double deepestCut = 0.85;
constexpr double leastRoomM = 0.05;
/// Between the sides of two cars abreast, and from a car's side to a wall.
constexpr double elbowRoomM = 0.7;

enum class Part : std::uint8_t { whole, left, right };

Rung rungAcross(const RoadPoint& point, double margin, double carWidth, Part part) {
  double least = margin - point.right;
  double most = point.left - margin;
  const double middle = (least + most) / 2;
  const double fromMiddle = std::min((carWidth + elbowRoomM) / 2, (most - least) / 4);
  if (part == Part::left) least = middle + fromMiddle;
  if (part == Part::right) most = middle - fromMiddle;
  if (most - least < leastRoomM) {
    least = middle - leastRoomM / 2;
    most = middle + leastRoomM / 2;
  }
  const double keptRoom = std::min(most - least, 1.0);
  if (point.curvature * most > deepestCut && point.curvature > 0) {
    most = deepestCut / point.curvature;
    least = std::min(least, most - keptRoom);
  } else if (point.curvature * least > deepestCut && point.curvature < 0) {
    least = deepestCut / point.curvature;
    most = std::max(most, least + keptRoom);
  }
  return {.origin = point.position, .across = leftOf(point.tangent), .least = least, .most = most};
}

std::vector<Rung> corridorOf(const Road& road, const CarSpec& spec, Part part) {
  const double margin = spec.width / 2 + std::max(0.0, elbowRoomM - road.verge());
  std::vector<Rung> rungs;
  rungs.reserve(road.samples().size());
  for (const RoadPoint& point : road.samples()) rungs.push_back(rungAcross(point, margin, spec.width, part));
  if (road.closed()) rungs.pop_back();
  return rungs;
}

/// What the friction circle leaves for the pedals.
double spareGrip(const CarSpec& spec, double speedSquared, double curvature) {
  const double sideways = speedSquared * curvature;
  return std::sqrt(std::max(0.0, spec.grip * spec.grip - sideways * sideways));
}

/// Works backward from each bend. A loop takes two rounds, since its first bends limit its last straight.
void limitSpeeds(std::vector<LinePoint>& points, const std::vector<double>& spans, const CarSpec& spec, bool closed) {
  for (LinePoint& point : points) {
    point.limitSquared = spec.grip / std::max(std::abs(point.curvature), spec.grip / (highestSpeed * highestSpeed));
  }
  for (int round = 0; round < (closed ? 2 : 1); ++round) {
    for (std::size_t index = spans.size(); index-- > 0;) {
      const LinePoint& next = points[index + 1];
      const double braking = std::min(spec.braking, spareGrip(spec, next.limitSquared, next.curvature));
      points[index].limitSquared = std::min(points[index].limitSquared, next.limitSquared + 2 * braking * spans[index]);
    }
    if (closed) points.back() = points.front();
  }
}

double lapSeconds(const std::vector<LinePoint>& points, const std::vector<double>& spans, const CarSpec& spec,
                  bool closed) {
  double speedSquared = 0;
  double seconds = 0;
  for (int round = 0; round < (closed ? 2 : 1); ++round) {
    seconds = 0;
    for (std::size_t index = 0; index < spans.size(); ++index) {
      const double push = std::min(spec.acceleration, spareGrip(spec, speedSquared, points[index].curvature));
      const double next = std::min(
          {speedSquared + 2 * push * spans[index], points[index + 1].limitSquared, spec.topSpeed * spec.topSpeed});
      seconds += 2 * spans[index] / (std::sqrt(speedSquared) + std::sqrt(next));
      speedSquared = next;
    }
  }
  return seconds;
}

RacingLine lineThrough(const std::vector<Rung>& rungs, const Road& road, const CarSpec& spec) {
  std::vector<double> offsets = cheapestPath(rungs, road.closed());
  if (road.closed()) offsets.push_back(offsets.front());
  const auto samples = road.samples();
  std::vector<Vec2> places(samples.size());
  for (std::size_t index = 0; index < places.size(); ++index) places[index] = samples[index].beside(offsets[index]);
  const std::vector<Bend> bends = bendsAlong(places, road.closed());

  RacingLine line;
  line.points.reserve(places.size());
  std::vector<double> spans;
  for (std::size_t index = 0; index < places.size(); ++index) {
    line.points.push_back(
        {offsets[index], cross(samples[index].tangent, bends[index].tangent), bends[index].curvature});
    if (index > 0) spans.push_back(length(places[index] - places[index - 1]));
  }
  limitSpeeds(line.points, spans, spec, road.closed());
  line.lapSeconds = lapSeconds(line.points, spans, spec, road.closed());
  return line;
}

}  // namespace

RacingLines::RacingLines(const Road& road, const CarSpec& spec)
    : fastest(lineThrough(corridorOf(road, spec, Part::whole), road, spec)),
      left(lineThrough(corridorOf(road, spec, Part::left), road, spec)),
      right(lineThrough(corridorOf(road, spec, Part::right), road, spec)) {}

}  // namespace gamekeeper
