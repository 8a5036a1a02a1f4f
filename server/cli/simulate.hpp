// The `simulate` command.
#pragma once

#include <cstdint>
#include <string>

#include "sim/core/result.hpp"

namespace gamekeeper {

struct SimulateOptions {
  std::string game;
  std::uint64_t seed = 1;
  bool json = false;
};

/// Plays one match of bots only, at full speed, and prints how it ended.
Result<> simulate(const SimulateOptions& options);

}  // namespace gamekeeper
