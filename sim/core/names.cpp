#include "sim/core/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace gamekeeper {
namespace {

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

/// Edits from one word to the other, counting a swap of neighbours as one and ignoring case.
std::size_t editDistance(std::string_view from, std::string_view to) {
  const std::size_t stride = to.size() + 1;
  std::vector<std::size_t> table((from.size() + 1) * stride);
  const auto cost = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * stride + j]; };
  const auto same = [&](std::size_t i, std::size_t j) { return lower(from[i - 1]) == lower(to[j - 1]); };
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      if (i == 0 || j == 0) {
        cost(i, j) = i + j;
        continue;
      }
      cost(i, j) = std::min({cost(i - 1, j) + 1, cost(i, j - 1) + 1, cost(i - 1, j - 1) + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) cost(i, j) = std::min(cost(i, j), cost(i - 2, j - 2) + 1);
    }
  }
  return table.back();
}

}  // namespace

std::optional<std::size_t> findName(Names names, std::string_view word) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (std::ranges::equal(names[index], word, {}, lower, lower)) return index;
  }
  return std::nullopt;
}

std::optional<std::string_view> nearestName(Names names, std::string_view word) {
  std::optional<std::string_view> nearest;
  std::size_t least = std::clamp<std::size_t>((word.size() + 1) / 3, 1, 3) + 1;
  for (const std::string_view name : names) {
    if (word.size() >= name.size() + least) continue;
    if (const std::size_t distance = editDistance(word, name); distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest;
}

std::string suggestName(Names names, std::string_view word) {
  if (const auto nearest = nearestName(names, word)) return fmt::format("did you mean {}?", quote(*nearest));
  if (names.empty()) return "there are none";
  if (names.size() == 1) return fmt::format("use {}", names.front());
  constexpr std::size_t mostListed = 40;
  const Names listed = names.first(std::min(names.size() - 1, mostListed));
  return fmt::format("use {} or {}", fmt::join(listed, ", "), names.size() - 1 > mostListed ? "another" : names.back());
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 64;
  if (text.size() <= longest) return fmt::format("{:?}", text);
  return fmt::format("{:?}...", text.substr(0, longest));
}

}  // namespace gamekeeper
