// What a load test found, for people and for programs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/load/readings.hpp"

namespace gamekeeper {

struct LoadReport {
  double tickRate = 0;
  /// At the capacity, if that was searched for and found.
  Readings readings;
  Troubles troubles;
  /// What ended the search, or spoilt the run: `server`, `generator`, `address`, `players`, or nothing.
  std::string_view limit;
  std::optional<std::size_t> capacity;
  bool interrupted = false;

  /// Who is to blame for readings that fell short.
  static std::string_view blame(const Readings& readings, const Troubles& troubles);
  std::string text() const;
  std::string json() const;
  /// What the limit means, and what to do about it.
  std::string_view advice() const;
};

/// How things stand, in one line.
std::string summaryOf(const Readings& readings);

}  // namespace gamekeeper
