// The rule sets that come with Gamekeeper.
#include "sim/rules/game_file.hpp"

namespace gamekeeper {

std::vector<RuleSetEntry> builtInRuleSets() { return {}; }

}  // namespace gamekeeper
