// Reads the road of a game file: its `map`, and the keys that dress it.
#pragma once

#include "sim/road/road.hpp"
#include "sim/rules/game_file.hpp"

namespace gamekeeper {

/// Refuses a road that is anywhere narrower than `narrowestM`.
Road readRoad(const GameFile& file, double narrowestM);

/// Reads `[x, y]` or `{"s": ..., "offset": ...}` on a road whose frame is the world's.
Vec2 readPlaceOnRoad(const Field& at, const Road& road);

}  // namespace gamekeeper
