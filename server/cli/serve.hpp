// The `serve` command.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/log.hpp"
#include "server/net/doors.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

struct Additions;

struct ServeOptions {
  std::vector<std::string> paths;
  std::string host = "127.0.0.1";
  std::uint16_t port = 7350;
  /// 0 is one for each usable core.
  unsigned threads = 0;
  Doors doors;
  unsigned mostRooms = 20'000;
  std::string data = "gamekeeper-data";
  /// With none, the one that is kept in the data folder.
  std::string adminToken;
  std::string readToken;
  std::string jwtSecret;
  /// The PEM's text.
  std::string jwtPublicKey;
  std::string jwtAudience;
  std::string jwtIssuer;
  /// A URL, which may hold a password.
  std::string redis;
  /// Where clients reach this node.
  std::string publicUrl;
  /// The most that the recordings take on disk.
  unsigned recordingsMb = 1024;
  bool noIoUring = false;
  /// Whether running rooms take a changed script at once.
  bool dev = false;
  LogLevel logLevel = LogLevel::info;
  LogFormat logFormat = LogFormat::automatic;
};

/// Returns after SIGTERM or SIGINT.
Result<> serve(const ServeOptions& options, const Additions& additions);

}  // namespace gamekeeper
