// The `simulate` command.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/core/difficulty.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

struct Additions;

struct SimulateOptions {
  std::string game;
  std::uint64_t seed = 1;
  /// With a count, it reports on them all together.
  std::uint64_t matches = 0;
  /// 0 is one for each usable core.
  unsigned threads = 0;
  /// For every bot, in place of the game file's.
  std::optional<Difficulty> difficulty;
  /// Whether each match passes the bots' difficulties one starting place along.
  bool rotate = false;
  std::string svg;
  bool json = false;
};

/// Plays matches of bots only, at full speed, and prints how they ended.
Result<> simulate(const SimulateOptions& options, const Additions& additions);

}  // namespace gamekeeper
