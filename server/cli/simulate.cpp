#include "server/cli/simulate.hpp"

#include <atomic>
#include <limits>
#include <map>
#include <mutex>
#include <thread>

#include "server/catalogue.hpp"
#include "server/cli/progress_bar.hpp"
#include "server/cli/table.hpp"
#include "server/cli/tally.hpp"
#include "server/cli/trails.hpp"
#include "server/machine.hpp"
#include "server/script_host.hpp"
#include "sim/core/facts_json.hpp"
#include "sim/rules/show.hpp"

namespace gamekeeper {
namespace {

using GamePtr = std::shared_ptr<const Game>;

Result<std::unique_ptr<Match>> playMatch(const GamePtr& game, std::uint64_t seed, const SimulateOptions& options,
                                         Trails* trails) try {
  auto match = std::make_unique<Match>(game, seed, game->usualChoices(), hostForScripts(game->name));
  if (options.difficulty) std::ignore = match->setDifficulty(*options.difficulty, std::nullopt);
  match->startWithBots();
  if (options.rotate) match->rotateDifficulties(seed);
  while (match->stage().phase != Phase::finished) {
    match->step();
    if (trails) trails->record(*match);
  }
  return match;
} catch (const std::exception& error) {
  return failure("failed", "the match with seed {} failed: {}", seed, error.what());
}

Result<> drawFirstMatch(const GamePtr& game, const SimulateOptions& options) {
  Trails trails;
  const auto match = playMatch(game, options.seed, options, &trails);
  if (!match) return std::unexpected(match.error());
  Facts world;
  game->showWorld(world);
  Picture picture(world);
  trails.draw(**match, picture);
  return picture.write(options.svg, fmt::format("{}, seed {}", game->name, options.seed));
}

void showMatch(const Match& match, Facts& facts) {
  facts.integer("ticks", match.stage().tick);
  facts.text("hash", fmt::format("{:016x}", hashOf(match)));
  match.rules().showRoom(facts);
  showCustom(match, facts);
  showResults(match, "standings", std::numeric_limits<std::size_t>::max(), facts);
}

/// Matches are tallied in the order of their seeds, so the report does not depend on the threads.
class Trials {
 public:
  Trials(GamePtr game, const SimulateOptions& options)
      : game_(std::move(game)), options_(options), bar_(options.matches) {}

  Result<> show(Facts& facts) {
    {
      const std::uint64_t count =
          std::min<std::uint64_t>(options_.threads != 0 ? options_.threads : usableCores(), options_.matches);
      std::vector<std::jthread> threads;
      while (threads.size() < count) threads.emplace_back([this] { work(); });
    }
    if (result_) tally_.show(facts);
    return result_;
  }

 private:
  void work() {
    for (std::uint64_t index = started_++; index < options_.matches; index = started_++) {
      const auto match = playMatch(game_, options_.seed + index, options_, nullptr);
      auto outcome = match ? Tally::outcomeOf(**match) : Tally::Outcome{};
      const std::scoped_lock lock(mutex_);
      if (!match && result_) result_ = std::unexpected(match.error());
      if (!result_) return;
      waiting_[index] = std::move(outcome);
      for (; waiting_.contains(tallied_); ++tallied_) tally_.add(waiting_.extract(tallied_).mapped());
      bar_.show(tallied_ + waiting_.size());
    }
  }

  GamePtr game_;
  const SimulateOptions& options_;
  std::atomic<std::uint64_t> started_ = 0;
  std::mutex mutex_;
  std::map<std::uint64_t, Tally::Outcome> waiting_;
  std::uint64_t tallied_ = 0;
  Tally tally_;
  ProgressBar bar_;
  Result<> result_;
};

}  // namespace

Result<> simulate(const SimulateOptions& options, const Additions& additions) {
  const auto game = loadOneGame(options.game, additions);
  if (!game) return std::unexpected(game.error());
  if (!options.svg.empty()) {
    if (auto drawn = drawFirstMatch(*game, options); !drawn) return drawn;
  }
  Facts facts;
  facts.text("game", (*game)->name);
  facts.text("seed", std::to_string(options.seed));
  // It outlives the printing, since the keys of a script's facts are its own.
  std::unique_ptr<Match> match;
  if (options.matches > 0) {
    if (auto tallied = Trials(*game, options).show(facts); !tallied) return tallied;
  } else {
    auto played = playMatch(*game, options.seed, options, nullptr);
    if (!played) return std::unexpected(played.error());
    match = std::move(*played);
    showMatch(*match, facts);
  }
  fmt::print("{}", options.json ? toJson(facts) + '\n' : toText(facts));
  return {};
}

}  // namespace gamekeeper
