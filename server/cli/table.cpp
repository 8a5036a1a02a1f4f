#include "server/cli/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

using Fact = Facts::Fact;

std::vector<const Fact*> membersOf(std::span<const Fact> facts) {
  std::vector<const Fact*> members;
  for (std::size_t index = 0; index < facts.size(); index += facts[index].span()) members.push_back(&facts[index]);
  return members;
}

std::vector<const Fact*> membersOf(const Fact& fact) { return membersOf(std::span(&fact, fact.span()).subspan(1)); }

std::string cellOf(const Facts& facts, const Fact& fact) {
  if (fact.type == Facts::Type::flag) return fact.value != 0 ? "yes" : "no";
  std::string key;
  appendKey(key, fact.key);
  std::string member;
  appendFact(member, facts, fact);
  const std::size_t quotes = member[key.size()] == '"' ? 1 : 0;
  return member.substr(key.size() + quotes, member.size() - key.size() - 2 * quotes - 1);
}

std::string tableOf(const Facts& facts, const Fact& list) {
  std::vector<std::vector<std::string>> columns;
  const auto rows = membersOf(list);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const Fact* fact : membersOf(*rows[row])) {
      auto column =
          std::ranges::find(columns, fact->key.text(), [](const auto& cells) -> std::string_view { return cells[0]; });
      if (column == columns.end()) {
        column = columns.emplace(column, rows.size() + 1, "-");
        column->front() = fact->key.text();
      }
      (*column)[row + 1] = cellOf(facts, *fact);
    }
  }
  std::vector<std::string> lines(rows.size() + 1);
  for (const auto& column : columns) {
    const std::size_t width = std::ranges::max(column, {}, &std::string::size).size();
    for (std::size_t line = 0; line < lines.size(); ++line) lines[line] += fmt::format("  {:>{}}", column[line], width);
  }
  std::string table;
  for (const std::string& line : lines) table += line + '\n';
  return table;
}

}  // namespace

std::string toText(const Facts& facts) {
  std::string text;
  for (const Fact* fact : membersOf(facts.all())) {
    const bool isTable = fact->type == Facts::Type::list && fact->span() > 1 && fact[1].type == Facts::Type::object;
    text += isTable ? fmt::format("{}:\n{}", fact->key.text(), tableOf(facts, *fact))
                    : fmt::format("{}: {}\n", fact->key.text(), cellOf(facts, *fact));
  }
  return text;
}

}  // namespace gamekeeper
