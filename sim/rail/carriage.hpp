// A carriage: where it is between two waypoints, and how it moves.
#pragma once

#include <optional>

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
  Arrival to;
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

  void describe(auto& archive) {
    archive(entity, from, to, progress, speed, shownHeading, choice, pace, grip, recovery, collidedOn, run, tokens,
            crashes);
  }
};

}  // namespace gamekeeper
