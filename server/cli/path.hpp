// The `path` command.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/core/result.hpp"
#include "sim/grid/cell.hpp"

namespace gamekeeper {

struct PathOptions {
  std::string map;
  /// Either a scenario's file, or both ends of one trip.
  std::optional<std::string> scenario;
  Cell from;
  Cell to;
  bool json = false;
};

/// Reads `X,Y`.
std::optional<Cell> cellIn(std::string_view text);

/// Prints the length of the shortest path for each trip.
Result<> printPaths(const PathOptions& options);

}  // namespace gamekeeper
