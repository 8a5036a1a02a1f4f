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

Rung rungAcross(const RoadPoint& point, double margin, double carWidth, Lane lane) {
  double least = margin - point.right;
  double most = point.left - margin;
  const double middle = (least + most) / 2;
  const double fromMiddle = std::min((carWidth + elbowRoomM) / 2, (most - least) / 4);
  if (lane == Lane::left) least = middle + fromMiddle;
  if (lane == Lane::right) most = middle - fromMiddle;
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

std::vector<Rung> corridorOf(const Road& road, const CarSpec& spec, Lane lane) {
  const double margin = spec.width / 2 + std::max(0.0, elbowRoomM - road.verge());
  std::vector<Rung> rungs;
  rungs.reserve(road.samples().size());
  for (const RoadPoint& point : road.samples()) rungs.push_back(rungAcross(point, margin, spec.width, lane));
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

/// The speed at each point of a flying lap, or of an open road from a standstill.
std::vector<double> speedsAlong(const std::vector<LinePoint>& points, const std::vector<double>& spans,
                                const CarSpec& spec, bool closed) {
  std::vector<double> speeds(points.size());
  for (int round = 0; round < (closed ? 2 : 1); ++round) {
    speeds.front() = speeds.back();
    for (std::size_t index = 0; index < spans.size(); ++index) {
      const double squared = speeds[index] * speeds[index];
      const double push = std::min(spec.acceleration, spareGrip(spec, squared, points[index].curvature));
      const double reached = std::min(squared + 2 * push * spans[index], points[index + 1].limitSquared);
      speeds[index + 1] = std::min(std::sqrt(reached), spec.topSpeed);
    }
  }
  return speeds;
}

struct TimedLine {
  RacingLine line;
  std::vector<double> speeds;
};

TimedLine lineThrough(const std::vector<Rung>& rungs, const Road& road, const CarSpec& spec) {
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
    const Vec2 along = samples[index].tangent;
    const auto [tangent, curvature] = bends[index];
    line.points.push_back({offsets[index], {dot(along, tangent), cross(along, tangent)}, curvature});
    if (index > 0) spans.push_back(length(places[index] - places[index - 1]));
  }
  limitSpeeds(line.points, spans, spec, road.closed());
  std::vector<double> speeds = speedsAlong(line.points, spans, spec, road.closed());
  for (std::size_t index = 0; index < spans.size(); ++index) {
    line.lapSeconds += 2 * spans[index] / (speeds[index] + speeds[index + 1]);
  }
  return {std::move(line), std::move(speeds)};
}

/// Curvature costs time only where the tyres are at their limit, and length costs most where the car is slow.
void weighByTime(std::vector<Rung>& rungs, const TimedLine& timed, const CarSpec& spec, double trust) {
  const double highest = std::ranges::max(timed.speeds);
  const double flatOutCurvature = spec.grip / (highest * highest);
  for (std::size_t index = 0; index < rungs.size(); ++index) {
    const double speed = std::max(timed.speeds[index], highest / 10);
    const double gripUsed = std::min(1.0, speed * speed * std::abs(timed.line.points[index].curvature) / spec.grip);
    rungs[index].bendCost = mix(rungs[index].bendCost, mix(0.13, 1.0, gripUsed * gripUsed), trust);
    rungs[index].lengthCost = 3 * flatOutCurvature * flatOutCurvature * highest / speed;
  }
}

/// Starts from the line of least curvature, and keeps the quickest of a few that are weighed by the one before.
RacingLine quickestLine(const Road& road, const CarSpec& spec) {
  constexpr int refinements = 4;
  std::vector<Rung> rungs = corridorOf(road, spec, Lane::fastest);
  TimedLine last = lineThrough(rungs, road, spec);
  RacingLine best = last.line;
  for (int round = 0; round < refinements; ++round) {
    weighByTime(rungs, last, spec, round == 0 ? 1 : 0.5);
    last = lineThrough(rungs, road, spec);
    if (last.line.lapSeconds < best.lapSeconds) best = last.line;
  }
  return best;
}

}  // namespace

RacingLines::RacingLines(const Road& road, const CarSpec& spec)
    : fastest(quickestLine(road, spec)),
      left(lineThrough(corridorOf(road, spec, Lane::left), road, spec).line),
      right(lineThrough(corridorOf(road, spec, Lane::right), road, spec).line) {}

}  // namespace gamekeeper
