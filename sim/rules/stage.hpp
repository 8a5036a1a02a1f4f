// The part of a room's state that is the same under every rule set.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/core/difficulty.hpp"
#include "sim/core/events.hpp"
#include "sim/core/random.hpp"
#include "sim/core/world.hpp"

namespace gamekeeper {

enum class Phase : std::uint8_t { lobby, countdown, playing, finished };
constexpr auto namesOf(Phase /*tag*/) { return words("lobby", "countdown", "playing", "finished"); }

/// One of the numbers that a room's creator may choose, as an index into the game's options.
enum class OptionId : std::uint8_t {};

/// What was chosen for one room.
struct Choices {
  Difficulty difficulty = Difficulty::normal;
  std::vector<double> options;
  /// Whether the host chose `difficulty`, so that it overrides those that the game file gives to teams and bots.
  bool difficultyChosen = false;
  /// The host's choice for single teams, by team. It may be shorter than the teams.
  std::vector<std::optional<Difficulty>> teamDifficulty;

  double operator[](OptionId option) const { return options[static_cast<std::size_t>(option)]; }
  void describe(auto& archive) { archive(difficulty, options, difficultyChosen, teamDifficulty); }
};

/// Rounded up, so that a wait is never cut short.
inline Tick ticksIn(double seconds, int tickRate) { return static_cast<Tick>(std::ceil(seconds * tickRate - 1e-6)); }

/// A straight part of an entity's movement within one tick.
struct Leg {
  EntityId entity;
  Vec2 from;
  Vec2 to;
};

struct Stage {
  /// From the game, so not saved.
  int tickRate = 20;
  /// The tick being stepped; between steps, the last one.
  Tick tick = 0;
  Phase phase = Phase::lobby;
  /// The tick on which the phase began. The first movement of a round is on the tick after.
  Tick phaseBegan = 0;
  /// When the phase ends at the latest. The rules set it while playing, and the round ends on that tick.
  std::optional<Tick> phaseEndsAt;
  /// From 1.
  int round = 1;
  Choices choices;
  Random random;
  World world;
  /// Those since the last step. Not saved.
  Events events;
  /// This tick's movement up to each entity's `previous`, in the order that it happened. Not saved.
  std::vector<Leg> legs;

  double secondsPerTick() const { return 1.0 / tickRate; }
  Tick ticksIn(double seconds) const { return gamekeeper::ticksIn(seconds, tickRate); }
  double secondsInPhase() const { return static_cast<double>(tick - phaseBegan) / tickRate; }

  /// Says that an entity's movement turned a corner there, so that it touches what lies along its true path.
  void passThrough(EntityId entity, Vec2 corner) {
    legs.push_back({entity, std::exchange(world[entity].previous, corner), corner});
  }

  /// Ends the round on this tick.
  void endRound() { phaseEndsAt = tick; }

  /// A mode's effect comes first, then the host's choice, then the game file's.
  Difficulty difficultyOf(const Entity& entity) const {
    if (entity.effects.difficulty) return *entity.effects.difficulty;
    const auto& byTeam = choices.teamDifficulty;
    if (entity.team && *entity.team < byTeam.size() && byTeam[*entity.team]) return *byTeam[*entity.team];
    return choices.difficultyChosen ? choices.difficulty : entity.difficulty.value_or(choices.difficulty);
  }

  void describe(auto& archive) { archive(tick, phase, phaseBegan, phaseEndsAt, round, choices, random, world); }
};

}  // namespace gamekeeper
