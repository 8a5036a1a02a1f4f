// What the cars around a driver mean for it.
#pragma once

#include "sim/road/course.hpp"
#include "sim/road/traffic.hpp"

namespace gamekeeper {

/// A driver at one moment.
struct Cockpit {
  const Traffic& traffic;
  std::size_t index;
  const Car& car;
  const RacingLines& lines;
  Handling handling;
  double speed;
  Road::Between here;
  /// What the driver dares to use: a share of the grip that the lines were built for, and a speed.
  double gripShare;
  double topSpeed;

  /// What it counts on when it may have to turn as well.
  double safeBraking() const { return 0.55 * std::min(handling.grip, handling.braking); }
};

struct Surroundings {
  static constexpr double unlimited = 1e9;

  /// How long until the driver must look again.
  double holdsSeconds = 0.19;
  /// The fastest that it may go without running into a car ahead.
  double speed = unlimited;
  /// The lane that the nearest car calls for, to pass it or to leave it room.
  Lane lane = Lane::fastest;
  /// Whether that car is alongside, so that the lane is not a matter of choice.
  bool alongside = false;
  /// Whether a car close ahead is slower than the driver would be in its place.
  bool heldUp = false;
  /// A merge must be over by then, where a car has stopped in the way.
  double mergeWithinM = unlimited;
  /// The sines of the angles to the road between which it steers into nobody.
  double leastSlope = -1;
  double mostSlope = 1;

  void describe(auto& archive) {
    archive(holdsSeconds, speed, lane, alongside, heldUp, mergeWithinM, leastSlope, mostSlope);
  }
};

/// The slowest that a driver goes for another car, so that it can always steer round one that has stopped.
inline constexpr double creepSpeed = 2;

/// A driver that is `attacking` looks for a way past, and one that is not drops in behind.
Surroundings lookAround(const Cockpit& cockpit, const Course& course, Lane lane, bool attacking);

}  // namespace gamekeeper
