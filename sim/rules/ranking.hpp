// Puts standings in order.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "sim/rules/rules.hpp"

namespace gamekeeper {

/// The lowest `merit(entity)` leads. Equals share a place, and are listed by id.
void rankBy(std::span<Standing> standings, auto merit) {
  const auto order = [&](const Standing& each) { return std::pair(merit(each.entity), each.entity); };
  if (!std::ranges::is_sorted(standings, {}, order)) std::ranges::sort(standings, {}, order);
  for (std::size_t index = 0; index < standings.size(); ++index) {
    const bool tied = index > 0 && merit(standings[index].entity) == merit(standings[index - 1].entity);
    standings[index].place = tied ? standings[index - 1].place : static_cast<int>(index) + 1;
  }
}

}  // namespace gamekeeper
