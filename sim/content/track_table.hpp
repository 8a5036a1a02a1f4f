// Splits a table of numbers into rows and cells, whichever separator and decimal mark it was saved with.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamekeeper {

struct Dialect {
  char separator = ',';
  char decimalMark = '.';
};

struct TableRow {
  /// From 1.
  std::size_t line = 0;
  /// It starts with `#`, as do the headers of the public databases.
  bool remark = false;
  /// Without their quotes and outer spaces, and without empty ones at the end.
  std::vector<std::string> cells;
};

class TableRows {
 public:
  TableRows(std::string_view text, char separator) : unread_(text), separator_(separator) {}

  /// The next row that is not empty, which lasts until the next call; null at the end.
  const TableRow* next();

 private:
  void split(std::string_view line);

  std::string_view unread_;
  char separator_;
  TableRow row_;
};

Dialect dialectOf(std::string_view text);

/// The other mark may group thousands.
std::optional<double> numberIn(std::string_view cell, char decimalMark);
/// With either decimal mark.
bool looksLikeNumber(std::string_view cell);
/// Whether it has two numbers at least.
bool holdsNumbers(const TableRow& row);

}  // namespace gamekeeper
