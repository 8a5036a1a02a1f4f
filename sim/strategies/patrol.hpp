// Walking along a list of points.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/strategies/strategy.hpp"

namespace gamekeeper {

/// What follows the last point: the first again, the same points in reverse, or nothing.
enum class PatrolEnd : std::uint8_t { loop, reverse, stop };
constexpr auto namesOf(PatrolEnd /*tag*/) { return words("loop", "reverse", "stop"); }

struct PatrolMemory {
  /// How many points it has left behind, counting from the first.
  std::optional<std::uint32_t> passed;
  /// Since it got to the present point.
  std::optional<double> secondsThere;

  void describe(Archive& archive) { archive.modest(passed, secondsThere); }
};

struct Patrol {
  std::vector<Vec2> points;
  PatrolEnd end = PatrolEnd::loop;
  /// At each point.
  double waitSeconds = 0;

  /// It starts from the point that it stands on, or else the first, and skips any that it has no way to.
  Vec2 walk(Actor& actor, PatrolMemory& memory) const;
};

/// With no points it stands still.
StrategyPtr patrol(Patrol route);

}  // namespace gamekeeper
