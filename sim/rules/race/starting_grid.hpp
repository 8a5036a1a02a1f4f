// Where the cars stand before a race.
#pragma once

#include "sim/road/car.hpp"

namespace gamekeeper {

/// Two staggered columns behind the start line, or more and closer ones where the road is short. An open road with no
/// room behind its line has the grid over it.
class StartingGrid {
 public:
  struct Box {
    /// Past the start line, so usually negative.
    double distance = 0;
    double offset = 0;
  };

  StartingGrid(const Road& road, const CarSpec& car, int cars);

  /// Slot 0 is pole position.
  Box box(const Road& road, int slot) const;
  /// Whether the road ran out, so that this slot's box is an earlier slot's too.
  bool shared(int slot) const { return slot >= boxes_; }

 private:
  int columns_;
  int boxes_;
  /// From one slot to the next, along the road.
  double stagger_;
  double pole_;
  double carWidth_;
};

}  // namespace gamekeeper
