#include "sim/road/centre_line.hpp"

#include <algorithm>
#include <cstddef>

namespace gamekeeper {
namespace {

using Points = std::vector<ControlPoint>;

/// Points nearer than this are one point, written twice.
constexpr double samePointM = 0.01;
constexpr double longestStepM = 2;
constexpr double fewestSteps = 200;

double apart(const ControlPoint& a, const ControlPoint& b) { return length(b.position - a.position); }

ControlPoint between(const ControlPoint& a, const ControlPoint& b, double fraction) {
  return {mix(a.position, b.position, fraction), mix(a.right, b.right, fraction), mix(a.left, b.left, fraction),
          mix(a.z, b.z, fraction)};
}

double lengthThrough(const Points& points) {
  double sum = 0;
  for (std::size_t index = 1; index < points.size(); ++index) sum += apart(points[index - 1], points[index]);
  return sum;
}

/// Whether the gap between the ends is like the gaps between the points, or small beside the road.
bool endsNearlyMeet(const Points& points) {
  double longestGap = 0;
  for (std::size_t index = 1; index < points.size(); ++index) {
    longestGap = std::max(longestGap, apart(points[index - 1], points[index]));
  }
  const double whole = lengthThrough(points);
  const double gap = apart(points.back(), points.front());
  const double near = std::max({1.5 * longestGap, std::min(whole / 100, 100.0), points[0].left + points[0].right});
  return gap <= near && gap <= 0.65 * whole;
}

/// Drops the end of a loop that repeats its first point, or runs on over its first metres as a recorded lap does.
void dropOverlap(Points& points) {
  const ControlPoint first = points.front();
  const Vec2 forward = normalised(points[1].position - first.position);
  const auto overlaps = [&](const ControlPoint& before, const ControlPoint& last) {
    const Vec2 fromStart = last.position - first.position;
    if (length(fromStart) < samePointM) return true;
    return dot(fromStart, forward) >= 0 && dot(fromStart, forward) < 100 &&
           std::abs(cross(forward, fromStart)) < (first.left + first.right) / 2 &&
           dot(normalised(last.position - before.position), forward) > 0.7;
  };
  while (points.size() > 2 && overlaps(points[points.size() - 2], points.back())) points.pop_back();
}

/// Appends the spline from `from` to `to`, without its start, in pieces much shorter than a step.
void appendSpan(Points& fine, Vec2 before, const ControlPoint& from, const ControlPoint& to, Vec2 after) {
  const Vec2 chord = to.position - from.position;
  const double span = std::sqrt(length(chord));
  const auto slopeBeside = [&](Vec2 neighbour) {
    const double other = std::sqrt(length(neighbour));
    return (neighbour * (span * span / other) + chord * other) / (span + other);
  };
  const Vec2 leaving = slopeBeside(from.position - before);
  const Vec2 arriving = slopeBeside(after - to.position);
  const int pieces = static_cast<int>(std::ceil(length(chord) / 0.25));
  for (int piece = 1; piece <= pieces; ++piece) {
    const double t = static_cast<double>(piece) / pieces;
    fine.push_back(between(from, to, t));
    fine.back().position += ((leaving - chord) * (1 - t) - (arriving - chord) * t) * (t * (1 - t));
  }
}

Points splineThrough(const Points& points, bool closed) {
  const std::size_t count = points.size();
  Points fine{points.front()};
  for (std::size_t index = 0; index < (closed ? count : count - 1); ++index) {
    const ControlPoint& from = points[index];
    const ControlPoint& to = points[(index + 1) % count];
    const Vec2 chord = to.position - from.position;
    const Vec2 before = closed || index > 0 ? points[(index + count - 1) % count].position : from.position - chord;
    const Vec2 after = closed || index + 2 < count ? points[(index + 2) % count].position : to.position + chord;
    appendSpan(fine, before, from, to, after);
  }
  return fine;
}

Points evenlySpaced(const Points& fine, double whole) {
  const auto steps = static_cast<std::size_t>(std::max(fewestSteps, std::ceil(whole / longestStepM)));
  Points even;
  even.reserve(steps + 1);
  std::size_t piece = 0;
  double pieceBegins = 0;
  for (std::size_t step = 0; step < steps; ++step) {
    const double s = whole * static_cast<double>(step) / static_cast<double>(steps);
    while (piece + 2 < fine.size() && pieceBegins + apart(fine[piece], fine[piece + 1]) <= s) {
      pieceBegins += apart(fine[piece], fine[piece + 1]);
      ++piece;
    }
    even.push_back(between(fine[piece], fine[piece + 1], (s - pieceBegins) / apart(fine[piece], fine[piece + 1])));
  }
  even.push_back(fine.back());
  return even;
}

Result<> checkLength(double metres) {
  if (metres >= shortestRoadM && metres <= longestRoadM) return {};
  return failure("bad_road", "the road is {:.6g} m long; give points in metres, for a road of {} m to {} km", metres,
                 shortestRoadM, longestRoadM / 1000);
}

Result<> checkNeverTurnsBack(const std::vector<Vec2>& places, bool closed) {
  for (std::size_t index = closed ? 0 : 1; index + 1 < places.size(); ++index) {
    const Vec2 in = places[index] - places[index > 0 ? index - 1 : places.size() - 2];
    if (dot(normalised(in), normalised(places[index + 1] - places[index])) > -0.5) continue;
    return failure("bad_road", "the road turns back on itself near ({:.1f}, {:.1f}); {}", places[index].x,
                   places[index].y, "put the points in driving order, or add some to round the corner");
  }
  return {};
}

}  // namespace

Bend bendThrough(Vec2 before, Vec2 middle, Vec2 after) {
  const Vec2 in = middle - before;
  const Vec2 out = after - middle;
  const double sides = length(in) * length(out) * length(after - before);
  if (sides == 0) return {normalised(after - before), 0};
  return {normalised(in * lengthSquared(out) + out * lengthSquared(in)), 2 * cross(in, out) / sides};
}

std::vector<Bend> bendsAlong(const std::vector<Vec2>& points, bool closed) {
  const std::size_t last = points.size() - 1;
  std::vector<Bend> bends(points.size());
  for (std::size_t index = 1; index < last; ++index) {
    bends[index] = bendThrough(points[index - 1], points[index], points[index + 1]);
  }
  if (closed) {
    bends[0] = bends[last] = bendThrough(points[last - 1], points[0], points[1]);
  } else {
    bends[0] = {normalised(points[1] - points[0]), bends[1].curvature};
    bends[last] = {normalised(points[last] - points[last - 1]), bends[last - 1].curvature};
  }
  return bends;
}

Result<CentreLine> traceCentreLine(std::vector<ControlPoint> points, std::optional<bool> closed) {
  const auto repeats =
      std::ranges::unique(points, [](const auto& a, const auto& b) { return apart(a, b) < samePointM; });
  points.erase(repeats.begin(), repeats.end());
  if (points.size() < 2) return failure("bad_road", "the road has fewer than 2 different points; give it more");

  CentreLine line{.closed = closed ? *closed : endsNearlyMeet(points)};
  if (line.closed) dropOverlap(points);
  if (line.closed && points.size() < 3) {
    return failure("bad_road", "the loop has fewer than 3 different points; give it more");
  }
  // Checked before the spline too, whose memory follows the length.
  const double rough = lengthThrough(points) + (line.closed ? apart(points.back(), points.front()) : 0);
  if (const auto sound = checkLength(rough); !sound) return std::unexpected(sound.error());
  const Points fine = splineThrough(points, line.closed);
  line.length = lengthThrough(fine);
  if (const auto sound = checkLength(line.length); !sound) return std::unexpected(sound.error());

  Points even = evenlySpaced(fine, line.length);
  if (line.closed) even.back() = even.front();
  std::vector<Vec2> places(even.size());
  std::ranges::transform(even, places.begin(), &ControlPoint::position);
  if (const auto sound = checkNeverTurnsBack(places, line.closed); !sound) return std::unexpected(sound.error());

  const std::vector<Bend> bends = bendsAlong(places, line.closed);
  line.samples.reserve(even.size());
  for (std::size_t index = 0; index < even.size(); ++index) {
    const auto& [position, right, left, z] = even[index];
    line.samples.push_back({position, bends[index].tangent, bends[index].curvature, right, left, z});
  }
  return line;
}

}  // namespace gamekeeper
