#include "tests/bench/workloads/table.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace gamekeeper::testing {
namespace {

std::string rounded(double figure) {
  return figure >= 100 ? fmt::format("{:.0f}", figure) : fmt::format("{:.3g}", figure);
}

std::string spreadText(const Figures& figures) {
  if (figures.empty()) return "-";
  if (figures.size() == 1) return rounded(figures[0]);
  const auto [least, most] = std::ranges::minmax(figures);
  return fmt::format("{} ({}-{})", rounded(median(figures)), rounded(least), rounded(most));
}

nlohmann::ordered_json spreadJson(const Figures& figures) {
  if (figures.empty()) return nullptr;
  return {{"median", median(figures)}, {"runs", figures}};
}

using Cells = std::array<std::string, 7>;

Cells cellsOf(const Row& row) {
  Cells cells{row.workload, row.measure, spreadText(row.ours), "-", spreadText(row.ratios()), "-"};
  if (!row.theirs.empty()) cells[3] = fmt::format("{} {}", row.rival, spreadText(row.theirs));
  if (row.target) cells[5] = fmt::format("{} {}", row.target->atLeast ? ">=" : "<=", row.target->value);
  if (const auto met = row.met()) cells[6] = *met ? "met" : "MISSED";
  if (std::ranges::any_of(row.notes, [](const std::string& note) { return note.contains("DOUBTFUL"); }))
    cells[6] += cells[6].empty() ? "doubtful" : ", doubtful";
  if (row.ours.empty()) cells[6] = "NOT MEASURED";
  return cells;
}

}  // namespace

double median(Figures figures) {
  std::ranges::sort(figures);
  return (figures.at((figures.size() - 1) / 2) + figures.at(figures.size() / 2)) / 2;
}

Figures Row::ratios() const {
  Figures ratios(std::min(ours.size(), theirs.size()));
  for (std::size_t run = 0; run < ratios.size(); ++run)
    ratios[run] = inverse ? theirs[run] / ours[run] : ours[run] / theirs[run];
  return ratios;
}

std::optional<bool> Row::met() const {
  if (!target || ours.empty()) return std::nullopt;
  const double figure = median(theirs.empty() ? ours : ratios());
  return target->atLeast ? figure >= target->value : figure <= target->value;
}

std::string tableText(const Rows& rows) {
  std::vector<Cells> lines{{"workload", "measure", "Gamekeeper", "against", "ratio", "target", ""}};
  std::ranges::transform(rows, std::back_inserter(lines), cellsOf);
  std::array<std::size_t, std::tuple_size_v<Cells>> widths{};
  for (const Cells& cells : lines) {
    for (std::size_t column = 0; column < cells.size(); ++column)
      widths[column] = std::max(widths[column], cells[column].size());
  }
  std::string text;
  for (const Cells& cells : lines) {
    for (std::size_t column = 0; column < cells.size(); ++column)
      text += fmt::format("{:<{}}  ", cells[column], widths[column]);
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  text += "\nFigures are medians, with the least and the most of the runs in brackets.\n";
  for (const Row& row : rows) {
    for (const std::string& note : row.notes) text += fmt::format("{}: {}\n", row.workload, note);
  }
  return text;
}

std::string tableJson(const Rows& rows) {
  auto list = nlohmann::ordered_json::array();
  for (const Row& row : rows) {
    auto& entry = list.emplace_back();
    entry["workload"] = row.workload;
    entry["measure"] = row.measure;
    entry["ours"] = spreadJson(row.ours);
    if (!row.theirs.empty()) {
      entry["rival"] = row.rival;
      entry["theirs"] = spreadJson(row.theirs);
      entry["ratio"] = spreadJson(row.ratios());
    }
    if (row.target) entry[row.target->atLeast ? "atLeast" : "atMost"] = row.target->value;
    if (const auto met = row.met()) entry["met"] = *met;
    entry["notes"] = row.notes;
  }
  return list.dump(2) + '\n';
}

}  // namespace gamekeeper::testing
