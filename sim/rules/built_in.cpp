// The rule sets that come with Gamekeeper.
#include "sim/rules/game_file.hpp"
#include "sim/rules/hunt/hunt.hpp"
#include "sim/rules/race/race_file.hpp"
#include "sim/rules/rail/rail_file.hpp"
#include "sim/rules/sandbox/sandbox.hpp"

namespace gamekeeper {

std::vector<RuleSetEntry> builtInRuleSets() {
  return {{"hunt", loadHunt}, {"race", loadRace}, {"rail", loadRail}, {"sandbox", loadSandbox}};
}

}  // namespace gamekeeper
