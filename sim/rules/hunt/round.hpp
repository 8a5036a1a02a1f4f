// One room's hunt as it stands: everybody in it, their lures, and what each side can see.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/ai/seeker.hpp"
#include "sim/core/per_entity.hpp"
#include "sim/rules/hunt/posse.hpp"
#include "sim/rules/hunt/runner.hpp"
#include "sim/rules/hunt/settings.hpp"

namespace gamekeeper::hunt {

struct Hider : Runner {
  /// The tick from which its time counts.
  Tick since = 0;
  std::optional<Tick> caughtAt;
  /// Its one lure, if that is out, and the ticks on which it ends and the next is ready.
  EntityId lure;
  Tick lureEndsAt = 0;
  Tick lureReadyAt = 0;
  /// Whether the seekers' side can see it. Not saved.
  bool spotted = false;
  HiderMemory memory;

  void describe(Archive& archive) {
    Runner::describe(archive);
    archive(since, caughtAt, lure, lureEndsAt, lureReadyAt, memory);
  }
};

struct Seeker : Runner {
  Alert alert = Alert::calm;
  int catches = 0;
  /// A person counts as searching up to this tick.
  Tick searchingUntil = 0;
  /// A bot's part of the map, as an index into the game's beats.
  std::optional<std::uint32_t> beat;
  /// The stage that decided a bot's last step.
  SeekerStage stage = SeekerStage::none;
  /// Whether that step turned it straight back.
  bool turnedBack = false;
  /// Where it means to head its posse's hider off, if anywhere, and for how many more decisions that plan stands.
  std::optional<Cell> cutOff;
  int planLasts = 0;
  SeekerMemory memory;

  void describe(Archive& archive) {
    Runner::describe(archive);
    archive(alert, catches, searchingUntil, beat, stage, turnedBack, cutOff, planLasts, memory);
  }
};

/// A lure that is out.
struct Noise {
  Cell cell;
  /// Its hider's row.
  std::uint32_t row = 0;
};

struct Round {
  /// A seeker's place in the nearest posse that it belongs to.
  struct Call {
    std::uint32_t posse = 0;
    std::uint32_t member = 0;
  };

  Round(const Settings& gameSettings, Stage& roomStage);

  /// In cells a second, with the modes' effects.
  double speedOf(Team team, const Entity& entity) const {
    return std::min(settings.sides[team].speed * entity.effects.speed, topSpeed);
  }
  /// In cells, with the modes' effects.
  double rangeOf(Team team, const Entity& entity) const {
    return std::min<double>(settings.sides[team].sight.range * entity.effects.sight, 2 * longestGridSide);
  }
  /// The part of a step that a runner is owed in one moment of this tick.
  double strideOf(Team team, const Runner& runner) const {
    return stage.tick <= runner.heldUntil ? 0 : speedOf(team, stage.world[runner.entity]) * secondsPerMoment;
  }

  /// Takes `lookouts` and `noises` again.
  void survey();
  /// Works out which hiders are `spotted`, and takes `posses` and `calls` again.
  void spot();
  /// Fills `heard` with the lures that a seeker on this cell can hear. Its route saves searches.
  void listen(Cell cell, Route& route, std::vector<Cell>& heard) const;
  /// The hider is in play, and its cooldown is over.
  void dropLure(Hider& hider);
  void removeLure(Hider& hider);

  void describe(Archive& archive);

  const Settings& settings;
  Stage& stage;

  PerEntity<Hider> hiderRows;
  PerEntity<Seeker> seekerRows;
  /// The cells that seeker bots have seen since each beat was last taken, and when that was.
  CellSet swept;
  std::vector<Tick> beatClaimedAt;

  // The rest follows from the above, and is not saved.

  /// A tick is played in moments, as few as let nobody take two steps in one.
  double secondsPerMoment = 0;
  /// By Team.
  std::array<Lookouts, 2> lookouts;
  Nearby<Noise> noises;
  std::vector<Posse> posses;
  /// By seeker's row.
  std::vector<std::optional<Call>> calls;
};

}  // namespace gamekeeper::hunt
