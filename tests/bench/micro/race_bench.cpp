// What a race costs: a room's step, and loading a game with its racing lines.
#include <benchmark/benchmark.h>

#include "sim/road/racing_line.hpp"
#include "tests/support/circuits.hpp"

namespace gamekeeper::testing {
namespace {

/// Monza with the test data, and a generated circuit without it.
Circuit benchCircuit() { return testData("") ? publicCircuit("Monza") : generatedCircuit(1); }

/// Whole three-lap races from the grid, so that the crowded first lap counts as it does in a room.
void raceStep(benchmark::State& state) {
  const GamePtr game = gameFrom(raceFile(benchCircuit(), {{"bots", state.range(0)}}));
  std::unique_ptr<Match> match;
  std::uint64_t seed = 0;
  for ([[maybe_unused]] auto iteration : state) {
    if (!match || match->stage().phase == Phase::finished) {
      match = matchOf(game, ++seed);
      match->startWithBots();
    }
    match->step();
  }
  state.counters["timesRealTime"] = {static_cast<double>(state.iterations()) / game->tickRate,
                                     benchmark::Counter::kIsRate};
}
BENCHMARK(raceStep)->Arg(16)->Arg(160)->Unit(benchmark::kMicrosecond);

/// Saving a race of 16 cars on its first lap into a buffer that has room, as a server does every second.
void raceSave(benchmark::State& state) {
  const auto match = matchOf(gameFrom(raceFile(benchCircuit(), {{"bots", 16}})));
  match->startWithBots();
  stepTimes(*match, 1000);
  std::string bytes;
  for ([[maybe_unused]] auto iteration : state) {
    bytes.clear();
    Archive{bytes}(*match);
  }
  state.counters["bytes"] = static_cast<double>(bytes.size());
}
BENCHMARK(raceSave)->Unit(benchmark::kMicrosecond);

/// The circuit is stretched to the kilometres given.
void racingLines(benchmark::State& state) {
  Circuit circuit = benchCircuit();
  const double scale = static_cast<double>(state.range(0)) * 1000 / roadFrom({circuit}).length();
  for (ControlPoint& point : circuit) point.position = point.position * scale;
  const Road road = roadFrom({circuit});
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(RacingLines(road, {}).fastest.lapSeconds);
}
BENCHMARK(racingLines)->Arg(7)->Arg(70)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gamekeeper::testing
