// When ticks are due.
#pragma once

#include <cstdint>

#include "server/net/clock.hpp"

namespace gamekeeper {

/// The most ticks that run in one go after a stall.
inline constexpr int mostTicksAtOnce = 5;

/// Tick n is due at `start + n / rate`, however long the work takes, so time never drifts.
class Metronome {
 public:
  Metronome(Time start, int ticksPerSecond) : start_(start), rate_(ticksPerSecond) {}

  Time nextDue() const { return dueAt(next_); }
  /// How many ticks to run now. Any beyond `mostTicksAtOnce` are dropped.
  int take(Time now);
  std::int64_t dropped() const { return dropped_; }

 private:
  Time dueAt(std::int64_t tick) const;

  Time start_;
  int rate_;
  std::int64_t next_ = 0;
  std::int64_t dropped_ = 0;
};

}  // namespace gamekeeper
