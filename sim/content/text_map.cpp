#include "sim/content/text_map.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "sim/core/names.hpp"

namespace gamekeeper {
namespace {

constexpr std::string_view blanks = " \t\r";
/// In the order of Terrain.
constexpr std::string_view terrainLetters = ".#~";

struct Line {
  std::string_view text;
  /// From 1.
  std::size_t number = 0;
};

/// What the characters of one format mean.
struct Legend {
  std::string_view floor;
  std::string_view wall;
  std::string_view water;
  std::string_view marks;
  /// Closed, then open.
  std::string_view doors;

  std::optional<Terrain> terrainOf(char letter) const {
    if (floor.contains(letter) || doors.contains(letter)) return Terrain::floor;
    if (wall.contains(letter)) return Terrain::wall;
    if (water.contains(letter)) return Terrain::water;
    return std::nullopt;
  }

  std::string remedy() const {
    return fmt::format("use {} for wall, {} for floor, {} for water{}{}", wall[0], floor[0], water[0],
                       marks.empty() ? "" : ", or one of the marks ", marks);
  }
};

constexpr Legend movingAiLegend{.floor = ".GS", .wall = "@OT", .water = "W"};

std::string_view withoutTrailingBlanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}
bool isBlank(const Line& line) { return withoutTrailingBlanks(line.text).empty(); }
char upperCase(char letter) { return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter; }

/// Those that are not empty, ended by LF, CRLF or CR. It stops well past the most that a map may have.
std::vector<Line> linesOf(std::string_view text) {
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty() && lines.size() < std::size_t{4} * longestGridSide; ++number) {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }) - text.begin());
    if (end > 0) lines.push_back({text.substr(0, end), number});
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return lines;
}

std::size_t widthOf(std::span<const Line> lines) {
  std::size_t width = 0;
  for (const Line& line : lines) width = std::max(width, withoutTrailingBlanks(line.text).size());
  return width;
}

bool isDotted(std::span<const Line> lines) {
  return std::ranges::any_of(lines, [](const Line& line) { return line.text.contains('.'); });
}

std::optional<Cell> firstSpace(std::span<const Line> lines) {
  const auto line = std::ranges::find_if(lines, [](const Line& each) { return each.text.contains(' '); });
  if (line == lines.end()) return std::nullopt;
  return Cell{static_cast<int>(line->text.find(' ')), static_cast<int>(line - lines.begin())};
}

/// Spaces that end a row are cells only on a map that draws its floor with spaces, and only as far as its widest row.
void dropStrayBlanks(std::vector<Line>& lines) {
  const bool dotted = isDotted(lines);
  const std::size_t width = widthOf(lines);
  for (Line& line : lines) {
    const std::size_t drawn = withoutTrailingBlanks(line.text).size();
    line.text = line.text.substr(0, dotted ? drawn : std::min(width, line.text.find_first_not_of(' ', drawn)));
  }
  std::erase_if(lines, [](const Line& line) { return line.text.empty(); });
  while (!lines.empty() && isBlank(lines.back())) lines.pop_back();
  lines.erase(lines.begin(), std::ranges::find_if_not(lines, isBlank));
}

std::string characterName(char letter) {
  if (letter == '\t') return "a tab";
  return static_cast<unsigned char>(letter) < 0x80 ? quote(std::string_view(&letter, 1)) : "a character outside ASCII";
}

/// `unit` is what messages call a line.
Result<TextMap> readCells(std::vector<Line> lines, const Legend& legend, std::string_view unit) {
  dropStrayBlanks(lines);
  if (lines.empty()) return failure("bad_file", "there are no rows; {}", legend.remedy());
  const std::size_t width = widthOf(lines);
  if (std::cmp_greater(std::max(width, lines.size()), longestGridSide)) {
    return failure("bad_file", "there are too many {}; use at most {}", width > lines.size() ? "columns" : "rows",
                   longestGridSide);
  }

  TextMap map{Grid(static_cast<int>(width), static_cast<int>(lines.size()), Terrain::wall)};
  std::vector<DoorCell> doorCells;
  for (Cell cell; const Line& line : lines) {
    for (const char letter : line.text) {
      const auto terrain = legend.terrainOf(letter);
      if (!terrain && !legend.marks.contains(upperCase(letter))) {
        return failure("bad_file", "{} {}, column {} is {}; {}", unit, line.number, cell.column + 1,
                       characterName(letter), legend.remedy());
      }
      if (!terrain) map.marks.push_back({upperCase(letter), cell});
      if (legend.doors.contains(letter)) doorCells.push_back({cell, letter == legend.doors[1]});
      map.grid.set(cell, terrain.value_or(Terrain::floor));
      ++cell.column;
    }
    if (doorCells.size() > mostDoorCells) {
      return failure("bad_file", "{} {}: there are too many door cells; use at most {}", unit, line.number,
                     mostDoorCells);
    }
    cell = {0, cell.row + 1};
  }
  if (isDotted(lines)) map.spaceAmongDots = firstSpace(lines);
  map.doors = joinIntoDoors(doorCells);
  return map;
}

