// The `rail` rule set as one game file sets it up.
#pragma once

#include <memory>
#include <vector>

#include "sim/rail/landmarks.hpp"
#include "sim/rules/bots.hpp"
#include "sim/rules/grid_map.hpp"

namespace gamekeeper {

inline constexpr std::string_view tokenCollectedTopic = "rail.collected";
inline constexpr std::string_view carriageCrashedTopic = "rail.crashed";

struct RailSettings {
  explicit RailSettings(GameFile& file);

  GridMap map;
  Track track;
  CarriageModel model;
  Landmarks landmarks;
  /// The tiles that the map marks, row by row.
  std::vector<Tile> starts;
  Bots bots;
  Outline outline;
  OptionId tokensToWin{};
  OptionId roundSeconds{};
};

std::unique_ptr<const RuleSet> loadRail(GameFile& file);

}  // namespace gamekeeper
