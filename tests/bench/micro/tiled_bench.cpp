// How long a large Tiled map takes to read, and what zones add to a tick.
#include <benchmark/benchmark.h>

#include "sim/content/map_file.hpp"
#include "tests/sim/content/tiled/tiled_files.hpp"
#include "tests/support/games.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {
namespace {

/// A ground layer of random tiles, and a layer of walls.
void readTiledMap(benchmark::State& state) {
  constexpr int side = 1024;
  const auto& [format, how] = tiledEncodings[static_cast<std::size_t>(state.range(0))];
  const Grid grid = generatedGrid(Landscape::rooms, side, side, 1);
  std::vector<TilesToSave> layers{{"Ground", {}}, {"Walls", {}}};
  Random random(1);
  for (std::size_t index = 0; index < grid.size(); ++index) {
    layers[0].gids.push_back(4 + static_cast<std::uint32_t>(random.below(200)));
    layers[1].gids.push_back(grid.isOpen(grid.cellOf(index)) ? 0 : 1);
  }
  const std::string text = savedMap(format, how, side, side, layers);
  for ([[maybe_unused]] const auto each : state) {
    const auto map = readMapFile(text, "map", filesInMemory({}));
    if (!map || map->grid != grid) state.SkipWithError("the walls differ");
  }
  state.SetLabel(format + ' ' + how);
}
BENCHMARK(readTiledMap)->DenseRange(0, 10)->Unit(benchmark::kMillisecond);

/// Sixteen wanderers among named zones of 3 by 3 cells, on a map of 256 by 256.
void stepAmongZones(benchmark::State& state) {
  std::string zones;
  Random random(1);
  for (int zone = 0; zone < state.range(0); ++zone) {
    const auto x = random.below(2530);
    zones += fmt::format(R"(<object name="z{}" x="{}" y="{}" width="30" height="30"/>)", zone, x, random.below(2530));
  }
  const auto match =
      matchOf(gameFrom(Json::parse(R"({"rules": "sandbox", "map": "m.tmx", "bots": 0, "roundSeconds": 86400,
                      "npcs": [{"count": 16, "strategy": "randomWalk"}]})"),
                       {{"m.tmx", tmxWallsAndObjects(rowsOf(generatedGrid(Landscape::rooms, 256, 256, 1)), zones)}}));
  std::ignore = match->join({});
  stepUntil(*match, Phase::playing);
  for ([[maybe_unused]] const auto each : state) match->step();
}
BENCHMARK(stepAmongZones)->Arg(0)->Arg(50)->Arg(500)->Arg(5000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace gamekeeper::testing