Legend ownLegend(std::string_view markLetters) {
  return {.floor = ". ", .wall = "#", .water = "~", .marks = markLetters, .doors = "Dd"};
}

/// The rest of a header line that starts with `key`.
std::optional<std::string_view> headerValue(const Line& line, std::string_view key) {
  std::string_view text = withoutTrailingBlanks(line.text);
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  if (!findName(words(key), word)) return std::nullopt;
  return text.substr(std::min(text.find_first_not_of(blanks, word.size()), text.size()));
}

/// The size that a Moving AI header gives under `key`.
Result<std::size_t> headerSize(std::span<const Line> header, std::string_view key) {
  for (const Line& line : header) {
    const auto value = headerValue(line, key);
    if (!value) continue;
    int size = 0;
    const char* end = std::to_address(value->end());
    if (std::from_chars(std::to_address(value->begin()), end, size).ptr != end || size < 1 || size > longestGridSide) {
      return failure("bad_file", "line {}: {} is {}; use a whole number from 1 to {}", line.number, key, quote(*value),
                     longestGridSide);
    }
    return static_cast<std::size_t>(size);
  }
  return failure("bad_file", R"(the Moving AI header has no {0}; add a line such as "{0} 64" above "map")", key);
}

Result<TextMap> readMovingAi(std::vector<Line> lines) {
  std::erase_if(lines, isBlank);
  const auto last = std::ranges::find_if(lines, [](const Line& line) { return headerValue(line, "map").has_value(); });
  if (last == lines.end()) return failure("bad_file", R"(the Moving AI header has no end; add the line "map")");
  const auto height = headerSize({lines.begin(), last}, "height");
  const auto width = headerSize({lines.begin(), last}, "width");
  if (!height || !width) return std::unexpected(height ? width.error() : height.error());

  lines.erase(lines.begin(), last + 1);
  if (lines.size() != *height) {
    return failure("bad_file", "there are {} rows, and the header's height is {}; make them agree", lines.size(),
                   *height);
  }
  for (const Line& line : lines) {
    const std::size_t cells = withoutTrailingBlanks(line.text).size();
    if (cells == *width) continue;
    return failure("bad_file", "line {} has {} cells, and the header's width is {}; make them agree", line.number,
                   cells, *width);
  }
  return readCells(std::move(lines), movingAiLegend, "line");
}

}  // namespace

Result<TextMap> readTextMap(std::string_view text, std::string_view origin, std::string_view markLetters) {
  std::vector<Line> lines = linesOf(text);
  const auto first = std::ranges::find_if_not(lines, isBlank);
  const bool movingAi = first != lines.end() && headerValue(*first, "type");
  auto map = movingAi ? readMovingAi(std::move(lines)) : readCells(std::move(lines), ownLegend(markLetters), "line");
  if (!map) return failure("bad_file", "{}: {}", origin, map.error().message);
  return map;
}

Result<TextMap> readMapRows(std::span<const std::string> rows, std::string_view markLetters) {
  std::vector<Line> lines;
  for (const std::string& row : rows) lines.push_back({row, lines.size() + 1});
  return readCells(std::move(lines), ownLegend(markLetters), "row");
}

std::string rowAsText(const Grid& grid, int row) {
  std::string text;
  for (Cell cell{0, row}; cell.column < grid.width(); ++cell.column) {
    text += terrainLetters[std::to_underlying(grid.at(cell))];
  }
  return text;
}

}  // namespace gamekeeper
