// What a room's whole tick costs among many, and what telling its clients costs in a large or a watched room.
#include <benchmark/benchmark.h>

#include <cmath>

#include "server/machine.hpp"
#include "tests/server/allocation/arcade.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

benchmark::Counter timeForEach(std::size_t count) {
  return {static_cast<double>(count), benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// Its time includes a `recv` and a `send` on a Unix socket for each player.
void roomsTick(benchmark::State& state, Json (*workload)(), MotionForm form) {
  raiseDescriptorLimit();
  const auto rooms = static_cast<int>(state.range(0));
  Arcade arcade(workload(), rooms, form);
  // Past the countdown, until they are under way.
  for (int tick = 0; tick < 160; ++tick) {
    arcade.play();
    arcade.tick();
  }
  arcade.frames = arcade.frameBytes = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    arcade.play();
    state.ResumeTiming();
    arcade.tick();
  }
  state.counters["eachRoom"] = timeForEach(static_cast<std::size_t>(rooms));
  state.counters["bytesPerFrame"] = static_cast<double>(arcade.frameBytes) / static_cast<double>(arcade.frames);
}

/// One room is warm in the cache, and runs for several laps. Many take turns, and are cold.
#define ROOMS_BENCHMARK(name, workload, form)                                                     \
  BENCHMARK_CAPTURE(roomsTick, name, workload, form)->ArgName("rooms")->Arg(1)->Iterations(4000); \
  BENCHMARK_CAPTURE(roomsTick, name, workload, form)->ArgName("rooms")->Arg(250)->Iterations(200)
ROOMS_BENCHMARK(race, raceWorkload, MotionForm::patch);
ROOMS_BENCHMARK(compactRace, raceWorkload, MotionForm::compact);
ROOMS_BENCHMARK(hunt, huntWorkload, MotionForm::patch);

struct Tally final : Outbox {
  void send(std::string_view message) override { bytes += message.size(); }
  std::size_t unsent() const override { return 0; }

  std::size_t bytes = 0;
};

/// Times all but the match's step.
void tell(benchmark::State& state, Match& match, std::vector<Feed>& feeds) {
  const WorldParts world;
  Broadcast broadcast(match, world, 100, [](const Event& /*event*/) { return false; });
  Tally tally;
  const auto write = [&] {
    broadcast.update();
    for (Feed& feed : feeds) broadcast.write(feed, tally);
  };
  stepUntil(match, Phase::playing);
  stepTimes(match, 100);
  write();
  tally.bytes = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    match.step();
    state.ResumeTiming();
    write();
  }
  state.counters["eachClient"] = timeForEach(feeds.size());
  state.counters["bytesPerFrame"] = {static_cast<double>(tally.bytes) / static_cast<double>(feeds.size()),
                                     benchmark::Counter::kAvgIterations};
}

/// A field with an entity to 20 cells. A tenth are players, and the rest wander. A radius of 0 is none.
void tellField(benchmark::State& state) {
  const auto entities = static_cast<int>(state.range(0));
  const auto side = static_cast<std::size_t>(std::sqrt(20 * entities));
  std::vector<std::string> rows(side, std::string(side, '.'));
  Random random(1);
  for (int start = 0; start < entities / 10; ++start) rows[random.below(side)][random.below(side)] = 'P';
  Json file{{"rules", "sandbox"}, {"map", rows}, {"seats", entities / 10}, {"bots", 0}};
  file["npcs"][0] = {{"strategy", "randomWalk"}, {"count", entities - entities / 10}};
  if (state.range(1) > 0) file["viewRadius"] = state.range(1);
  const auto match = matchOf(gameFrom(file));
  std::vector<Feed> feeds(static_cast<std::size_t>(match->seats()));
  for (Feed& feed : feeds) feed = Feed(match->join({}).value());
  tell(state, *match, feeds);
}
BENCHMARK(tellField)->ArgNames({"entities", "radius"})->ArgsProduct({{200, 2000}, {0, 10}})->Iterations(200);

void tellAudience(benchmark::State& state) {
  const auto match = matchOf(gameFrom(raceWorkload()));
  match->startWithBots();
  std::vector<Feed> feeds(static_cast<std::size_t>(state.range(0)));
  tell(state, *match, feeds);
}
BENCHMARK(tellAudience)->ArgName("spectators")->Arg(1)->Arg(2000)->Iterations(1000);

}  // namespace
}  // namespace gamekeeper::testing
