// The `hunt` rules: hiders against seekers on a grid.
#pragma once

#include "sim/rules/game_file.hpp"

namespace gamekeeper {

std::unique_ptr<const RuleSet> loadHunt(GameFile& file);

}  // namespace gamekeeper
