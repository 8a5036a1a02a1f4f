// Watches one car for leaving the road, cutting it, driving the wrong way and getting stuck.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/core/events.hpp"
#include "sim/core/names.hpp"
#include "sim/road/car.hpp"

namespace gamekeeper {

enum class PutBack : std::uint8_t { asked, stuck, shortCut, missedCheckpoint };
constexpr auto namesOf(PutBack /*tag*/) { return words("asked", "stuck", "shortCut", "missedCheckpoint"); }

class Marshal {
 public:
  /// Call after each step of the traffic. It emits `race.offRoad`, `race.wrongWay` and `race.barrier`.
  void watch(const Car& car, const Road& road, double seconds, Events& events);
  /// Forgets what the car was doing, once it has been stood on the road.
  void startAt(double s);

  /// Whether its centre is past the edge.
  bool offRoad() const { return offRoad_; }
  bool wrongWay() const { return wrongWaySeconds_ >= wrongWayAfterSeconds; }
  /// Whether it has come further since leaving the road than it drove.
  bool gainedByShortCut() const { return gainedByShortCut_; }
  /// Where it last was on the road.
  double lastOnRoadS() const { return lastOnRoadS_; }
  /// How long it has been within a few metres of one `s`.
  double stillSeconds() const { return stillSeconds_; }
  int barrierHits() const { return barrierHits_; }

  void describe(auto& archive) {
    archive(offRoad_, gainedByShortCut_, lastOnRoadS_, excursion_, wrongWaySeconds_, stillS_, stillSeconds_,
            wallQuietSeconds_, barrierHits_);
  }

 private:
  static constexpr double wrongWayAfterSeconds = 1;

  /// A trip off a road that has no barrier.
  struct Excursion {
    /// 1 for the left and -1 for the right.
    double side = 0;
    double s = 0;
    /// The metres that the trip would have taken on the road, negative if backward, and those that it did take.
    double byRoad = 0;
    double driven = 0;

    void describe(auto& archive) { archive(side, s, byRoad, driven); }
  };

  void watchEdge(const Car& car, const Road& road, double seconds, Events& events);
  void watchExcursion(const Car& car, const Road& road, double seconds);
  void watchDirection(const Car& car, double seconds, Events& events);
  void watchWall(const Car& car, double seconds, Events& events);

  bool offRoad_ = false;
  bool gainedByShortCut_ = false;
  double lastOnRoadS_ = 0;
  std::optional<Excursion> excursion_;
  double wrongWaySeconds_ = 0;
  double stillS_ = 0;
  double stillSeconds_ = 0;
  /// Until this runs out, touching a wall is still the same hit.
  double wallQuietSeconds_ = 0;
  int barrierHits_ = 0;
};

}  // namespace gamekeeper
