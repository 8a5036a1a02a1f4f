// What a hunt costs to step, and what the seeker's step costs beside a plain breadth-first search.
#include <benchmark/benchmark.h>

#include <chrono>

#include "sim/grid/sight.hpp"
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

/// The counters compare the slowest ticks with the mean.
void huntTick(benchmark::State& state, int side, int people, int seekers) {
  const auto landscape = static_cast<Landscape>(state.range(0));
  state.SetLabel(std::string(nameOf(landscape)));
  BusyHunt hunt(landscape, side, people, seekers);
  std::vector<double> seconds;
  double total = 0;
  for ([[maybe_unused]] auto iteration : state) {
    hunt.command();
    const auto began = std::chrono::steady_clock::now();
    hunt.step();
    seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    state.SetIterationTime(seconds.back());
    total += seconds.back();
  }
  std::ranges::sort(seconds);
  const double mean = total / static_cast<double>(seconds.size());
  state.counters["p99/mean"] = seconds[seconds.size() * 99 / 100] / mean;
  state.counters["worst/mean"] = seconds.back() / mean;
}

void onEachLandscape(benchmark::internal::Benchmark* benchmark) {
  benchmark->DenseRange(0, allNames<Landscape>.size() - 1)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(huntTick, hunt, 64, 4, 32)->Apply(onEachLandscape)->UseManualTime()->Iterations(20'000);
BENCHMARK_CAPTURE(huntTick, horde, 256, 100, 1000)->Apply(onEachLandscape)->UseManualTime()->Iterations(1200);

/// What some seekers of a horde were told, step by step, as 100 quarries wandered a 256 by 256 map and dropped lures.
class HordeRecording {
 public:
  static constexpr std::size_t seekers = 40;
  static constexpr std::size_t steps = 100;

  struct Call {
    Cell cell;
    std::vector<Quarry> visible;
    std::vector<Cell> lures;
    std::optional<Direction> step;
  };

  /// Each seeker is told of the lures within `hearing` cells.
  HordeRecording(Landscape landscape, int hearing) : grid(generatedGrid(landscape, 256, 256, 1)), board(grid) {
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
        Call& call = calls.emplace_back(Call{cells[seeker], quarries, lures});
        std::erase_if(call.visible,
                      [&](Quarry each) { return !canSee(grid, Cone({7}), call.cell, {1, 0}, each.cell); });
        std::erase_if(call.lures, [&](Cell lure) { return chebyshev(lure, call.cell) > hearing; });
        Random draws(calls.size());
        call.step = seek(board, situationOf(call, draws), memories[seeker]).direction;
        cells[seeker] = neighbour(call.cell, call.step.value());
      }
    }
  }

  /// Gives every call to `decide(seeker, situation)`, and fails the benchmark if a step differs from the recorded one.
  void replay(benchmark::State& state, auto decide) const {
    for (std::size_t index = 0; index < calls.size(); ++index) {
      Random draws(index + 1);
      const SeekerStep step = decide(index % seekers, situationOf(calls[index], draws));
      if (step.direction != calls[index].step) state.SkipWithError("the steps differ");
    }
    state.counters["decision"] = {static_cast<double>(calls.size()),
                                  benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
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

void seekerStep(benchmark::State& state, int hearing) {
  const HordeRecording horde(static_cast<Landscape>(state.range(0)), hearing);
  for ([[maybe_unused]] auto iteration : state) {
    std::vector<SeekerMemory> memories(HordeRecording::seekers);
    horde.replay(state, [&](std::size_t seeker, const SeekerSituation& given) {
      return seek(horde.board, given, memories[seeker]);
    });
  }
}

void plainSeekerStep(benchmark::State& state, int hearing) {
  const HordeRecording horde(static_cast<Landscape>(state.range(0)), hearing);
  for ([[maybe_unused]] auto iteration : state) {
    std::vector<PlainSeeker> seekers(HordeRecording::seekers, PlainSeeker(horde.grid));
    horde.replay(state, [&](std::size_t seeker, const SeekerSituation& given) { return seekers[seeker].step(given); });
  }
}

BENCHMARK_CAPTURE(seekerStep, nearLures, 12)->Apply(onEachLandscape);
BENCHMARK_CAPTURE(plainSeekerStep, nearLures, 12)->Apply(onEachLandscape)->Iterations(1);
BENCHMARK_CAPTURE(seekerStep, allLures, 256)->Apply(onEachLandscape);
BENCHMARK_CAPTURE(plainSeekerStep, allLures, 256)->Apply(onEachLandscape)->Iterations(1);

}  // namespace
}  // namespace gamekeeper::testing
