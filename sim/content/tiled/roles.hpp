// Gives each object of a Tiled map its role, and its place on the floor.
#pragma once

#include "sim/content/tiled/walls.hpp"

namespace gamekeeper::tiled {

/// Gives `map`, which has its walls, its objects and doors.
Result<> placeObjects(const Map& source, const MapOptions& options, const Painted& painted, MapFile& map);

}  // namespace gamekeeper::tiled
