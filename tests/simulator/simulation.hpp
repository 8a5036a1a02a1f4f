// One seeded life of a real Room and a real store, on a clock of its own, with all that can befall them.
#pragma once

#include <cstdint>

#include "server/catalogue.hpp"

namespace gamekeeper::testing {

/// How often the seeds have reached what is hard to reach.
struct Coverage {
  std::int64_t ticks = 0;
  std::int64_t resumes = 0;
  std::int64_t crashes = 0;
  std::int64_t handovers = 0;
  std::int64_t results = 0;
  std::int64_t statesCompared = 0;
};

/// Throws at the first broken invariant.
void simulateRoom(const HostedGamePtr& game, std::uint64_t seed, Coverage& coverage);

}  // namespace gamekeeper::testing
