// What NPCs cost in a room, for each strategy and for the crowd workload, at two sizes with the same density.
#include <benchmark/benchmark.h>

#include "sim/rules/npcs.hpp"
#include "tests/bench/micro/cpu_time.hpp"
#include "tests/support/games.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {
namespace {

/// Caves with 80 cells for each NPC, and a bot for every 50. Those with no strategy are nav agents, which are sent to a
/// random place whenever they arrive.
class NpcRoom {
 public:
  NpcRoom(int count, const std::vector<Json>& strategies) : match_(matchOf(gameFrom(fileFor(count, strategies)))) {
    match_->startWithBots();
    play(200);
  }

  void play(int ticks) {
    Npcs& npcs = *match_->npcs();
    const std::vector<Cell>& haunts = npcs.plan().haunts;
    for (int tick = 0; tick < ticks; ++tick) {
      for (const Npc& npc : npcs.all()) {
        if (npc.strategy || npc.errand == NavStatus::moving) continue;
        npcs.goTo(npc.entity, centreOf(haunts[random_.below(haunts.size())]));
      }
      match_->step();
    }
  }

 private:
  static Json fileFor(int count, const std::vector<Json>& strategies) {
    const auto side = static_cast<int>(std::sqrt(count * 80));
    Json file{{"rules", "sandbox"},
              {"map", rowsOf(generatedGrid(Landscape::caves, side, side, 1))},
              {"bots", count / 50},
              {"roundSeconds", 86400},
              {"countdownSeconds", 0}};
    for (const Json& strategy : strategies) {
      file["npcs"].push_back({{"count", count / std::ssize(strategies)}, {"strategy", strategy}});
    }
    return file;
  }

  std::unique_ptr<Match> match_;
  Random random_{1};
};

/// The two rooms take turns, a second of play at a time, so that both meet the machine in the same state.
void crowdRoom(benchmark::State& state) {
  constexpr int ticks = 20;
  const std::vector<Json> strategies{nullptr, "randomWalk"};
  NpcRoom few(200, strategies);
  NpcRoom many(2000, strategies);
  double ofFew = 0;
  double ofMany = 0;
  for ([[maybe_unused]] auto each : state) {
    ofFew += cpuSecondsFor([&] { few.play(ticks); }) / 200;
    ofMany += cpuSecondsFor([&] { many.play(ticks); }) / 2000;
  }
  state.counters["nsEachOf200"] = {1e9 * ofFew / ticks, benchmark::Counter::kAvgIterations};
  state.counters["nsEachOf2000"] = {1e9 * ofMany / ticks, benchmark::Counter::kAvgIterations};
  state.counters["2000/200"] = ofMany / ofFew;
}
BENCHMARK(crowdRoom)->Iterations(40)->Unit(benchmark::kMillisecond);

void npcs(benchmark::State& state, const std::vector<Json>& strategies) {
  NpcRoom room(static_cast<int>(state.range(0)), strategies);
  for ([[maybe_unused]] auto each : state) room.play(1);
  state.counters["perNpc"] = {static_cast<double>(state.range(0)),
                              benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void atTwoSizes(benchmark::internal::Benchmark* each) {
  each->Arg(200)->Arg(2000)->Iterations(400)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(npcs, randomWalk, {"randomWalk"})->Apply(atTwoSizes);
BENCHMARK_CAPTURE(npcs, chase, {"chase"})->Apply(atTwoSizes);
BENCHMARK_CAPTURE(npcs, flee, {"flee"})->Apply(atTwoSizes);
BENCHMARK_CAPTURE(npcs, guard, {"guard"})->Apply(atTwoSizes);

}  // namespace
}  // namespace gamekeeper::testing
