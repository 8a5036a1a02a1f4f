// The Moving AI maps and scenarios in the test data.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/content/files.hpp"
#include "sim/content/scenario.hpp"
#include "sim/content/text_map.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {

struct PublishedMap {
  std::string_view map;
  std::string_view scenarioSuffix = ".map.scen";
};

inline constexpr std::array<PublishedMap, 8> publishedMaps{{{"arena"},
                                                            {"den312d"},
                                                            {"warehouse-10-20-10-2-1", "-even-1.scen"},
                                                            {"den520d"},
                                                            {"Berlin_0_256"},
                                                            {"brc202d"},
                                                            {"8room_000"},
                                                            {"maze512-32-0"}}};

struct Published {
  Grid grid;
  std::vector<Trip> trips;
};

/// None without the test data.
inline std::optional<Published> loadPublished(const PublishedMap& which) {
  const auto stem = testData("movingai/" + std::string(which.map));
  if (!stem) return std::nullopt;
  const auto textOf = [&](std::string_view suffix) {
    return readText(readFromDisk, *stem + std::string(suffix)).value();
  };
  Grid grid = readTextMap(textOf(".map"), *stem).value().grid;
  auto trips = readScenario(textOf(which.scenarioSuffix), *stem, grid).value();
  return Published{std::move(grid), std::move(trips)};
}

}  // namespace gamekeeper::testing
