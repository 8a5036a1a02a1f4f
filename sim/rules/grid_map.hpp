// A game's grid: reading it and places on it from the game file, and showing it to clients.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "sim/content/map_file.hpp"
#include "sim/core/facts.hpp"
#include "sim/grid/regions.hpp"
#include "sim/grid/sight.hpp"
#include "sim/rules/game_file.hpp"

namespace gamekeeper {

struct GridMap {
  Grid grid;
  std::vector<Mark> marks;
  /// Of the floor.
  Regions regions;
  /// They are floor in `grid` and `regions`.
  std::vector<Door> doors;
  /// As in TextMap.
  std::optional<Cell> spaceAmongDots;
  /// All that was read.
  std::shared_ptr<const MapFile> source;

  /// Row by row.
  std::vector<Cell> cellsMarked(char letter) const;
  /// Reads `[column, row]`, and refuses a place that is off the map or not on floor.
  Vec2 readPlace(const Field& at) const;
  /// The same, also refusing a place that cannot be walked to from `start`.
  Vec2 readPlace(const Field& at, Cell start) const;
  /// Reads the name or the id of an object that was drawn as a route.
  const MapObject& readPatrol(const Field& field) const;
  /// Adds `grid` to the `world` message. Marks are shown as floor.
  void show(Facts& facts) const;
};

/// Reads the game's `map`: a file's name, a list of rows, or an object with `file` or `rows`. A map with no floor is
/// refused. The game gets its zones. A Tiled map's spawns become marks with the first of `markLetters`, and those of
/// the players' rivals, marks with `rivalMark` if there is one.
GridMap readGridMap(const GameFile& file, std::string_view markLetters, char rivalMark = 0);

/// Adds `grid` to the `world` message.
void showGrid(const MapFile& map, Facts& facts);
/// The members that lay cells over a Tiled map's picture.
void showArt(const MapArt& art, Facts& facts);

/// Reads `{"range": cells, "angle": degrees}`, or a bare range. What is left out is as in `usual`.
Sight readSight(const Field& field, Sight usual);
/// Adds `sight` in the same form.
void showSight(Sight sight, Facts& facts);

}  // namespace gamekeeper
