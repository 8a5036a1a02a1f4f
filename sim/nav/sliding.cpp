#include "sim/nav/sliding.hpp"

namespace gamekeeper {
namespace {

/// Keeps even a point strictly inside its cell.
constexpr double thinnestRadius = 0.01;
/// Short enough that a body rolls round a corner, and never skips a cell.
constexpr double longestNudge = 0.25;

double wallRadius(Disc body) { return std::clamp(body.radius, thinnestRadius, widestRadius); }

/// Pushes a body out of the three cells that it can reach from the open cell `home`.
Vec2 pushedClear(const Ground& ground, Cell home, Vec2 place, double radius) {
  const Vec2 centre = centreOf(home);
  const Cell side{place.x < centre.x ? -1 : 1, place.y < centre.y ? -1 : 1};
  const double room = 0.5 - radius;
  const bool overX = std::abs(place.x - centre.x) > room;
  const bool overY = std::abs(place.y - centre.y) > room;
  const bool wallX = overX && !ground.isOpen(home + Cell{side.column, 0});
  const bool wallY = overY && !ground.isOpen(home + Cell{0, side.row});
  if (wallX) place.x = centre.x + side.column * room;
  if (wallY) place.y = centre.y + side.row * room;
  if (wallX || wallY || !overX || !overY || ground.isOpen(home + side)) return place;

  const Vec2 corner = centre + centreOf(side) * 0.5;
  if (lengthSquared(place - corner) >= radius * radius) return place;
  return corner + normalised(place == corner ? -centreOf(side) : place - corner) * radius;
}

/// The centre passes only from an open cell to an open one beside it, which is what rules out tunnelling.
Vec2 nudged(const Ground& ground, Vec2 from, Vec2 to, double radius) {
  Cell home = cellAt(from);
  const Cell wanted = cellAt(to);
  const auto enter = [&](Cell cell) {
    if (cell != home && ground.isOpen(cell)) home = cell;
  };
  enter({wanted.column, home.row});
  enter({home.column, wanted.row});
  enter({wanted.column, home.row});
  return pushedClear(ground, home, to, radius);
}

/// The nearest place in an open cell beside the door, if there is one.
std::optional<Vec2> besideDoor(const Ground& ground, DoorId door, Vec2 place, double radius) {
  std::optional<Vec2> nearest;
  const double room = 0.5 - radius;
  for (const Cell cell : ground.map().doors()[door].cells) {
    for (const Direction direction : allDirections) {
      if (!ground.isOpen(neighbour(cell, direction))) continue;
      const Vec2 centre = centreOf(neighbour(cell, direction));
      const Vec2 spot =
          centre + Vec2{std::clamp(place.x - centre.x, -room, room), std::clamp(place.y - centre.y, -room, room)};
      if (!nearest || lengthSquared(spot - place) < lengthSquared(*nearest - place)) nearest = spot;
    }
  }
  return nearest;
}

/// Whether the line passes through a cell, or within `radius` of one of its corners.
bool brushes(Vec2 from, Vec2 to, double radius, Cell cell) {
  const Vec2 way = to - from;
  const Vec2 offset = centreOf(cell) - from;
  const auto spans = [](double start, double end, double middle) {
    return std::min(start, end) < middle + 0.5 && std::max(start, end) > middle - 0.5;
  };
  if (spans(0, way.x, offset.x) && spans(0, way.y, offset.y) &&
      std::abs(cross(way, offset)) <= 0.5 * (std::abs(way.x) + std::abs(way.y))) {
    return true;
  }
  return std::ranges::any_of(std::span(kingSteps).last(4), [&](Cell diagonal) {
    const Vec2 corner = centreOf(cell) + centreOf(diagonal) * 0.5;
    return lengthSquared(mix(from, to, nearestFraction(from, to, corner)) - corner) < radius * radius;
  });
}

}  // namespace

Vec2 slide(const Ground& ground, Disc body, Vec2 motion) {
  const double radius = wallRadius(body);
  Vec2 place = body.centre;
  if (!ground.isOpen(cellAt(place))) {
    const auto door = ground.map().doorAt(cellAt(place));
    const auto beside = door ? besideDoor(ground, *door, place, radius) : std::nullopt;
    if (!beside) return place;
    place = *beside;
  }
  // No straight way on any map is longer.
  motion = std::isfinite(lengthSquared(motion)) ? capped(motion, 2 * longestGridSide) : Vec2{};
  const int nudges = 1 + static_cast<int>(length(motion) / longestNudge);
  const Vec2 nudge = motion / nudges;
  for (int done = 0; done < nudges; ++done) {
    const Vec2 before = std::exchange(place, nudged(ground, place, place + nudge, radius));
    if (place == before) break;
  }
  return place;
}

bool fitsStraight(const Ground& ground, Disc body, Vec2 to) {
  // A body that rests against a wall can still leave along it.
  const double radius = wallRadius(body) - 1e-6;
  const bool steep = std::abs(to.y - body.centre.y) > std::abs(to.x - body.centre.x);
  const auto turned = [&](Vec2 place) { return steep ? Vec2{place.y, place.x} : place; };
  const Vec2 start = turned(body.centre);
  const Vec2 end = turned(to);
  const double slope = start.x == end.x ? 0 : (end.y - start.y) / (end.x - start.x);
  const double halfBand = 0.5 * std::abs(slope) + radius * std::sqrt(1 + slope * slope);
  const int forward = end.x < start.x ? -1 : 1;
  const int last = cellAt(end + Vec2{forward * radius, 0}).column;
  for (int along = cellAt(start - Vec2{forward * radius, 0}).column; along != last + forward; along += forward) {
    const double middle = start.y + slope * (along - start.x);
    const Cell band = cellAt({middle - halfBand, middle + halfBand});
    for (int across = band.column; across <= band.row; ++across) {
      const Cell cell = steep ? Cell{across, along} : Cell{along, across};
      if (!ground.isOpen(cell) && brushes(body.centre, to, radius, cell)) return false;
    }
  }
  return true;
}

Vec2 clearOfWalls(const Ground& ground, Disc body) {
  return pushedClear(ground, cellAt(body.centre), body.centre, wallRadius(body));
}

}  // namespace gamekeeper
