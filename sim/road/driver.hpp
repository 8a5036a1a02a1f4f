// A bot at the wheel. It sees where the cars are and how they move, and has the same pedals as a person.
#pragma once

#include <cstddef>
#include <optional>

#include "sim/core/difficulty.hpp"
#include "sim/road/lookout.hpp"

namespace gamekeeper {

struct Driver {
  struct Aim {
    Course course;
    double speed = 0;
  };

  /// From 0 to 1: where it stands among the drivers of its difficulty.
  double talent = 1;
  Lane lane = Lane::fastest;
  /// How far ahead it means to be on that lane's line.
  double mergeM = 0;
  /// What it saw when it last looked.
  Surroundings around;
  /// Each counts down: until it may think of another lane, until it gives up a pass, and until it may go back to the
  /// fastest line.
  double planSeconds = 0;
  double attackSeconds = 0;
  double laneSeconds = 0;

  /// What to do with car `index` for the next `seconds`, which are one step of the traffic.
  Pedals drive(const Traffic& traffic, std::size_t index, const RacingLines& lines, Difficulty difficulty,
               double seconds);
  /// What it would try to do at this moment, or none while it turns round. The lines outlive the result.
  std::optional<Aim> aim(const Traffic& traffic, std::size_t index, const RacingLines& lines,
                         Difficulty difficulty) const;

  void describe(auto& archive) { archive(talent, lane, mergeM, around, planSeconds, attackSeconds, laneSeconds); }
};

}  // namespace gamekeeper
