#include "sim/content/scenario.hpp"

#include <array>
#include <limits>
#include <span>
#include <string>

#include "sim/content/track_table.hpp"
#include "sim/core/names.hpp"

namespace gamekeeper {
namespace {

/// They are counted from the row's end, since a map's name may have spaces in it.
constexpr auto wholeColumns = words("map width", "map height", "start x", "start y", "goal x", "goal y");
constexpr std::size_t numberColumns = wholeColumns.size() + 1;

std::vector<std::string_view> wordsOf(const TableRow& row) {
  std::vector<std::string_view> found;
  for (std::string_view rest : row.cells) {
    for (std::size_t begin = 0; (begin = rest.find_first_not_of(' ')) != std::string_view::npos;) {
      found.push_back(rest.substr(begin, rest.find(' ', begin) - begin));
      rest.remove_prefix(begin + found.back().size());
    }
  }
  return found;
}

Result<Trip> readTrip(std::span<const std::string_view> fields, const Grid& grid) {
  if (fields.size() < numberColumns + 2) {
    return failure(
        "bad_file",
        "it has {} of 9 fields; give bucket, map, map width, map height, start x, start y, goal x, goal y and "
        "length, with tabs or spaces between them",
        fields.size());
  }
  fields = fields.last(numberColumns);
  std::array<int, wholeColumns.size()> whole{};
  for (std::size_t column = 0; column < whole.size(); ++column) {
    const auto number = numberIn(fields[column], '.');
    if (!number || *number != std::floor(*number) || std::abs(*number) > std::numeric_limits<int>::max()) {
      return failure("bad_file", "{} is {}; use a whole number of cells", wholeColumns[column], quote(fields[column]));
    }
    whole[column] = static_cast<int>(*number);
  }
  const auto length = numberIn(fields.back(), fields.back().contains('.') ? '.' : ',');
  if (!length) return failure("bad_file", "length is {}; use a number, or 0 if it is not known", quote(fields.back()));

  const Trip trip{{whole[2], whole[3]}, {whole[4], whole[5]}, *length};
  auto onMap = checkOnMap(grid, trip.start, "the start");
  if (onMap) onMap = checkOnMap(grid, trip.goal, "the goal");
  if (onMap) return trip;
  if (whole[0] == grid.width() && whole[1] == grid.height()) return std::unexpected(onMap.error());
  return failure("bad_file", "{}, or give the {} by {} map that the row is for", onMap.error().message, whole[0],
                 whole[1]);
}

}  // namespace

Result<> checkOnMap(const Grid& grid, Cell point, std::string_view what) {
  if (grid.contains(point)) return {};
  return failure("off_map", "{} is {},{}, which is off the map; use a point from 0,0 to {},{}", what, point.column,
                 point.row, grid.width() - 1, grid.height() - 1);
}

Result<std::vector<Trip>> readScenario(std::string_view text, std::string_view origin, const Grid& grid) {
  std::vector<Trip> trips;
  bool versioned = false;
  TableRows rows(text, '\t');
  while (const TableRow* row = rows.next()) {
    const auto fields = wordsOf(*row);
    if (row->remark || fields.empty()) continue;
    // Files that have been joined end to end have several.
    if (findName(words("version"), fields.front())) {
      versioned = true;
      continue;
    }
    const auto trip = readTrip(fields, grid);
    if (!trip)
      return failure("bad_file", "{}: row {} (line {}): {}", origin, trips.size() + 1, row->line, trip.error().message);
    trips.push_back(*trip);
  }
  if (trips.empty() && !versioned)
    return failure("bad_file", "{}: there are no rows; give a Moving AI scenario", origin);
  return trips;
}

}  // namespace gamekeeper
