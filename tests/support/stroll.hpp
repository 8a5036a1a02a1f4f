// The smallest rule set, for testing what all of them share.
#pragma once

#include "sim/rules/game_file.hpp"

namespace gamekeeper::testing {

/// Walkers start at the origin of an endless field, and follow their `course` at 1 unit a second. Bots walk along +x.
/// Each scores 1 a tick. The action `wave` emits `stroll.waved`. Its keys are `seats`, `bots`, `roundSeconds` and
/// `sight`, with which each player sees only that far and spectators see nothing. `"teams": true` splits the seats
/// between `red` and `blue`.
std::unique_ptr<const RuleSet> loadStroll(GameFile& file);

}  // namespace gamekeeper::testing
