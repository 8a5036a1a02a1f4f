#include "sim/grid/shape.hpp"

#include <algorithm>

namespace gamekeeper {
namespace {

/// The places `centre + u * a + v * b` where `a * a + b * b < 1`.
struct Ellipse {
  explicit Ellipse(const std::vector<Vec2>& box)
      : centre((box[0] + box[2]) / 2), u((box[1] - box[0]) / 2), v((box[3] - box[0]) / 2) {}

  /// A place's `a` and `b`.
  Vec2 onUnitCircle(Vec2 place) const { return Vec2{cross(place - centre, v), cross(u, place - centre)} / cross(u, v); }

  Vec2 centre;
  Vec2 u;
  Vec2 v;
};

double distanceToSegment(Vec2 place, Vec2 from, Vec2 to) {
  return length(mix(from, to, nearestFraction(from, to, place)) - place);
}

bool segmentsCross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) <= 0;
}

/// A point's one edge has no length.
bool anyEdge(const Shape& shape, auto test) {
  const auto& points = shape.points;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 beforeFirst = shape.hasArea() ? points.back() : points.front();
    const Vec2 before = index > 0 ? points[index - 1] : beforeFirst;
    if (test(before, points[index])) return true;
  }
  return false;
}

/// Calls `crossed(x)` for each of the even number of places where an area's outline meets the line at `y`.
void crossOutline(const Shape& area, double y, auto crossed) {
  if (area.form == Shape::Form::polygon) {
    anyEdge(area, [&](Vec2 from, Vec2 to) {
      if ((from.y <= y) != (to.y <= y)) crossed(mix(from.x, to.x, (y - from.y) / (to.y - from.y)));
      return false;
    });
    return;
  }
  const Ellipse ellipse(area.points);
  const auto [centre, u, v] = ellipse;
  const double halfHeightSquared = u.y * u.y + v.y * v.y;
  const double down = y - centre.y;
  if (down * down >= halfHeightSquared) return;
  const double middle = centre.x + down * (u.x * u.y + v.x * v.y) / halfHeightSquared;
  const double half = std::abs(cross(u, v)) * std::sqrt(halfHeightSquared - down * down) / halfHeightSquared;
  crossed(middle - half);
  crossed(middle + half);
}

}  // namespace

Vec2 Shape::centre() const {
  const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
  return {(left.x + right.x) / 2, (top.y + bottom.y) / 2};
}

Disc Shape::bounds() const {
  Disc disc{centre()};
  for (const Vec2 point : points) disc.radius = std::max(disc.radius, length(point - disc.centre) + reach);
  return disc;
}

bool Shape::holds(Vec2 place) const {
  if (!hasArea()) return anyEdge(*this, [&](Vec2 a, Vec2 b) { return distanceToSegment(place, a, b) <= reach; });
  bool inside = false;
  crossOutline(*this, place.y, [&](double x) { inside = inside != (x <= place.x); });
  return inside;
}

bool Shape::liesBetween(Vec2 from, Vec2 to) const {
  if (form == Form::ellipse) {
    const Ellipse ellipse(points);
    return distanceToSegment({}, ellipse.onUnitCircle(from), ellipse.onUnitCircle(to)) < 1;
  }
  if (!hasArea()) {
    return anyEdge(*this, [&](Vec2 a, Vec2 b) {
      return distanceToSegment(b, from, to) <= reach || segmentsCross(from, to, a, b);
    });
  }
  // A move may also go in and out by corners, as a diagonal one does on a grid.
  const Vec2 justOn = (to - from) * 1e-9;
  return anyEdge(*this, [&](Vec2 a, Vec2 b) {
    const double across = cross(to - from, b - a);
    if (across == 0) return false;
    const double along = cross(a - from, b - a) / across;
    return along >= 0 && along < 1 && holds(mix(from, to, along) + justOn);
  });
}

std::vector<CellRun> Shape::runsOn(const Grid& grid) const {
  std::vector<CellRun> runs;
  if (!hasArea()) return runs;
  const auto firstFrom = [](double edge, int size) {
    return static_cast<int>(std::clamp(std::ceil(edge), 0.0, static_cast<double>(size)));
  };
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
  std::vector<int> columns;
  for (int row = firstFrom(top.y, grid.height()); row < firstFrom(bottom.y, grid.height()); ++row) {
    columns.clear();
    crossOutline(*this, row, [&](double x) { columns.push_back(firstFrom(x, grid.width())); });
    std::ranges::sort(columns);
    for (std::size_t index = 0; index + 1 < columns.size(); index += 2) {
      if (columns[index] < columns[index + 1]) runs.push_back({row, columns[index], columns[index + 1] - 1});
    }
  }
  return runs;
}

}  // namespace gamekeeper
