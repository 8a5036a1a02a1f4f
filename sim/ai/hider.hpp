// A hider's next step: keep out of sight, keep a way out, and leave a lure for whoever gives chase.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/core/difficulty.hpp"
#include "sim/core/ids.hpp"
#include "sim/core/random.hpp"
#include "sim/grid/dead_ends.hpp"
#include "sim/grid/glimpse.hpp"
#include "sim/grid/route.hpp"

namespace gamekeeper {

/// What any hider can tell from the map. Build it once per grid; any number of threads may share it.
struct HidingGround {
  explicit HidingGround(const Grid& grid) : board(grid), walls(wallsOf(grid)), deadEnds(board) {}

  Board board;
  CellSet walls;
  DeadEnds deadEnds;
};

/// A seeker, as a hider sees it.
struct Threat {
  EntityId id;
  /// On the board.
  Cell cell;
  Direction facing = Direction::down;
  bool chasing = false;

  void describe(auto& archive) { archive(id, cell, facing, chasing); }
};

/// Start with a default one.
struct HiderMemory {
  struct Recalled {
    Threat threat;
    /// Decisions since it was seen.
    int age = 0;

    void describe(auto& archive) { archive(threat, age); }
  };

  /// The nearest few, nearest first.
  std::vector<Recalled> threats;
  /// The last step that it took.
  std::optional<Direction> going;
  /// How many of its last steps in a row each undid the one before.
  std::size_t reversals = 0;
  /// The cells that it has stepped from lately, oldest first.
  std::vector<Cell> trail;
  /// Where it is making for while nobody is near.
  std::optional<Cell> spot;
  /// The decisions that it will yet stand there.
  int rest = 0;
  /// Only saves time, so it is not saved.
  Route route;

  /// Allocates now what its first decisions otherwise would.
  void makeRoom();
  void describe(auto& archive) { archive(threats, going, reversals, trail, spot, rest); }
};

struct HiderSituation {
  /// On an open cell.
  Cell cell;
  Difficulty difficulty = Difficulty::normal;
  std::span<const Threat> visible;
  /// The seekers' speed over the hider's.
  double seekerPace = 1;
  bool lureReady = false;
};

struct HiderStep {
  /// None to stand still.
  std::optional<Direction> direction;
  /// Whether to leave a lure on this cell first.
  bool dropLure = false;
};

/// Decides one step and updates the memory. Call it once for each step's time, also while the hider stands still.
HiderStep hide(const HidingGround& ground, const HiderSituation& situation, HiderMemory& memory, Random& random);

}  // namespace gamekeeper
