// A game file's `modes`: what starts each, and what it does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/content/document.hpp"
#include "sim/core/world.hpp"
#include "sim/modes/mode_set.hpp"

namespace gamekeeper {

struct Game;

inline constexpr std::size_t mostModes = 100;

// The limits of an effect, and of all that stack on one entity.
inline constexpr Range scoreFactors{0, 1000};
inline constexpr Range speedFactors{0, 10};
inline constexpr Range sightFactors{0, 10};
inline constexpr Range gripFactors{0.05, 10};

enum class ModeScope : std::uint8_t { room, entity };
constexpr auto namesOf(ModeScope /*tag*/) { return words("room", "entity"); }

struct EventTrigger {
  /// A topic or a pattern.
  std::string topic;
  /// Unless it is empty, only events about this mode count.
  std::string mode;
  /// Unless it is empty, only events about these zones count. They are indexes into the game's, in order.
  std::vector<std::uint32_t> zones;
};

struct PlannedMode {
  ModeScope scope = ModeScope::room;
  /// Seconds of play until it first starts, and between the starts after that.
  std::optional<double> at;
  std::optional<double> every;
  std::vector<EventTrigger> on;
  /// Whether the host may command it.
  bool host = true;
};

struct PlannedEffect {
  std::size_t mode = 0;
  /// With none, it reaches every team.
  std::optional<Team> team;
  /// Unless it is empty, it reaches only entities of this kind.
  std::string kind;
  Effects effects;
};

struct ModePlan {
  /// Durations and cooldowns are rounded up to whole ticks.
  ModeSet set;
  /// In the order of the set.
  std::vector<PlannedMode> modes;
  /// In the order that they are applied, so that the last difficulty wins: by priority, then as in the file.
  std::vector<PlannedEffect> effects;
};

/// The game has its rule set already.
ModePlan readModes(const Field& field, const Game& game);
/// Reads the id of one of the set's modes.
std::size_t readModeId(const Field& field, const ModeSet& set);

}  // namespace gamekeeper
