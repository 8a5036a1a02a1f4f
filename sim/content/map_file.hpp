// Reads a grid map of any format into one description.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/content/files.hpp"
#include "sim/content/map_object.hpp"
#include "sim/content/text_map.hpp"

namespace gamekeeper {

/// For a map that is read with no game. Marks stand on floor whatever they mean.
inline constexpr std::string_view anyMark = "ABCEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// How a game wants its map read. All but the first are for Tiled maps.
struct MapOptions {
  /// As for `readTextMap`.
  std::string_view markLetters = anyMark;
  /// Any of these three replaces all the usual ways to find walls. An empty list says that there are none.
  std::optional<std::vector<std::string>> wallLayers;
  std::optional<std::vector<std::string>> wallProperties;
  /// Whatever these layers do not cover is wall.
  std::optional<std::vector<std::string>> floorLayers;
  /// The game's own kinds, which an object's class or name can match.
  std::vector<std::string> pickupKinds;
  std::vector<std::string> npcKinds;
  /// Whether a spawn in a wall moves to the nearest floor. If not, it is refused.
  bool snapSpawns = true;

  bool namesWalls() const { return wallLayers || wallProperties || floorLayers; }
};

/// How cells lie over the editor's picture of the map, in its pixels.
struct MapArt {
  Vec2 tileSize;
  /// The first corner of cell (0, 0): its top left, or on an isometric map its top.
  Vec2 origin;
  bool isometric = false;
};

/// What one layer gave.
struct LayerReport {
  /// After those of its groups: `outside/trees`.
  std::string name;
  bool holdsObjects = false;
  /// Its tiles or its objects.
  std::size_t count = 0;
  /// The cells that it makes walls, whether or not another layer does too.
  std::size_t walls = 0;
  /// Why it makes them, or empty.
  std::string reason;
};

/// A text map has nothing but what it inherits, and its path.
struct MapFile : TextMap {
  std::string path;
  std::optional<MapArt> art;
  std::vector<LayerReport> layers;
  std::vector<MapObject> objects;
  /// Sentences about what was left out or moved.
  std::vector<std::string> notes;

  /// If a Tiled map has no walls: a message that lists its layers, and says how to name the walls.
  std::optional<std::string> missingWalls() const;
};

/// Tiled's XML and JSON are known by how they start or by their extensions, and anything else is a text map. `files`
/// gives the tilesets and templates that it names.
Result<MapFile> readMapFile(std::string_view text, const std::string& path, const Files& files,
                            const MapOptions& options = {});

}  // namespace gamekeeper
