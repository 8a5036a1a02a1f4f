// What a game file sets for a hunt, and all that is worked out from its map. Rooms share it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/ai/hider.hpp"
#include "sim/rules/bots.hpp"
#include "sim/rules/grid_map.hpp"
#include "sim/rules/hunt/beats.hpp"
#include "sim/rules/hunt/spawns.hpp"

namespace gamekeeper::hunt {

// The teams, in the outline's order.
inline constexpr Team hiders = 0;
inline constexpr Team seekers = 1;

/// In cells a second, also after the modes' effects.
inline constexpr double topSpeed = 100;

struct SideSettings {
  int seats = 0;
  Bots bots;
  /// For a bot with no level of its own. With none, the room's.
  std::optional<Difficulty> difficulty;
  /// In cells a second.
  double speed = 0;
  Sight sight;
};

struct LureSettings {
  double cooldownSeconds = 10;
  double durationSeconds = 8;
  /// Seekers within this many steps hear it.
  int range = 12;
  /// How long it holds the seeker who steps on it.
  double holdSeconds = 1;
};

struct Settings {
  explicit Settings(GameFile& file);

  const Board& board() const { return ground.board; }

  GridMap map;
  HidingGround ground;
  /// By Team.
  std::array<Spawns, 2> spawns;
  Beats beats;
  std::array<SideSettings, 2> sides;
  GlimpseCones seekerCones;
  LureSettings lure;
  bool fog = true;
  /// For each whole second that a hider lasts, and for each catch.
  double survivalPoints = 1;
  double catchPoints = 30;
  OptionId roundSeconds{};
  Outline outline;
};

}  // namespace gamekeeper::hunt
