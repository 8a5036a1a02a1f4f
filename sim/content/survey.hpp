// The points of a track as a file gives them, before they are joined into a road.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/road/centre_line.hpp"

namespace gamekeeper {

inline constexpr std::size_t mostTrackPoints = 500'000;
inline constexpr double widestRoadM = 1000;
inline constexpr double furthestCoordinateM = 1e7;

struct Survey {
  std::vector<ControlPoint> points;
  /// In a CSV file, the line that each point is on, from 1.
  std::vector<std::size_t> lines;
  /// If not, the points have the default width.
  bool hasWidths = false;
  /// Sentences about what in the file was left out.
  std::vector<std::string> notes;
};

}  // namespace gamekeeper
