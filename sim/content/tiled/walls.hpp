// Decides which cells of a Tiled map are walls.
#pragma once

#include "sim/content/tiled/tiled_map.hpp"

namespace gamekeeper::tiled {

/// Whether any layer has a tile there, for each cell, row by row.
using Painted = std::vector<bool>;

/// Whether a layer's shapes are ground, either wall or floor, and so are not zones.
bool drawsGround(const Layer& layer, const MapOptions& options);

/// Gives `map` its grid and the reports of its layers.
Result<Painted> layWalls(const Map& source, const MapOptions& options, MapFile& map);

}  // namespace gamekeeper::tiled
