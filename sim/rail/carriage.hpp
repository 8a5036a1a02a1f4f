// A carriage: where it is between two waypoints, and how it moves.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "sim/core/ids.hpp"
#include "sim/rail/track.hpp"

namespace gamekeeper {

/// In tiles. Two carriages touch when they are nearer than this along the track.
inline constexpr double carriageLength = 0.8;

struct CarriageModel {
  /// Tiles a second.
  double topSpeed = 4;
  /// Tiles a second, each second.
  double acceleration = 4;
  /// How fast the shown heading turns, in radians a second.
  double turnRate = 2 * tau;

  /// How far behind it falls, in tiles, by having to gather speed from `speed`.
  double lagFrom(double speed) const {
    const double shortfall = std::max(topSpeed - speed, 0.0);
    return shortfall * shortfall / (2 * acceleration);
  }
};

struct Carriage {
  /// The caller's name for it.
  EntityId entity;
  /// The tile that it came from.
  Tile from = 0;
  /// The tile that it is going to, and its true heading.
  Approach to;
  /// How much of the way between their waypoints is behind it, from 0 to 1.
  double progress = 0;
  double speed = 0;
  /// Radians from +x toward +y. It turns toward the true heading at the model's rate.
  double shownHeading = 0;
  /// What to do at the next junction, which spends it.
  std::optional<Turn> choice;
  /// Factors on the model's top speed and acceleration.
  double pace = 1;
  double grip = 1;
  /// A further factor on its acceleration, until it is at top speed again. See `Railway::collide`.
  double recovery = 1;
  /// The number of the token that was in play when it last hit a carriage.
  std::uint32_t collidedOn = 0;
  /// Tiles since it last turned back, counted up to 1.
  double run = 1;
  int tokens = 0;
  int crashes = 0;

  Vec2 position(const Track& track) const { return track.waypointOf(from) + course() * progress; }
  /// Of length 1.
  Vec2 course() const { return centreOf(offsetOf(to.heading)); }
  /// The tile that it is on.
  Tile tile() const { return progress < 0.5 ? from : to.tile; }

  /// Whether it is still slowed by colliding again before the token was taken.
  bool isShaken() const { return recovery < 1; }

  /// The model with this carriage's factors.
  CarriageModel tuned(const CarriageModel& model) const {
    return {model.topSpeed * pace, model.acceleration * grip * recovery * std::max(pace, 1e-3), model.turnRate};
  }

  /// Gathers speed and moves for `dt` seconds, which may take `progress` past 1. The model is not yet tuned.
  void roll(const CarriageModel& model, double dt) {
    const CarriageModel own = tuned(model);
    const double before = std::min(speed, own.topSpeed);
    speed = std::min(before + own.acceleration * dt, own.topSpeed);
    if (speed == own.topSpeed) recovery = 1;
    const double distance = (before + speed) / 2 * dt;
    run = std::min(run + distance, 1.0);
    progress += distance;
  }

  /// Sets off from the waypoint that it has reached, and keeps the distance that it has gone beyond.
  void goOnTo(Approach next) {
    from = std::exchange(to, next).tile;
    progress -= 1;
  }

  /// Stops, and faces the way that it came.
  void turnBack(const Track& track) {
    from = std::exchange(to, track.back(to)).tile;
    progress = std::max(1 - progress, 0.0);
    speed = 0;
  }

  /// If it has run into `other` in the last `dt` seconds, how far back it first touched, in tiles. That is when it
  /// touches one that lies ahead of it: one that is hit from behind carries on.
  std::optional<double> overshootInto(const Carriage& other, const Track& track, double dt) const {
    const Vec2 apart = other.position(track) - position(track);
    // For carriages less than a tile apart, this is their distance along the track.
    const double overlap = carriageLength - (std::abs(apart.x) + std::abs(apart.y));
    if (overlap <= 0 || dot(apart, course()) <= 0) return std::nullopt;
    const bool mutual = dot(apart, other.course()) < 0;
    return std::min({mutual ? overlap / 2 : overlap, speed * dt, progress});
  }

  /// The tiles to its next waypoint, with what it will lose in gathering speed.
  double tilesAhead(const CarriageModel& model) const { return 1 - progress + tuned(model).lagFrom(speed); }

  void describe(auto& archive) {
    archive(entity, from, to, progress, speed, shownHeading, choice, pace, grip, recovery, collidedOn, run, tokens,
            crashes);
  }
};

}  // namespace gamekeeper
