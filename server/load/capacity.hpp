// Searches for the most clients that a server keeps up with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace gamekeeper {

struct CapacitySearch {
  std::size_t first = 1;
  std::size_t most = 1;
  /// Every count that is tried is a multiple of this, such as a room's seats, and so are `first` and `most`.
  std::size_t unit = 1;
  /// The factor between trials until one passes and one fails.
  double stride = 2;
  /// It ends when the least that failed is within this share of the most that passed.
  double precision = 0.05;
};

enum class Trial : std::uint8_t { passed, failed, abandoned };

/// Gives the largest count that passed, or 0.
std::size_t findCapacity(const CapacitySearch& search, const std::function<Trial(std::size_t)>& attempt);

}  // namespace gamekeeper
