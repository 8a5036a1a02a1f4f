// What a swarm's clients saw over a stretch of time.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/clock.hpp"

namespace gamekeeper {

/// Lengths of time, counted in tenths of a millisecond up to five seconds.
class Delays {
 public:
  void add(Clock::duration delay);
  bool empty() const { return count_ == 0; }
  /// In milliseconds: the time that this share of them did not exceed. With none it is 0.
  double percentile(double share) const;

 private:
  std::vector<std::uint32_t> buckets_ = std::vector<std::uint32_t>(50'000);
  std::uint64_t count_ = 0;
  Clock::duration longest_{};
};

/// Counts by code, each with its first message. Both come from the server, so they are cut short and made printable.
class Troubles {
 public:
  static constexpr std::size_t mostCodes = 100;

  struct Trouble {
    std::uint64_t times = 0;
    std::string message;
  };

  void add(std::string_view code, std::string_view message);
  const std::map<std::string, Trouble>& byCode() const { return byCode_; }
  std::uint64_t total() const;

 private:
  std::map<std::string, Trouble> byCode_;
};

struct Readings {
  double seconds = 0;
  /// The clients keep leaving, and get no frames while they are away.
  bool churning = false;
  std::size_t wanted = 0;
  /// Those who are in a room at the end.
  std::size_t seated = 0;
  /// Those whose own entity moved.
  std::size_t moved = 0;
  std::uint64_t joins = 0;
  std::uint64_t frames = 0;
  /// Ticks that the server ran but had no need to send. In frame rates and gaps they count as frames.
  std::uint64_t quietTicks = 0;
  std::uint64_t frameBytes = 0;
  /// Of messages, without their WebSocket headers.
  std::uint64_t bytesReceived = 0;
  std::uint64_t bytesSent = 0;
  std::uint64_t errors = 0;
  /// Of the worst-served client.
  double worstFrameRate = 0;
  Delays gaps;
  Delays acks;
  /// The generator's own processor time, and the time for which it kept its clients waiting.
  double busySeconds = 0;
  double stalledSeconds = 0;

  double perSecond(std::uint64_t amount) const { return seconds > 0 ? static_cast<double>(amount) / seconds : 0; }
  double meanFrameRate() const { return wanted > 0 ? perSecond(frames + quietTicks) / static_cast<double>(wanted) : 0; }
  double bytesPerFrame() const {
    return frames > 0 ? static_cast<double>(frameBytes) / static_cast<double>(frames) : 0;
  }
  /// Every client got 95% of the ticks, or if churning met no error, and 99% of the gaps were shorter than two ticks.
  bool keptUp(double tickRate) const;
  /// The generator was short of processor time, so bad figures may be its fault.
  bool generatorStrained() const { return busySeconds > 0.9 * seconds || stalledSeconds > 0.02 * seconds; }
};

}  // namespace gamekeeper
