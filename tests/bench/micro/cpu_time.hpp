// Times a piece of work in processor time, which other programs on the machine disturb far less than the clock's.
#pragma once

#include <ctime>

namespace gamekeeper::testing {

/// To the microsecond.
double cpuSecondsFor(auto job) {
  const std::clock_t began = std::clock();
  job();
  return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
}

}  // namespace gamekeeper::testing
