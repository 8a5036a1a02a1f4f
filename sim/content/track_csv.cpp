#include "sim/content/track_csv.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "sim/content/track_table.hpp"
#include "sim/core/names.hpp"

namespace gamekeeper {
namespace {

enum class Column : std::uint8_t { x, y, z, width, right, left };
constexpr auto namesOf(Column /*tag*/) { return words("x", "y", "z", "width", "right", "left"); }

/// Which cell of a row holds each column.
struct Layout {
  std::array<std::optional<std::size_t>, allNames<Column>.size()> cells;
  std::size_t rowSize = 0;

  std::optional<std::size_t>& operator[](Column column) { return cells[static_cast<std::size_t>(column)]; }
  std::optional<std::size_t> operator[](Column column) const { return cells[static_cast<std::size_t>(column)]; }
};

/// Whether a header such as `w_tr_right_m`, `X (m)` or `leftWidth` has one of the words in it.
bool hasWord(std::string_view header, Names wanted) {
  const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto isUpper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  std::size_t begin = 0;
  for (std::size_t end = 0; end <= header.size(); ++end) {
    const bool isLetter = end < header.size() && (isLower(header[end]) || isUpper(header[end]));
    const bool startsWord = isLetter && end > begin && isUpper(header[end]) && isLower(header[end - 1]);
    if (isLetter && !startsWord) continue;
    if (findName(wanted, header.substr(begin, end - begin))) return true;
    begin = isLetter ? end : end + 1;
  }
  return false;
}

std::optional<Column> columnOf(std::string_view header) {
  if (hasWord(header, words("right", "wr", "wtrrightm"))) return Column::right;
  if (hasWord(header, words("left", "wl", "wtrleftm"))) return Column::left;
  if (hasWord(header, words("width", "w"))) return Column::width;
  if (hasWord(header, words("x", "xm", "east", "easting"))) return Column::x;
  if (hasWord(header, words("y", "ym", "north", "northing"))) return Column::y;
  if (hasWord(header, words("z", "zm", "height", "elevation", "altitude"))) return Column::z;
  return std::nullopt;
}

/// None if the row is not a header, but a title or a remark.
Result<std::optional<Layout>> layoutFromHeader(const TableRow& row) {
  Layout layout{.rowSize = row.cells.size()};
  std::optional<Column> twice;
  for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
    const auto column = columnOf(row.cells[cell]);
    if (!column) continue;
    if (layout[*column]) twice = column;
    layout[*column] = cell;
  }
  if (!layout[Column::x] || !layout[Column::y]) return std::nullopt;
  if (twice) return failure("bad_file", "two columns could be {}; rename or remove one", nameOf(*twice));
  if (layout[Column::left].has_value() != layout[Column::right].has_value()) {
    return failure("bad_file", "only one side has a width; give both right and left, or one column named width");
  }
  return layout;
}

Result<Layout> layoutFromCount(std::size_t cells) {
  switch (cells) {
    case 2: return Layout{{0, 1}, cells};
    case 3: return Layout{{0, 1, std::nullopt, 2}, cells};
    case 4: return Layout{{0, 1, std::nullopt, std::nullopt, 2, 3}, cells};
    case 5: return Layout{{0, 1, 4, std::nullopt, 2, 3}, cells};
    default: return failure("bad_file", "there are {} columns and no header; add one such as x,y,right,left", cells);
  }
}

class TrackReader {
 public:
  explicit TrackReader(Dialect dialect) : dialect_(dialect) {}

  Result<> take(const TableRow& row) {
    const bool isPoint =
        !row.remark && (holdsNumbers(row) || (layout_ && std::ranges::any_of(row.cells, looksLikeNumber)));
    if (track_.points.empty() && !isPoint) return takeHeading(row);
    if (row.remark) return {};
    if (!layout_) {
      const auto layout = layoutWithoutHeader(row);
      if (!layout) return std::unexpected(layout.error());
      layout_ = *layout;
    }
    return takePoint(row);
  }

  Survey finish() && {
    track_.hasWidths = layout_ && ((*layout_)[Column::width] || (*layout_)[Column::left]);
    return std::move(track_);
  }

 private:
  Result<> takeHeading(const TableRow& row) {
    const auto layout = layoutFromHeader(row);
    if (!layout) return std::unexpected(layout.error());
    if (*layout) {
      layout_ = *layout;
    } else if (!row.remark || std::ranges::any_of(row.cells, namesDegrees)) {
      unknownHeader_ = row.cells;
    }
    return {};
  }

  static bool namesDegrees(const std::string& header) { return hasWord(header, words("lat", "latitude")); }

  Result<Layout> layoutWithoutHeader(const TableRow& row) const {
    if (std::ranges::any_of(unknownHeader_, namesDegrees)) {
      return failure("bad_file", "the points are in degrees; give x and y in metres, or save the line as GeoJSON");
    }
    if (unknownHeader_.size() == row.cells.size()) {
      return failure("bad_file",
                     "the row above is neither a point nor a header with x and y; use one like x,y,right,left");
    }
    return layoutFromCount(row.cells.size());
  }

  Result<double> read(const TableRow& row, Column column) const {
    const std::size_t cell = *(*layout_)[column];
    const std::string_view text = cell < row.cells.size() ? std::string_view(row.cells[cell]) : "";
    const bool isWidth = column >= Column::width;
    const double least = isWidth ? 0 : -furthestCoordinateM;
    const double most = isWidth ? widestRoadM : furthestCoordinateM;
    const auto number = numberIn(text, dialect_.decimalMark);
    if (number && *number >= least && *number <= most) return *number;
    return failure("bad_file", "{} is {}; use a number of metres from {} to {}, written like 12{}5", nameOf(column),
                   text.empty() ? "missing" : quote(text), least, most, dialect_.decimalMark);
  }

  Result<> takePoint(const TableRow& row) {
    if (track_.points.size() == mostTrackPoints) return failure("bad_file", "use at most {} points", mostTrackPoints);
    if (row.cells.size() > layout_->rowSize) {
      return failure("bad_file", "this row has {} cells, not {}; with decimal commas, separate cells by semicolons",
                     row.cells.size(), layout_->rowSize);
    }
    std::array<double, allNames<Column>.size()> values{};
    for (std::size_t column = 0; column < values.size(); ++column) {
      if (!layout_->cells[column]) continue;
      const auto value = read(row, static_cast<Column>(column));
      if (!value) return std::unexpected(value.error());
      values[column] = *value;
    }
    const auto [x, y, z, width, right, left] = values;
    ControlPoint point{.position = {x, y}, .z = z};
    if ((*layout_)[Column::left]) {
      point.right = right;
      point.left = left;
    } else if ((*layout_)[Column::width]) {
      point.right = point.left = width / 2;
    }
    track_.points.push_back(point);
    track_.lines.push_back(row.line);
    return {};
  }

  Dialect dialect_;
  std::optional<Layout> layout_;
  /// The last row above the points, if it was not understood.
  std::vector<std::string> unknownHeader_;
  Survey track_;
};

}  // namespace

Result<Survey> readTrackCsv(std::string_view text, std::string_view path) {
  const Dialect dialect = dialectOf(text);
  TrackReader reader(dialect);
  TableRows rows(text, dialect.separator);
  while (const TableRow* row = rows.next()) {
    const auto taken = reader.take(*row);
    if (!taken) return failure("bad_file", "{}: line {}: {}", path, row->line, taken.error().message);
  }
  Survey track = std::move(reader).finish();
  if (track.points.empty()) return failure("bad_file", "{}: has no points; give a row of x,y in metres for each", path);
  return track;
}

}  // namespace gamekeeper
