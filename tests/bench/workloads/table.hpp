// The benchmark's results: a figure, what it is held against, their ratio and its target.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gamekeeper::testing {

/// One figure from each run.
using Figures = std::vector<double>;

double median(Figures figures);

struct Target {
  bool atLeast = true;
  double value = 0;
};
inline Target atLeast(double value) { return {true, value}; }
inline Target atMost(double value) { return {false, value}; }

struct Row {
  /// With its unit.
  std::string measure;
  /// With none the row was not measured, and its notes say why.
  Figures ours;
  std::string rival;
  /// From runs that alternated with ours.
  Figures theirs;
  /// Whether the ratio is theirs over ours, as in "three times cheaper", and not ours over theirs.
  bool inverse = false;
  /// For the ratio, or for our figure where there is no rival.
  std::optional<Target> target;
  std::vector<std::string> notes;
  std::string workload;

  /// Run by run.
  Figures ratios() const;
  std::optional<bool> met() const;
};

using Rows = std::vector<Row>;

std::string tableText(const Rows& rows);
std::string tableJson(const Rows& rows);

}  // namespace gamekeeper::testing
