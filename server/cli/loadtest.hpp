// `gamekeeper loadtest`: plays against a running server with many simulated players, and reports how it served them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/result.hpp"

namespace gamekeeper {

struct LoadtestOptions {
  std::string url;
  std::string game = "race";
  std::string watch;
  unsigned players = 100;
  /// With none, the ramp suits the number of players.
  std::optional<unsigned> rampSeconds;
  unsigned warmupSeconds = 5;
  unsigned durationSeconds = 20;
  unsigned inputsPerSecond = 20;
  /// With 0 the players stay to the end.
  unsigned staySeconds = 0;
  bool capacity = false;
  unsigned mostPlayers = 20'000;
  std::vector<std::string> tokens;
  std::string tokenFile;
  std::vector<std::string> topics;
  bool compact = false;
  bool json = false;
};

/// It fails, after its report, if the server did not keep up.
Result<> loadtest(const LoadtestOptions& options);

}  // namespace gamekeeper
