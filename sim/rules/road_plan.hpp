// A game's roads: reading them and places on them from the game file, and showing them to clients.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/content/document.hpp"
#include "sim/content/geojson.hpp"
#include "sim/core/facts.hpp"
#include "sim/road/road.hpp"

namespace gamekeeper {

class GameFile;

struct PlannedRoad {
  std::string id;
  Road road;
};

struct RoadPlan {
  /// The id of the rule set's own road, if it has one.
  std::string mainId;
  /// The game file's `roads`.
  std::vector<PlannedRoad> others;
  /// That of the first GeoJSON road. Later ones share it, and so lie as they do on the globe.
  std::optional<GlobePlace> origin;
};

/// Reads the game's `map` as a road, and refuses one that is anywhere narrower than `narrowestM`.
Road readRoad(GameFile& file, double narrowestM);
/// Reads `roads` and `roadId` into the game, which has its rule set already.
void readRoads(GameFile& file);

/// Reads `[x, y]` or `{"s": ..., "offset": ...}` on a road whose frame is the world's.
Vec2 readPlaceOnRoad(const Field& at, const Road& road);

/// The members of a road in the `world` message. Its points are in the world's frame.
void showRoad(std::string_view id, const Road& road, Facts& facts);

}  // namespace gamekeeper
