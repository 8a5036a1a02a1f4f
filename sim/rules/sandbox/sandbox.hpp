// The `sandbox` rules: an open tile world in which players roam, collect and keep clear of NPCs.
#pragma once

#include "sim/rules/game_file.hpp"

namespace gamekeeper {

std::unique_ptr<const RuleSet> loadSandbox(GameFile& file);

}  // namespace gamekeeper
