// A bot at the wheel. It sees where the cars are and how they move, and has the same pedals as a person.
#pragma once

#include <cstddef>

#include "sim/core/difficulty.hpp"
#include "sim/road/racing_line.hpp"
#include "sim/road/traffic.hpp"

namespace gamekeeper {

struct Driver {
  /// From 0 to 1: where it stands among the drivers of its difficulty.
  double talent = 1;
  /// The line that it is on, as in `RacingLines::at`.
  double lane = 0;
  /// The lane that it is making for, -1, 0 or 1, and for how much longer.
  double wantedLane = 0;
  double wantedSeconds = 0;

  /// What to do with car `index` for the next `seconds`, which are one step of the traffic.
  Pedals drive(const Traffic& traffic, std::size_t index, const RacingLines& lines, Difficulty difficulty,
               double seconds);

  void describe(auto& archive) { archive(talent, lane, wantedLane, wantedSeconds); }
};

}  // namespace gamekeeper
