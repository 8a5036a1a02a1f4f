// Reads grids that are drawn as text: our own maps, and the Moving AI Lab's.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/result.hpp"
#include "sim/grid/door.hpp"
#include "sim/grid/grid.hpp"

namespace gamekeeper {

/// A letter on a map. It stands on floor, and the rule set gives it a meaning.
struct Mark {
  /// In upper case.
  char letter = 0;
  Cell cell;

  friend bool operator==(Mark, Mark) = default;
};

struct TextMap {
  Grid grid;
  /// Row by row.
  std::vector<Mark> marks;
  std::vector<Door> doors;
  /// The first cell that is a space, on a map that also draws floor with dots.
  std::optional<Cell> spaceAmongDots;
};

/// Reads a file's text: `#` is wall, `.` or a space is floor, `~` is water, `D` is a closed door, `d` an open one, and
/// each of `markLetters` (given in upper case, found in either) is a mark. Short rows end in wall. A text that starts
/// with a Moving AI header is read in that format, which has no marks. `origin`, such as the file's path, starts each
/// message.
Result<TextMap> readTextMap(std::string_view text, std::string_view origin, std::string_view markLetters = {});

/// The same for rows that were given one by one. Messages count them from 1.
Result<TextMap> readMapRows(std::span<const std::string> rows, std::string_view markLetters = {});

/// One row as `#`, `.` and `~`.
std::string rowAsText(const Grid& grid, int row);

}  // namespace gamekeeper
