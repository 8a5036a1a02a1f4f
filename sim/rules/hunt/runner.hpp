// A hider or seeker on foot: whole cells, one step at a time.
#pragma once

#include <optional>

#include "sim/core/world.hpp"
#include "sim/grid/board.hpp"

namespace gamekeeper::hunt {

/// The state of a `move` input between steps.
class Intent {
 public:
  /// Takes an input as it arrives. A move that is released before it could act becomes a tap.
  void steer(std::optional<Direction> move);
  /// Spends the tap, if there is one. A tap into a wall gives way to the move that is held.
  std::optional<Direction> take(Directions exits);
  /// Keeps only the move that is held.
  void forgetTaps();

  void describe(auto& archive) { archive(held_, waiting_, tap_); }

 private:
  std::optional<Direction> held_;
  /// Whether `held_` has yet to act.
  bool waiting_ = false;
  std::optional<Direction> tap_;
};

struct Runner {
  EntityId entity;
  Cell cell;
  /// Where it was before the last moment of movement.
  Cell before;
  Direction facing = Direction::down;
  Intent intent;
  /// How much of the time for a step has passed since the last one. At 1 it may step.
  double stride = 0;
  /// Whether a bot has given its input for the coming step.
  bool decided = false;
  /// It cannot step up to this tick.
  Tick heldUntil = 0;

  /// Whether a moment of movement that is worth `cells`, at most 1, completes its stride.
  bool dueWithin(double cells) const { return cells > 0 && stride + cells >= 1 - 1e-9; }
  /// Plays such a moment at `speed` cells a second, and updates the entity.
  void advance(const Board& board, double cells, double speed, Entity& shown);
  void face(Direction direction, Entity& shown);

  void describe(auto& archive) { archive(entity, cell, facing, intent, stride, decided, heldUntil); }
};

}  // namespace gamekeeper::hunt
