#include "server/load/capacity.hpp"

#include <algorithm>

namespace gamekeeper {

std::size_t findCapacity(const CapacitySearch& search, const std::function<Trial(std::size_t)>& attempt) {
  const auto scaled = [](std::size_t count, double factor) {
    return static_cast<std::size_t>(static_cast<double>(count) * factor);
  };
  // In units. The first that is past `most` counts as failed.
  const std::size_t beyond = search.most / search.unit + 1;
  std::size_t passed = 0;
  std::size_t failed = beyond;
  for (std::size_t next = search.first / search.unit; failed - passed > 1;) {
    next = std::clamp(next, passed + 1, failed - 1);
    const Trial trial = attempt(next * search.unit);
    if (trial == Trial::abandoned) break;
    (trial == Trial::passed ? passed : failed) = next;
    if (failed == beyond) {
      next = scaled(passed, search.stride);
    } else if (failed <= scaled(passed, 1 + search.precision)) {
      break;
    } else {
      next = passed == 0 ? scaled(failed, 1 / search.stride) : (passed + failed) / 2;
    }
  }
  return passed * search.unit;
}

}  // namespace gamekeeper
