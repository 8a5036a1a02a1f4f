#include "tests/fuzz/targets.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>

#include "server/embedded.hpp"

namespace gamekeeper::fuzzing {
namespace {

class Inspector final : public Outbox {
 public:
  void send(std::string_view message) override {
    require(nlohmann::json::accept(message), "clients get JSON", message);
  }
  std::size_t unsent() const override { return 0; }
};

}  // namespace

const std::vector<HostedGamePtr>& knownGames() {
  static const std::vector<HostedGamePtr> known = [] {
    auto files = embeddedFiles();
    // The starters share one script.
    for (const auto& [path, bytes] : embeddedFiles()) {
      if (path.ends_with("/game.json")) files.emplace(pathBeside(path, "rules.lua"), files.at("starters/rules.lua"));
    }
    std::vector<HostedGamePtr> loaded;
    for (const auto& [path, bytes] : files) {
      if (path.ends_with("/game.json")) loaded.push_back(hostGame(path, filesInMemory(files), {}).value());
    }
    return loaded;
  }();
  return known;
}

Inputs embeddedEndingIn(std::string_view ending) {
  Inputs found;
  for (const auto& [path, bytes] : embeddedFiles()) {
    if (path.ends_with(ending)) found.push_back(bytes);
  }
  return found;
}

const HostedGamePtr& takeGame(std::string_view& input) {
  const std::size_t choice = input.empty() ? 0 : input.front() & 0x7fU;
  input.remove_prefix(input.empty() ? 0 : 1);
  return knownGames()[choice % knownGames().size()];
}

void require(bool kept, std::string_view promise, std::string_view evidence) {
  if (kept) return;
  fmt::print(stderr, "broken: {}\n{}\n", promise, evidence);
  std::abort();
}

void playTick(Match& match) {
  const Tick tick = match.stage().tick;
  Input input{
      .move = static_cast<Direction>(tick / 8 % 4), .course = {0.6, tick % 32 < 16 ? 0.8 : -0.8}, .throttle = 1};
  input.turn = static_cast<Turn>(tick % 3);
  const auto actions = match.game().actions();
  for (const Player& player : match.players()) {
    match.steer(player.id, input);
    if (tick % 8 != 0 || actions.empty()) continue;
    std::ignore = match.act(player.id, actions[static_cast<std::size_t>(tick / 8) % actions.size()]);
  }
  match.step();
}

void playAndShow(Match& match, Tick ticks) try {
  static const WorldParts noWorld;
  Broadcast broadcast(match, noWorld, ticks, [](const Event& /*event*/) { return true; });
  Feed feed(match.host());
  std::ignore = feed.subscriptions().set({.patterns = {"*"}}, true);
  Inspector inspector;
  for (Tick tick = 0; tick < ticks; ++tick) {
    playTick(match);
    broadcast.update();
    broadcast.write(feed, inspector);
  }
  save(match);
} catch (const ScriptFailure&) {  // NOLINT(bugprone-empty-catch): that costs only its room, as it should
}

}  // namespace gamekeeper::fuzzing
