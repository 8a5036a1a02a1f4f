// What a hunt costs to step, and what the seeker's step costs beside a plain breadth-first search.
#include <benchmark/benchmark.h>

#include <numeric>

#include "sim/grid/sight.hpp"
#include "tests/bench/micro/cpu_time.hpp"
#include "tests/support/games.hpp"
#include "tests/support/grids.hpp"
#include "tests/support/plain_seeker.hpp"

namespace gamekeeper::testing {
namespace {

/// A room of smart seekers and people who run about at random and drop lures. A caught player joins again, so that the
/// round and its load go on.
class BusyHunt {
 public:
  BusyHunt(Landscape landscape, int side, int people, int seekers)
      : match_(matchOf(gameFrom({{"rules", "hunt"},
                                 {"map", rowsOf(generatedGrid(landscape, side, side, 1))},
                                 {"seats", people},
                                 {"bots", seekers},
                                 {"difficulty", "smart"},
                                 {"roundSeconds", 86400},
                                 {"countdownSeconds", 0},
                                 {"resultsSeconds", 0}}))) {
    for (int person = 0; person < people; ++person) std::ignore = match_->join({});
    // Until the seekers have spread out from their end of the map.
    for (int tick = 0; tick < 15 * side; ++tick) {
      command();
      step();
    }
  }

  void command() {
    const std::span<const Player> players = match_->players();
    for (std::size_t index = 0; index < players.size(); ++index) {
      const Entity* entity = match_->stage().world.find(players[index].entity);
      const PlayerId player = players[index].id;
      if (entity != nullptr && !entity->inPlay) {
        match_->leave(player);
        std::ignore = match_->join({});
      } else if (random_.chance(0.05)) {
        match_->steer(player, {.move = allDirections[random_.below(4)]});
        if (random_.chance(0.1)) std::ignore = match_->act(player, "lure");
      }
    }
  }

  /// A tick, and what the hiders' side sees after it.
  void step() {
    match_->step();
    const View view = match_->viewOf(match_->host());
    for (const Entity& entity : match_->stage().world.slots()) {
      if (entity.id) benchmark::DoNotOptimize(match_->sees(view, entity));
    }
  }

