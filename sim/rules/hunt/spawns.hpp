// Where each side starts.
#pragma once

#include <array>
#include <vector>

#include "sim/ai/hider.hpp"

namespace gamekeeper::hunt {

struct Spawns {
  /// At least one.
  std::vector<Cell> cells;
  /// Marks are taken in turn. Cells that we chose are drawn from at random.
  bool marked = false;
};

/// The hiders', then the seekers'. A side with no marks gets cells that the other side can walk to, but far from it.
/// The ground has an open cell.
std::array<Spawns, 2> chooseSpawns(const HidingGround& ground, std::vector<Cell> hiderMarks,
                                   std::vector<Cell> seekerMarks);

}  // namespace gamekeeper::hunt
