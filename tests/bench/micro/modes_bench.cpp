// What modes, buffs and pickups add to a tick.
#include <benchmark/benchmark.h>

#include "sim/modes/mode_runner.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

void modeRunnerTick(benchmark::State& state) {
  ModeRunner<int> runner(*defineModes<int>({{{.id = "a"}}, {{.id = "b"}}, {{.id = "c"}}}));
  int context = 0;
  if (state.range(0) > 0) std::ignore = runner.start(context, "a");
  while (state.KeepRunning()) benchmark::DoNotOptimize(runner.tick(context, 0.05));
}

/// Walkers cross a field of pickups that buff them, while a mode of the room comes and goes.
void modesAndPickupsTick(benchmark::State& state) {
  Json file = Json::parse(R"({"rules": "stroll", "roundSeconds": 100, "countdownSeconds": 0, "resultsSeconds": 0,
    "modes": [{"id": "double", "every": 10, "duration": 5, "effects": {"score": 2}},
              {"id": "dash", "scope": "entity", "duration": 1, "effects": {"speed": 2}}],
    "pickups": [{"at": [], "mode": "dash", "respawn": 1}]})");
  file["bots"] = state.range(0);
  for (std::int64_t index = 0; index < state.range(1); ++index)
    file["pickups"][0]["at"].push_back({index % 100, index / 100});
  const auto match = matchOf(gameFrom(file));
  while (state.KeepRunning()) {
    if (match->stage().phase == Phase::lobby) std::ignore = match->start();
    match->step();
  }
}

// Idle, and with one mode running.
BENCHMARK(modeRunnerTick)->Arg(0)->Arg(1);
// The walkers and the pickups.
BENCHMARK(modesAndPickupsTick)->Args({16, 100})->Args({160, 1000})->Args({1600, 10000});

}  // namespace
}  // namespace gamekeeper::testing