 private:
  std::unique_ptr<Match> match_;
  Random random_{2};
};

Landscape landscapeOf(benchmark::State& state) {
  const auto landscape = static_cast<Landscape>(state.range(0));
  state.SetLabel(std::string(nameOf(landscape)));
  return landscape;
}

/// The hunt workload's room. The time includes the players' commands.
void huntTick(benchmark::State& state) {
  BusyHunt hunt(landscapeOf(state), 64, 4, 32);
  for ([[maybe_unused]] auto iteration : state) {
    hunt.command();
    hunt.step();
  }
}

/// A minute of the horde's room. It is played twice, and each tick counts at its quicker time, so that a slow tick is
/// the room's doing and not an interrupt's.
void hordeTick(benchmark::State& state) {
  std::vector<double> seconds(1200, std::numeric_limits<double>::infinity());
  for ([[maybe_unused]] auto playing : state) {
    BusyHunt hunt(landscapeOf(state), 256, 100, 1000);
    for (double& least : seconds) {
      hunt.command();
      least = std::min(least, cpuSecondsFor([&] { hunt.step(); }));
    }
  }
  const double mean = std::reduce(seconds.begin(), seconds.end()) / static_cast<double>(seconds.size());
  state.counters["meanUs"] = 1e6 * mean;
  state.counters["worst/mean"] = std::ranges::max(seconds) / mean;
}

void onEachLandscape(benchmark::internal::Benchmark* benchmark) {
  benchmark->DenseRange(0, allNames<Landscape>.size() - 1)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(huntTick)->Apply(onEachLandscape)->Iterations(20'000);
BENCHMARK(hordeTick)->Apply(onEachLandscape)->Iterations(2);

/// What the seekers of a horde were told, step by step, as 100 quarries wandered a 256 by 256 map and dropped lures.
class HordeRecording {
 public:
  static constexpr std::size_t seekers = 1000;
  static constexpr std::size_t steps = 100;

  struct Call {
    Cell cell;
    std::vector<Quarry> visible;
    std::vector<Cell> lures;
    std::optional<Direction> step;
  };

  /// Each seeker is told of the lures within `hearing` cells.
  HordeRecording(Landscape landscape, int hearing) : grid(generatedGrid(landscape, 256, 256, 1)), board(grid) {
    const Cone sight({7});
    Random random(3);
    std::vector<Quarry> quarries;
    std::vector<Cell> lures;
    for (std::uint32_t number = 1; number <= 100; ++number) {
      quarries.push_back({{number, number}, anyFloor(grid, random)});
      lures.push_back(quarries.back().cell);
    }
    std::vector<SeekerMemory> memories(seekers);
    std::vector<Cell> cells(seekers);
    for (Cell& cell : cells) cell = anyFloor(grid, random);

    for (std::size_t step = 0; step < steps; ++step) {
      for (std::size_t index = 0; index < quarries.size(); ++index) {
        const Cell next = neighbour(quarries[index].cell, allDirections[random.below(4)]);
        if (grid.isOpen(next)) quarries[index].cell = next;
        if ((step + index) % 40 == 0) lures[index] = quarries[index].cell;
      }
      for (std::size_t seeker = 0; seeker < seekers; ++seeker) {
        Call& call = calls.emplace_back(Call{cells[seeker]});
        std::ranges::copy_if(quarries, std::back_inserter(call.visible),
                             [&](Quarry each) { return canSee(grid, sight, call.cell, {1, 0}, each.cell); });
        std::ranges::copy_if(lures, std::back_inserter(call.lures),
                             [&](Cell lure) { return chebyshev(lure, call.cell) <= hearing; });
        Random draws(calls.size());
        call.step = seek(board, situationOf(call, draws), memories[seeker]).direction;
        cells[seeker] = neighbour(call.cell, call.step.value());
      }
    }
  }

  /// Gives the calls of every `nth` seeker to `decide(index, situation)`, where the index counts those seekers, and
  /// returns the microseconds for each. It fails the benchmark if a step differs from the recorded one.
  double replay(benchmark::State& state, std::size_t nth, auto decide) const {
    const double seconds = cpuSecondsFor([&] {
      for (std::size_t index = 0; index < calls.size(); index += nth) {
        Random draws(index + 1);
        const SeekerStep step = decide(index % seekers / nth, situationOf(calls[index], draws));
        if (step.direction != calls[index].step) state.SkipWithError("the steps differ");
      }
    });
    return 1e6 * seconds * static_cast<double>(nth) / static_cast<double>(calls.size());
  }

  Grid grid;
  Board board;
  std::vector<Call> calls;

 private:
  static SeekerSituation situationOf(const Call& call, Random& random) {
    return {.cell = call.cell,
            .difficulty = Difficulty::smart,
            .visible = call.visible,
            .lures = call.lures,
            .random = &random};
  }
};

/// The oracle would take most of a minute over them all, so it follows one seeker in 25.
void hordeDecisions(benchmark::State& state, int hearing) {
  constexpr std::size_t nth = 25;
  const HordeRecording horde(landscapeOf(state), hearing);
  for ([[maybe_unused]] auto once : state) {
    std::vector<SeekerMemory> memories(HordeRecording::seekers);
    const double ours = horde.replay(state, 1, [&](std::size_t seeker, const SeekerSituation& given) {
      return seek(horde.board, given, memories[seeker]);
    });
    std::vector<PlainSeeker> oracles(HordeRecording::seekers / nth, PlainSeeker(horde.grid));
    const double theirs = horde.replay(
        state, nth, [&](std::size_t seeker, const SeekerSituation& given) { return oracles[seeker].step(given); });
    state.counters["decisionUs"] = ours;
    state.counters["oracleUs"] = theirs;
    state.counters["timesFaster"] = theirs / ours;
  }
}

BENCHMARK_CAPTURE(hordeDecisions, nearLures, 12)->Apply(onEachLandscape)->Iterations(1);
BENCHMARK_CAPTURE(hordeDecisions, allLures, 256)->Apply(onEachLandscape)->Iterations(1);

}  // namespace
}  // namespace gamekeeper::testing
