// The `race` rule set, as a game file sets it up.
#pragma once

#include <memory>

#include "sim/rules/game_file.hpp"

namespace gamekeeper {

std::unique_ptr<const RuleSet> loadRace(GameFile& file);

}  // namespace gamekeeper
