#include "sim/nav/nav_agent.hpp"

#include <bit>

#include "sim/core/archive.hpp"
#include "sim/nav/sliding.hpp"

namespace gamekeeper {
namespace {

// All in cells.
constexpr double closeEnough = 1e-6;
constexpr double betweenChecks = 1;
/// How far ahead a check looks, which keeps its cost the same on any size of map.
constexpr double checkedAhead = 6;
/// This near a waypoint, it tries on every tick to turn toward the next.
constexpr double nearCorner = 1.5;
/// An agent that has arrived sets out again from further off than this.
constexpr double furthestJostle = 2;

constexpr Cell offTheMap{-1, -1};

/// The cell that holds a place, or one off the map for a place that is wild.
Cell safeCellAt(Vec2 place) {
  return std::abs(place.x) < 2 * longestGridSide && std::abs(place.y) < 2 * longestGridSide ? cellAt(place) : offTheMap;
}

/// Allows for a door that has just closed on the body.
Cell cellUnder(const Ground& ground, Disc body) {
  const Cell cell = safeCellAt(body.centre);
  return ground.isOpen(cell) || !ground.map().doorAt(cell) ? cell : cellAt(slide(ground, body, {}));
}

/// Sliding will take a body past a corner that it only clips.
bool canHeadFor(const Ground& ground, Disc body, Vec2 aim, double ahead) {
  return fitsStraight(ground, {body.centre, body.radius / 2}, body.centre + capped(aim - body.centre, ahead));
}

}  // namespace

bool NavAgent::goTo(const Ground& ground, Disc body, Vec2 target) {
  if (safeCellAt(target) == offTheMap) target = centreOf(offTheMap);
  const bool sameCell = status_ == NavStatus::moving && safeCellAt(target) == safeCellAt(target_);
  const bool same = status_ != NavStatus::idle && target == target_;
  target_ = target;
  if (same && arrived() && length(end_ - body.centre) <= furthestJostle) return true;
  returning_ = same && (returning_ || arrived());
  const bool neededPath = needsPath_;
  setOut(ground, body);
  if (sameCell) needsPath_ = needsPath_ && neededPath;
  return status_ != NavStatus::unreachable;
}

std::vector<Vec2> NavAgent::way(std::size_t most) const {
  if (status_ != NavStatus::moving || needsPath_) return {};
  std::vector<Vec2> places(std::min(most, waypoints_.size() + 1));
  for (std::size_t index = 0; index < places.size(); ++index) places[index] = aimAt(waypoints_.size() - index);
  return places;
}

void NavAgent::stop() {
  status_ = NavStatus::idle;
  waypoints_.clear();
}

/// Until the new path is found, it keeps to any that it was following.
void NavAgent::setOut(const Ground& ground, Disc body) {
  needsPath_ = ground.connected(cellUnder(ground, body), safeCellAt(target_));
  status_ = needsPath_ ? NavStatus::moving : NavStatus::unreachable;
  if (!needsPath_) {
    waypoints_.clear();
    return;
  }
  end_ = clearOfWalls(ground, {target_, body.radius});
  checkArrival(body.centre);
}

Vec2 NavAgent::course(const Ground& ground, Disc body, double stride) {
  std::int64_t budget = 1;
  return course(ground, body, stride, budget);
}

Vec2 NavAgent::course(const Ground& ground, Disc body, double stride, std::int64_t& budget) {
  checkArrival(body.centre);
  review(ground, body, stride);
  catchUp(ground, body, budget);
  const bool hasWay = status_ == NavStatus::moving && (!needsPath_ || !waypoints_.empty());
  if ((!hasWay && !arrived()) || stride <= 0) return {};
  if (length(aim() - body.centre) < nearCorner) cutCorners(ground, body);
  const Vec2 way = aim() - body.centre;
  return length(way) <= closeEnough ? Vec2{} : capped(way / stride, 1);
}

void NavAgent::review(const Ground& ground, Disc body, double stride) {
  if (status_ == NavStatus::idle) return;
  const bool doorsChanged = std::exchange(doorChanges_, ground.doorChanges()) != ground.doorChanges();
  if (status_ == NavStatus::unreachable || (doorsChanged && !arrived())) {
    setOut(ground, body);
    return;
  }
  const double strayed = length(body.centre - checkedAt_);
  const bool carriedOff = strayed > betweenChecks + stride + furthestJostle;
  untilCheck_ -= stride;
  if (untilCheck_ > 0 && !carriedOff) return;
  untilCheck_ = betweenChecks;
  checkedAt_ = body.centre;
  const double distance = length(aim() - body.centre);
  if (distance < checkedAhead) cutCorners(ground, body);
  const bool lost = arrived() ? distance > furthestJostle : carriedOff;
  if (!lost && (distance <= closeEnough || canHeadFor(ground, body, aim(), checkedAhead + stride))) return;
  returning_ = returning_ || arrived();
  setOut(ground, body);
}

void NavAgent::catchUp(const Ground& ground, Disc body, std::int64_t& budget) {
  if (status_ != NavStatus::moving || !needsPath_ || budget <= 0) return;
  static thread_local Path path;
  if (!ground.findPath(cellUnder(ground, body), safeCellAt(target_), path)) {
    setOut(ground, body);
    return;
  }
  // Straightening looks along the path, so its length counts as work too.
  budget -= 1 + path.work + static_cast<std::int64_t>(path.length());
  // Room to spare, so that later paths seldom allocate.
  waypoints_.reserve(std::bit_ceil(std::max<std::size_t>(path.waypoints.size(), 32)));
  waypoints_.assign(path.waypoints.rbegin(), path.waypoints.rend());
  beyondAim_ = 0;
  for (std::size_t left = waypoints_.size(); left > 0; --left) beyondAim_ += length(aimAt(left) - aimAt(left - 1));
  needsPath_ = false;
  doorChanges_ = ground.doorChanges();
  checkedAt_ = body.centre;
  untilCheck_ = betweenChecks;
  cutCorners(ground, body);
}

void NavAgent::cutCorners(const Ground& ground, Disc body) {
  // While a search waits, the end belongs to the new path and the waypoints to the old one.
  while (waypoints_.size() > (needsPath_ ? 1U : 0U)) {
    const Vec2 next = aimAt(waypoints_.size() - 1);
    if (length(aim() - body.centre) > closeEnough && !fitsStraight(ground, body, next)) return;
    beyondAim_ = waypoints_.size() == 1 ? 0 : beyondAim_ - length(next - aim());
    waypoints_.pop_back();
  }
}

void NavAgent::checkArrival(Vec2 position) {
  if (status_ == NavStatus::moving && length(end_ - position) <= closeEnough) settle(end_);
}

void NavAgent::settle(Vec2 position) {
  status_ = NavStatus::arrived;
  returning_ = false;
  end_ = position;
  waypoints_.clear();
  beyondAim_ = 0;
}

void NavAgent::describe(Archive& archive) {
  archive(status_, target_, end_, waypoints_, beyondAim_, needsPath_, returning_, checkedAt_, untilCheck_,
          doorChanges_);
  if (!archive.restoring()) return;
  for (std::size_t left = 0; left <= waypoints_.size(); ++left) {
    archive.require(safeCellAt(aimAt(left)) != offTheMap);
  }
}

}  // namespace gamekeeper
