// Shows on standard error how far a long job has come.
#pragma once

#include <cstdint>

#include "server/net/clock.hpp"

namespace gamekeeper {

/// On a terminal it redraws one line. Anywhere else it writes a line every few seconds.
class ProgressBar {
 public:
  explicit ProgressBar(std::uint64_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::uint64_t done);

 private:
  std::uint64_t total_;
  bool onTerminal_;
  Time began_ = Clock::now();
  Time lastShown_ = began_;
};

}  // namespace gamekeeper
