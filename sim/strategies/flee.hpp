// Running from the nearest entities of a kind.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "sim/strategies/chase.hpp"

namespace gamekeeper {

struct Escape {
  /// The best place within a short run.
  Cell refuge;
  /// A place on the way there that can be made for in a straight line, without passing close to a threat.
  Cell via;

  /// Whether a runner has come as far as this leads, and should look again.
  bool turnsAt(Vec2 position) const { return via != refuge && cellAt(position) == via; }
  void describe(Archive& archive) { archive(refuge, via); }
};

/// Looks for the place that is furthest from the threats, which are on the map. It may lie past them, so a runner
/// leaves a corner before it is shut in. A better runner looks further, and keeps out of dead ends and off walls.
/// `last` is preferred to one that is only a little better.
Escape findEscape(const Scene& scene, const Entity& runner, std::span<const Vec2> threats, Difficulty difficulty,
                  const std::optional<Escape>& last);

void showEscape(const Escape& escape, Mind& mind);

/// Runs from those of a kind that are within `range`, and stands still while there are none.
StrategyPtr flee(std::string kind, double range = anyRange);

}  // namespace gamekeeper
