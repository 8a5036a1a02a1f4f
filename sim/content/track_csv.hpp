// Reads a track from CSV, as the public databases and spreadsheets save it.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "sim/core/result.hpp"
#include "sim/road/centre_line.hpp"

namespace gamekeeper {

inline constexpr std::size_t mostTrackPoints = 500'000;
inline constexpr double widestRoadM = 1000;
inline constexpr double furthestCoordinateM = 1e7;

struct Track {
  std::vector<ControlPoint> points;
  /// The line of the file that each point is on, from 1.
  std::vector<std::size_t> lines;
  /// If not, the points have the default width.
  bool hasWidths = false;
};

/// Columns are found by their headers. With no header they are x and y, then the width, or the half widths to the
/// right and left, then z. `path` starts each message.
Result<Track> readTrackCsv(std::string_view text, std::string_view path);

}  // namespace gamekeeper
