// What NPCs cost in a room, for each strategy and for the crowd workload, at two sizes with the same density.
#include <benchmark/benchmark.h>

#include "sim/rules/npcs.hpp"
#include "tests/support/games.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {
namespace {

/// Caves with 80 cells for each NPC, and a bot for every 50. Those with no strategy are nav agents, which are sent to a
/// random place whenever they arrive.
void npcs(benchmark::State& state, const std::vector<Json>& strategies) {
  const auto count = static_cast<int>(state.range(0));
  const auto side = static_cast<int>(std::sqrt(count * 80));
  Json file{{"rules", "sandbox"},
            {"map", rowsOf(generatedGrid(Landscape::caves, side, side, 1))},
            {"bots", count / 50},
            {"roundSeconds", 86400},
            {"countdownSeconds", 0}};
  for (const Json& strategy : strategies) {
    file["npcs"].push_back({{"count", count / std::ssize(strategies)}, {"strategy", strategy}});
  }
  const auto match = matchOf(gameFrom(file));
  match->startWithBots();
  Npcs& room = *match->npcs();
  const std::vector<Cell>& haunts = room.plan().haunts;
  Random random(1);
  const auto tick = [&] {
    for (const Npc& npc : room.all()) {
      if (npc.strategy || npc.errand == NavStatus::moving) continue;
      room.goTo(npc.entity, centreOf(haunts[random.below(haunts.size())]));
    }
    match->step();
  };
  for (int warmUp = 0; warmUp < 200; ++warmUp) tick();
  for ([[maybe_unused]] auto each : state) tick();
  state.counters["perNpc"] = {static_cast<double>(count),
                              benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void atTwoSizes(benchmark::internal::Benchmark* each) {
  each->Arg(200)->Arg(2000)->Iterations(400)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(npcs, crowd, {nullptr, "randomWalk"})->Apply(atTwoSizes);
BENCHMARK_CAPTURE(npcs, randomWalk, {"randomWalk"})->Apply(atTwoSizes);
BENCHMARK_CAPTURE(npcs, chase, {"chase"})->Apply(atTwoSizes);
BENCHMARK_CAPTURE(npcs, flee, {"flee"})->Apply(atTwoSizes);
BENCHMARK_CAPTURE(npcs, guard, {"guard"})->Apply(atTwoSizes);

}  // namespace
}  // namespace gamekeeper::testing
