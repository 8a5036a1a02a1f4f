// What `check` found in a file, as facts and as a picture.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/cli/picture.hpp"
#include "sim/content/map_file.hpp"
#include "sim/rules/game.hpp"

namespace gamekeeper {

struct Findings {
  /// Null for a map or a track alone.
  std::shared_ptr<const Game> game;
  /// Null for a track, or a game on one. Then the first road is the track.
  std::shared_ptr<const MapFile> map;
  std::vector<PlannedRoad> roads;
  std::vector<std::string> notes;

  /// Programs get every object whole, and people a table of the first.
  void show(bool forPrograms, Facts& facts) const;
  Picture draw() const;
};

}  // namespace gamekeeper
