// How much of its time a shard spends on ticks.
#pragma once

#include <atomic>

#include "server/net/clock.hpp"

namespace gamekeeper {

/// A shard that is busy for more of its time than this takes no new rooms.
inline constexpr double mostStrain = 0.85;

/// It goes by the clock and not by processor time, so a neighbour that takes the core, or a quota, counts too.
class Strain {
 public:
  /// For the shard's thread.
  void noteWork(Time began, Time ended) {
    constexpr std::chrono::milliseconds window{500};
    busy_ += ended - began;
    if (ended - windowBegan_ < window) return;
    // Half of the old figure stays, so that one stall refuses nobody.
    share_ = (share_ + std::chrono::duration<double>(busy_) / (ended - windowBegan_)) / 2;
    windowBegan_ = ended;
    busy_ = {};
  }
  /// For when there is no work left to measure.
  void relax() { share_ = 0; }

  /// For any thread.
  bool tooHigh() const { return share_ > mostStrain; }

 private:
  Time windowBegan_;
  Clock::duration busy_{};
  std::atomic<double> share_ = 0;
};

}  // namespace gamekeeper
