#include "sim/rules/race/marshal.hpp"

namespace gamekeeper {
namespace {

/// A gain that the slower ground more than takes back.
constexpr double pardonedGainM = 5;
constexpr double stillWithinM = 2;
constexpr double oneHitSeconds = 0.5;

/// The shorter of the centre line and one edge, over `metres` from `s`. Negative if they are.
double metresByRoad(const Road& road, double s, double metres, double side) {
  const int pieces = static_cast<int>(std::abs(metres) / road.step()) + 1;
  double sum = 0;
  for (int piece = 0; piece < pieces; ++piece) {
    const RoadPoint point = road.at(s + metres * (piece + 0.5) / pieces);
    const double edge = (side > 0 ? point.left : point.right) + road.kerbWidth();
    sum += std::clamp(1 - point.curvature * side * edge, 0.0, 1.0);
  }
  return metres * sum / pieces;
}

}  // namespace

void Marshal::startAt(double s) {
  offRoad_ = gainedByShortCut_ = false;
  lastOnRoadS_ = stillS_ = s;
  excursion_.reset();
  wrongWaySeconds_ = stillSeconds_ = 0;
}

void Marshal::watch(const Car& car, const Road& road, double seconds, Events& events) {
  watchEdge(car, road, seconds, events);
  watchDirection(car, seconds, events);
  watchWall(car, seconds, events);
  const bool moved = std::abs(road.ahead(stillS_, car.where.s)) > stillWithinM;
  stillS_ = moved ? car.where.s : stillS_;
  stillSeconds_ = moved ? 0 : stillSeconds_ + seconds;
}

void Marshal::watchEdge(const Car& car, const Road& road, double seconds, Events& events) {
  const bool off = car.where.pastEdge() > 0;
  if (off && !offRoad_) {
    events.emit("race.offRoad", car.entity);
    if (!road.barrier()) excursion_ = Excursion{.side = std::copysign(1.0, car.where.offset), .s = lastOnRoadS_};
  }
  offRoad_ = off;
  if (excursion_) watchExcursion(car, road, seconds);
  if (!gainedByShortCut_ && (!off || road.barrier())) lastOnRoadS_ = car.where.s;
}

[[gnu::noinline]] void Marshal::watchExcursion(const Car& car, const Road& road, double seconds) {
  Excursion& trip = *excursion_;
  trip.driven += length(car.velocity) * seconds;
  // Far from the road, the nearest point of it says nothing of where the car will come back.
  if (car.where.pastEdge() > road.verge()) return;
  trip.byRoad += metresByRoad(road, trip.s, road.ahead(trip.s, car.where.s), trip.side);
  trip.s = car.where.s;
  // Cutting off more than half a lap looks like going backward.
  gainedByShortCut_ = std::abs(trip.byRoad) > trip.driven + pardonedGainM;
  if (!offRoad_) excursion_.reset();
}

void Marshal::watchDirection(const Car& car, double seconds, Events& events) {
  const double along = dot(car.velocity, car.where.tangent);
  if (along > 1) {
    wrongWaySeconds_ = 0;
  } else if (along < -1 && !wrongWay()) {
    wrongWaySeconds_ += seconds;
    if (wrongWay()) events.emit("race.wrongWay", car.entity);
  }
}

void Marshal::watchWall(const Car& car, double seconds, Events& events) {
  if (car.wallImpact == 0) {
    if (wallQuietSeconds_ > 0) wallQuietSeconds_ -= seconds;
    return;
  }
  if (wallQuietSeconds_ <= 0) {
    ++barrierHits_;
    events.emit("race.barrier", car.entity).facts.hundredths("impact", car.wallImpact);
  }
  wallQuietSeconds_ = oneHitSeconds;
}

}  // namespace gamekeeper
