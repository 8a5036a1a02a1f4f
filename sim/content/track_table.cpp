#include "sim/content/track_table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace gamekeeper {
namespace {

/// Bounds the memory that one line can ask for.
constexpr std::size_t mostCells = 256;

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Such as `#DIV/0!`, which must not pass for a remark and lose its row.
bool isSpreadsheetError(std::string_view cell) {
  return cell == "#N/A" || (!cell.contains(' ') && (cell.ends_with('!') || cell.ends_with('?')));
}

bool separatesNumbers(std::string_view text, char separator) {
  constexpr int rowsTried = 200;
  TableRows rows(text, separator);
  for (int tried = 0; tried < rowsTried; ++tried) {
    const TableRow* row = rows.next();
    if (row == nullptr) break;
    if (!row->remark && holdsNumbers(*row)) return true;
  }
  return false;
}

/// The first cell that can be read only one way decides. `1,234` cannot, and is a decimal unless another cell says so.
char decimalMarkOf(std::string_view text, char separator) {
  bool sawComma = false;
  TableRows rows(text, separator);
  while (const TableRow* row = rows.next()) {
    if (row->remark || !holdsNumbers(*row)) continue;
    for (const std::string& cell : row->cells) {
      const bool withPoint = numberIn(cell, '.').has_value();
      if (withPoint != numberIn(cell, ',').has_value()) return withPoint ? '.' : ',';
      sawComma = sawComma || (withPoint && cell.contains(','));
    }
  }
  return sawComma ? ',' : '.';
}

/// Whether the mark at `index` has one to three digits before it, not starting with 0, and exactly three after.
bool groupsThousands(std::string_view cell, std::size_t index) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t first = cell.find_first_of(digits);
  const std::size_t end = std::min(cell.find_first_not_of(digits, index + 1), cell.size());
  return first < index && cell[first] != '0' && (index - first <= 3 || cell[index - 4] == cell[index]) &&
         end - index == 4;
}

/// The bytes of a no-break space, with which some locales group thousands, or 0.
std::size_t groupingSpaceAt(std::string_view text) {
  for (const std::string_view space : {"\u00a0", "\u202f"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

}  // namespace

const TableRow* TableRows::next() {
  while (!unread_.empty()) {
    const auto isBreak = [](char letter) { return letter == '\n' || letter == '\r'; };
    const std::string_view line(unread_.begin(), std::ranges::find_if(unread_, isBreak));
    unread_.remove_prefix(line.size());
    unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, unread_.size()));
    ++row_.line;
    split(line);
    if (!row_.cells.empty()) return &row_;
  }
  return nullptr;
}

void TableRows::split(std::string_view line) {
  std::vector<std::string>& cells = row_.cells;
  cells.assign(1, {});
  bool quoted = false;
  for (const char letter : line) {
    if (letter == '"') {
      quoted = !quoted;
    } else if (letter != separator_ || quoted || cells.size() == mostCells) {
      cells.back() += letter;
    } else if (separator_ != ' ' || (!cells.back().empty() && cells.back() != "#")) {
      cells.emplace_back();
    }
  }
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  row_.remark = cells.front().starts_with('#') && !isSpreadsheetError(cells.front());
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

Dialect dialectOf(std::string_view text) {
  // Commas come late, since they may be decimal marks.
  for (const char separator : {';', '\t', '|', ',', ' '}) {
    if (separatesNumbers(text, separator)) return {separator, decimalMarkOf(text, separator)};
  }
  return {};
}

std::optional<double> numberIn(std::string_view cell, char decimalMark) {
  constexpr std::string_view typographicMinus = "\xe2\x88\x92";
  std::string plain;
  if (cell.starts_with(typographicMinus)) {
    plain = "-";
    cell.remove_prefix(typographicMinus.size());
  } else if (cell.starts_with('+')) {
    cell.remove_prefix(1);
  }
  for (std::size_t index = 0; index < cell.size(); ++index) {
    const char letter = cell[index];
    if (letter == decimalMark) {
      plain += '.';
    } else if (const std::size_t bytes = groupingSpaceAt(cell.substr(index)); bytes > 0) {
      index += bytes - 1;
    } else if (letter != '.' && letter != ',') {
      plain += letter;
    } else if (!groupsThousands(cell, index)) {
      return std::nullopt;
    }
  }
  double value = 0;
  const char* end = plain.data() + plain.size();
  const auto [stop, error] = std::from_chars(plain.data(), end, value);
  return error == std::errc{} && stop == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool looksLikeNumber(std::string_view cell) { return numberIn(cell, '.') || numberIn(cell, ','); }

bool holdsNumbers(const TableRow& row) { return std::ranges::count_if(row.cells, looksLikeNumber) >= 2; }

}  // namespace gamekeeper
