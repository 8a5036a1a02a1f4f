// A rail room's tick, and loading its track, from the usual size to a hundred times as large.
#include <benchmark/benchmark.h>

#include "tests/sim/rail/tracks.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

Json railGame(std::int64_t side, std::int64_t bots, Difficulty difficulty) {
  Random random(1);
  return {{"rules", "rail"},     {"map", generatedLines(random, static_cast<int>(side), 0.8)},
          {"bots", bots},        {"difficulty", nameOf(difficulty)},
          {"tokensToWin", 1000}, {"roundSeconds", 86400}};
}

void railTick(benchmark::State& state, Difficulty difficulty) {
  const auto match = matchOf(gameFrom(railGame(state.range(0), state.range(1), difficulty)));
  match->startWithBots();
  stepUntil(*match, Phase::playing);
  while (state.KeepRunning()) {
    if (match->stage().phase == Phase::lobby) std::ignore = match->start();
    match->step();
  }
}

void railLoad(benchmark::State& state) {
  const Json file = railGame(state.range(0), 8, Difficulty::smart);
  while (state.KeepRunning()) benchmark::DoNotOptimize(gameFrom(file));
}

// The crossings along a side of the track, and the bots.
BENCHMARK_CAPTURE(railTick, normal, Difficulty::normal)->Args({7, 8})->Args({22, 80})->Args({70, 800});
BENCHMARK_CAPTURE(railTick, smart, Difficulty::smart)->Args({7, 8})->Args({22, 80})->Args({70, 800});
BENCHMARK(railLoad)->Arg(7)->Arg(22)->Arg(70)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gamekeeper::testing
