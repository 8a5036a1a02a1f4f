// What the server counts and times, and its text for Prometheus. Any thread may call any of these.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace gamekeeper {

/// A new one needs a row in the table in metrics.cpp, and in docs/metrics.md.
enum class Counter : std::uint8_t {
  ticks,
  droppedTicks,
  bytesSent,
  bytesReceived,
  framesSent,
  messagesReceived,
  connectionsOpened,
  connectionsClosed,
  httpRequests,
  checkpoints,
  checkpointBytes,
  storeFailures,
  resultsSaved,
  roomsRestored,
};

enum class Timing : std::uint8_t { tick, lateness, script, commit };

/// Each thread adds to numbers of its own, so these two take no lock after a thread's first call.
void count(Counter counter, std::uint64_t amount = 1);
void observe(Timing timing, std::chrono::nanoseconds time);

/// Over all threads, including those that have ended.
std::uint64_t totalOf(Counter counter);
double secondsOf(Timing timing);

inline constexpr std::size_t mostRefusalCodes = 100;
/// A code that is not a short word in snake case, or is one too many, counts as `other`.
void countRefusal(std::string_view code);

/// How things stand at a scrape.
struct Gauges {
  std::int64_t rooms = 0;
  std::int64_t players = 0;
  std::int64_t connectedPlayers = 0;
  std::int64_t spectators = 0;
  std::int64_t waitingResults = 0;
  double checkpointAgeSeconds = 0;
  bool storeWell = true;
};

inline constexpr std::string_view metricsContentType = "text/plain; version=0.0.4; charset=utf-8";
std::string renderMetrics(const Gauges& gauges);

}  // namespace gamekeeper
