// What a tick costs for each walker, in crowds of one density and different sizes.
#include <benchmark/benchmark.h>

#include <cmath>

#include "tests/sim/nav/scenes.hpp"

namespace gamekeeper::testing {
namespace {

/// Rooms of 15 cells square, with a doorway three cells wide in each wall.
Rows roomsOfSide(int side) {
  Rows rows = openRows(side, side);
  const auto isWall = [](std::size_t across, std::size_t along) {
    return across % 16 == 15 && (along % 16 < 6 || along % 16 > 8);
  };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows.size(); ++column) {
      if (isWall(row, column) || isWall(column, row)) rows[row][column] = '#';
    }
  }
  return rows;
}

/// Half are nav agents, sent anywhere on the map whenever they arrive, and half wander. There is one to 20 cells.
void crowdTick(benchmark::State& state) {
  const auto count = static_cast<int>(state.range(0));
  Scene scene(roomsOfSide(static_cast<int>(std::sqrt(20 * count))));
  Random random(1);
  for (int added = 0; added < count; ++added) scene.add(centreOf(anyOpenCell(random, scene.ground)));
  const auto tick = [&] {
    for (const Walker& walker : scene.crowd.walkers()) {
      if (walker.entity.slot % 2 == 0) {
        if (random.chance(0.1)) scene.crowd.steer(walker.entity, unitVector(tau * random.unit()));
      } else if (walker.agent.status() != NavStatus::moving) {
        scene.crowd.goTo(walker.entity, centreOf(anyOpenCell(random, scene.ground)));
      }
    }
    scene.crowd.step();
  };
  for (int warming = 0; warming < 400; ++warming) tick();
  for ([[maybe_unused]] auto each : state) tick();
  state.counters["eachWalker"] = {static_cast<double>(count),
                                  benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}
BENCHMARK(crowdTick)->ArgName("walkers")->Arg(20)->Arg(200)->Arg(2000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace gamekeeper::testing
