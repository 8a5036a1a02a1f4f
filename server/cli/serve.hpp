// The `serve` command.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/log.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

struct Additions;

struct ServeOptions {
  std::vector<std::string> paths;
  std::string host = "127.0.0.1";
  std::uint16_t port = 7350;
  /// 0 is one for each usable core.
  unsigned threads = 0;
  /// WebSockets from one address; 0 is any number.
  unsigned mostPerAddress = 0;
  /// The most that the recordings take on disk.
  unsigned recordingsMb = 1024;
  /// Whether running rooms take a changed script at once.
  bool dev = false;
  LogLevel logLevel = LogLevel::info;
  LogFormat logFormat = LogFormat::automatic;
};

/// Returns after SIGTERM or SIGINT.
Result<> serve(const ServeOptions& options, const Additions& additions);

}  // namespace gamekeeper
