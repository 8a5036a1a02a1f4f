#include "server/cli/simulate.hpp"

#include <limits>

#include "server/catalogue.hpp"
#include "server/cli/table.hpp"
#include "sim/core/facts_json.hpp"
#include "sim/rules/show.hpp"

namespace gamekeeper {

Result<> simulate(const SimulateOptions& options) {
  const auto game = loadOneGame(options.game);
  if (!game) return std::unexpected(game.error());
  Match match(*game, options.seed, (*game)->usualChoices());
  match.startWithBots();
  while (match.stage().phase != Phase::finished) match.step();

  Facts facts;
  facts.text("game", match.game().name);
  facts.text("seed", std::to_string(options.seed));
  facts.integer("ticks", match.stage().tick);
  facts.thousandths("seconds", static_cast<double>(match.stage().tick) * match.stage().secondsPerTick());
  facts.text("hash", fmt::format("{:016x}", hashOf(match)));
  match.rules().showRoom(facts);
  showResults(match, "standings", std::numeric_limits<std::size_t>::max(), facts);
  fmt::print("{}", options.json ? toJson(facts) + '\n' : toText(facts));
  return {};
}

}  // namespace gamekeeper
