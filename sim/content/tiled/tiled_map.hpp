// A Tiled map with its groups, tilesets and templates resolved, before any of it is given a meaning.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/content/map_file.hpp"
#include "sim/content/tiled/tile_data.hpp"

namespace gamekeeper::tiled {

inline constexpr std::size_t mostLayers = 1000;
inline constexpr std::size_t mostTilesets = 1000;
/// Of all layers together: 16 of the largest size.
inline constexpr std::size_t mostTiles = std::size_t{1} << 28;
inline constexpr std::size_t mostObjects = 100'000;
/// Of one object, so that it fits in a message.
inline constexpr std::size_t mostShapePoints = 2000;
inline constexpr std::size_t mostPropsBytes = 32'000;
/// Of all objects together, since a template multiplies what it holds.
inline constexpr std::size_t mostObjectBytes = std::size_t{64} << 20;

/// A rectangle of tiles. A layer of a map that is not infinite is one chunk.
struct Chunk {
  /// On the map's grid, which it may overhang.
  Cell first;
  int width = 0;
  int height = 0;
  TileData data;
};

struct Layer {
  /// Those of its groups, outermost first, and then its own.
  std::vector<std::string> names;
  /// Its own, and those of its groups.
  Props props;
  bool holdsObjects = false;
  std::vector<Chunk> chunks;
  /// All are zones so far. Their shapes are in the grid's coordinates.
  std::vector<MapObject> objects;

  /// The names, joined by slashes.
  std::string path() const;
  /// Calls `visit(cell, gid)` for each tile, with its flips.
  Result<> forEachTile(auto visit) const {
    for (const auto& [first, width, height, data] : chunks) {
      const auto gids = data.unpack(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
      if (!gids) return failure("bad_file", "layer {}: {}", quote(path()), gids.error().message);
      auto gid = gids->begin();
      for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column, ++gid) {
          if (unflipped(*gid) != 0) visit(first + Cell{column, row}, *gid);
        }
      }
    }
    return {};
  }
};

struct Map {
  /// An infinite map is cut to the box around its tiles.
  int width = 0;
  int height = 0;
  MapArt art;
  /// Tile and object layers, from the bottom up.
  std::vector<Layer> layers;
  /// Of the tiles that have any.
  std::map<Gid, Props> tileProps;
};

/// Reads XML or JSON. `files` gives the tilesets and templates that it names.
Result<Map> readMap(std::string_view text, const std::string& path, const Files& files);

}  // namespace gamekeeper::tiled
