// What a player or a bot intends. Both reach the rules by this one path.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/core/math.hpp"
#include "sim/core/names.hpp"

namespace gamekeeper {

/// On a grid, where rows grow downward.
enum class Direction : std::uint8_t { up, down, left, right };
constexpr auto namesOf(Direction /*tag*/) { return words("up", "down", "left", "right"); }

enum class Turn : std::uint8_t { left, right, straight };
constexpr auto namesOf(Turn /*tag*/) { return words("left", "right", "straight"); }

/// The part of an Input that a rule set reads.
enum class Controls : std::uint8_t { move, course, pedals, turn };

struct Input {
  std::optional<Direction> move;
  /// At most 1 long.
  Vec2 course;
  /// From 0 to 1.
  double throttle = 0;
  double brake = 0;
  /// From -1 to 1; positive is left.
  double steer = 0;
  std::optional<Turn> turn;

  void describe(auto& archive) { archive(move, course, throttle, brake, steer, turn); }
};

}  // namespace gamekeeper
