// A game's grid: reading it and places on it from the game file, and showing it to clients.
#pragma once

#include <string_view>
#include <vector>

#include "sim/content/text_map.hpp"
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

  /// Row by row.
  std::vector<Cell> cellsMarked(char letter) const;
  /// Reads `[column, row]`, and refuses a place that is off the map or not on floor.
  Vec2 readPlace(const Field& at) const;
  /// The same, also refusing a place that cannot be walked to from `start`.
  Vec2 readPlace(const Field& at, Cell start) const;
  /// Adds `grid` to the `world` message. Marks are shown as floor.
  void show(Facts& facts) const;
};

/// Reads the game's `map`: a file's name, a list of rows, or an object with `rows`. A map with no floor is refused.
GridMap readGridMap(const GameFile& file, std::string_view markLetters);

/// Reads `{"range": cells, "angle": degrees}`, or a bare range. What is left out is as in `usual`.
Sight readSight(const Field& field, Sight usual);
/// Adds `sight` in the same form.
void showSight(Sight sight, Facts& facts);

}  // namespace gamekeeper
