// Usage: room_simulator [SEEDS [FIRST]]. Runs that many seeded lives of a room, over every rule set and a script.
#include <nlohmann/json.hpp>

#include <cstdio>

#include "tests/simulator/simulation.hpp"

namespace gamekeeper::testing {
namespace {

constexpr std::string_view script = R"(
  function game.onTick(ctx)
    ctx.room.state.count = (ctx.room.state.count or 0) + 1
    ctx.events.announce("count", string.rep("x", ctx.room.state.count % 7 * 100))
  end
  function game.actions.lure(ctx) ctx.entity.hud.set("lured", ctx.room.state.count) end)";

/// Rounds are a few seconds long, so that a life has several.
std::vector<HostedGamePtr> shortGames() {
  const auto common =
      R"({"tickRate": 10, "seats": 3, "bots": 1, "lobbySeconds": 0.5, "countdownSeconds": 0.2, "resultsSeconds": 0.3,
                          "holdSeconds": 3, "modes": [{"id": "boss", "duration": 1}]})"_json;
  const auto variants = R"([
    {"rules": "hunt", "map": ["H...#....", "....#....", "........S"], "roundSeconds": 3},
    {"rules": "race", "map": {"points": [[0, 0], [40, 0], [40, 30], [0, 30]], "closed": true}, "laps": 1, "raceSeconds": 4},
    {"rules": "rail", "map": "yard.txt", "tokensToWin": 1, "roundSeconds": 3},
    {"rules": "sandbox", "map": ["P.......", "........"], "roundSeconds": 2, "npcs": [{"kind": "hen", "strategy": "randomWalk"}]},
    {"rules": "sandbox", "map": ["P.......", "........"], "roundSeconds": 2, "script": "rules.lua", "lateJoin": false}])"_json;
  std::vector<HostedGamePtr> games;
  for (nlohmann::json game : variants) {
    game.update(common);
    const Files files = filesInMemory({{"short.json", game.dump()},
                                       {"rules.lua", std::string(script)},
                                       {"yard.txt", readFromDisk("server/games/rail/yard.txt").value()}});
    const auto hosted = hostGame("short.json", files, {});
    if (!hosted) throw std::runtime_error(hosted.error().message);
    games.push_back(*hosted);
  }
  return games;
}

}  // namespace
}  // namespace gamekeeper::testing

int main(int argc, char** argv) {
  using namespace gamekeeper::testing;
  unsigned long long seed = 0;
  try {
    const unsigned long long seeds = argc > 1 ? std::stoull(argv[1]) : 100;
    const unsigned long long first = argc > 2 ? std::stoull(argv[2]) : 1;
    const auto games = shortGames();
    Coverage coverage;
    for (seed = first; seed < first + seeds; ++seed) simulateRoom(games[seed % games.size()], seed, coverage);
    fmt::print(
        "Seeds {} to {} passed: {} ticks, {} resumes, {} crashes, {} handovers, {} results announced, {} states "
        "compared\n",
        first, seed - 1, coverage.ticks, coverage.resumes, coverage.crashes, coverage.handovers, coverage.results,
        coverage.statesCompared);
    // A long run that reached none of these has checked nothing.
    return seeds < 20 || std::min({coverage.resumes, coverage.crashes, coverage.handovers, coverage.results,
                                   coverage.statesCompared}) > 0
               ? 0
               : 1;
  } catch (const std::exception& broken) {
    std::fprintf(stderr, "Seed %llu failed: %s\nRepeat it with: room_simulator 1 %llu\n", seed, broken.what(), seed);
    return 1;
  }
}
