// How one car moves, and what happens when it meets a wall or another car.
#pragma once

#include <algorithm>

#include "sim/core/ids.hpp"
#include "sim/core/input.hpp"
#include "sim/road/road.hpp"

namespace gamekeeper {

/// Metres and seconds.
struct CarSpec {
  /// The radius of the friction circle: the most that the tyres give, in all directions together.
  double grip = 13.5;
  double acceleration = 5;
  double braking = 13.5;
  double topSpeed = 56;
  double length = 4.4;
  double width = 1.8;
  /// At full lock.
  double turningRadius = 4;
};

/// The part of an Input that drives a car.
struct Pedals {
  double throttle = 0;
  double brake = 0;
  double steer = 0;

  void describe(auto& archive) { archive(throttle, brake, steer); }
};

/// In the road's frame.
struct Car {
  EntityId entity;
  Vec2 position;
  Vec2 velocity;
  double heading = 0;
  /// `unitVector(heading)`, which `face` keeps true.
  Vec2 forward{1, 0};
  /// Radians a second that a knock gave it, besides its steering.
  double spin = 0;
  Nearest where;
  Pedals pedals;
  /// They multiply the engine (acceleration and top speed) and the tyres (grip and braking).
  double speedFactor = 1;
  double gripFactor = 1;
  /// While this is above 0 it passes through other cars. It runs out only once the car is clear of them.
  double ghostSeconds = 0;
  /// How fast it ran into a wall in the last step; 0 if it did not.
  double wallImpact = 0;
  bool brakeHeld = false;
  bool reversing = false;

  /// Negative when it rolls backward.
  double speed() const { return dot(velocity, forward); }
  bool ghost() const { return ghostSeconds > 0; }
  void face(double angle) {
    heading = wrapAngle(angle);
    forward = unitVector(heading);
  }
  /// Leaves it at rest, pointing along the road.
  void standAt(const Road& road, double s, double offset);

  void describe(auto& archive) {
    archive(entity, position, velocity, heading, forward, spin, where, pedals, speedFactor, gripFactor, ghostSeconds,
            wallImpact, brakeHeld, reversing);
  }
};

/// What a car can do just now, with its factors and the ground under it.
struct Handling {
  double grip = 0;
  double acceleration = 0;
  double braking = 0;
  double topSpeed = 0;
  double fullLock = 0;

  /// The curvature that a `steer` of 1 asks for: full lock, or at speed all that the tyres can hold.
  double sharpestTurn(double speed) const {
    return fullLock * speed * speed > grip ? grip / (speed * speed) : fullLock;
  }
  /// Beyond -1 or 1 if the car cannot turn so tightly.
  double steerFor(double curvature, double speed) const {
    return curvature * std::max(1 / fullLock, speed * speed / grip);
  }
};

inline Handling handlingOf(const Car& car, const CarSpec& spec, const Road& road) {
  const bool onGrass = car.where.pastEdge() > road.kerbWidth();
  const double tyres = car.gripFactor * (onGrass ? 0.6 : 1);
  return {.grip = spec.grip * tyres,
          .acceleration = spec.acceleration * car.speedFactor,
          .braking = spec.braking * tyres,
          .topSpeed = spec.topSpeed * car.speedFactor * (onGrass ? 0.35 : 1),
          .fullLock = 1 / spec.turningRadius};
}

/// Moves it by its pedals, for a twentieth of a second or less. It leaves `where` as it was.
void roll(Car& car, const Handling& handling, double seconds);
/// Holds it between the walls of the stretch that `where` is on.
void keepInsideBarrier(Car& car, const CarSpec& spec, const Road& road);
bool overlap(const Car& a, const Car& b, const CarSpec& spec);
/// If they overlap, parts them and trades momentum.
void collide(Car& a, Car& b, const CarSpec& spec);

}  // namespace gamekeeper
