// Keeping watch: patrol, go after what is seen or heard, search, and return.
#pragma once

#include <string>

#include "sim/strategies/patrol.hpp"

namespace gamekeeper {

struct Guard {
  /// What it watches for.
  std::string kind{playerKind};
  /// With no points, it holds the place and the heading that it started with.
  Patrol patrol;
  Sight sight{.range = 7, .angle = 120};
  /// It hears a lure within this many steps.
  int hearing = 12;
};

/// Runs the seeker's first three stages, at one decision for each cell that it walks, and patrols when they yield
/// nothing. So difficulty sets how long and how widely it searches, and also how long a lure holds it.
StrategyPtr guard(Guard orders);

}  // namespace gamekeeper
