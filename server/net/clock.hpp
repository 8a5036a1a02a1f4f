// The server's time. Code that depends on it takes the time as a parameter, so that tests can supply their own.
#pragma once

#include <chrono>

namespace gamekeeper {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;

}  // namespace gamekeeper
