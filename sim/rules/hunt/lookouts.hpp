// Where one side's members are, and what they can see between them.
#pragma once

#include <cstdint>

#include "sim/core/ids.hpp"
#include "sim/grid/nearby.hpp"
#include "sim/grid/sight.hpp"

namespace gamekeeper::hunt {

struct Lookout {
  Cell cell;
  Direction facing = Direction::down;
  /// Its place among the side's rows.
  std::uint32_t row = 0;
  /// In cells, with the modes' effects.
  double range = 0;
};

/// A snapshot, taken again whenever anybody may have moved.
class Lookouts {
 public:
  Lookouts(const Grid& grid, Sight sight) : grid_(grid), cone_(sight) {}

  void reset(std::size_t expected) {
    members_.reset(expected);
    longestRange_ = 0;
  }
  void add(const Lookout& lookout) {
    members_.add(lookout);
    longestRange_ = std::max(longestRange_, static_cast<int>(lookout.range));
  }

  const Nearby<Lookout>& members() const { return members_; }
  bool sees(const Lookout& lookout, Cell cell) const {
    return canSee(grid_, cone_.reaching(lookout.range), lookout.cell, centreOf(offsetOf(lookout.facing)), cell);
  }
  bool anySees(Cell cell) const {
    return members_.any(cell, longestRange_, [&](const Lookout& lookout) { return sees(lookout, cell); });
  }

 private:
  const Grid& grid_;
  Cone cone_;
  Nearby<Lookout> members_;
  int longestRange_ = 0;
};

}  // namespace gamekeeper::hunt
