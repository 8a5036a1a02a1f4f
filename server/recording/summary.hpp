// What happened in a recording, found with no simulation.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "server/recording/playback.hpp"
#include "sim/core/facts.hpp"

namespace gamekeeper {

struct RecordingSummary {
  RecordingHeader header;
  Tick firstTick = 0;
  Tick lastTick = 0;
  bool cutShort = false;
  std::int64_t events = 0;
  /// The names of all who had a seat, by their ids.
  std::map<std::uint32_t, std::string> players;
  /// As the protocol has them. Null if the round did not finish.
  nlohmann::json results;

  /// Reads the whole file.
  static Result<RecordingSummary> of(std::string_view file);
  /// The facts last as long as this does.
  void show(Facts& facts) const;
};

}  // namespace gamekeeper
