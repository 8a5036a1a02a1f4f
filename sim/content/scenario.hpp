// Reads the Moving AI Lab's scenarios: lists of starts and goals on a map.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "sim/core/result.hpp"
#include "sim/grid/grid.hpp"

namespace gamekeeper {

struct Trip {
  Cell start;
  Cell goal;
  /// The optimal length, as the file gives it.
  double length = 0;
};

/// After an optional `version` line, a row has a bucket, a map's name, width and height, the start's x and y, the
/// goal's x and y, and a length, between tabs or spaces. The first four are not used. A point that is off `grid` is
/// refused. `origin`, such as the file's path, starts each message.
Result<std::vector<Trip>> readScenario(std::string_view text, std::string_view origin, const Grid& grid);

/// Refuses a point that is off the grid. The message calls it `what`.
Result<> checkOnMap(const Grid& grid, Cell point, std::string_view what);

}  // namespace gamekeeper
