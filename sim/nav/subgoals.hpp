// The few cells that shortest paths need to pass through, and the links between them.
//
// This is the simple subgoal graph of Uras, Koenig and Hernandez (2013). A subgoal stands at each outer corner of a
// wall, and two are linked if nothing, not even another subgoal, lies on any shortest way between them. Doors count as
// walls for that. Both ends of each step that needs a door open are subgoals as well.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/grid/door.hpp"
#include "sim/grid/grid.hpp"
#include "sim/nav/path.hpp"

namespace gamekeeper::routing {

/// A subgoal's number.
using Node = std::uint32_t;
inline constexpr Node noNode = ~Node{0};

class Subgoals {
 public:
  enum class Tile : std::uint8_t { barred, door, floor, subgoal };

  /// `closed` has wall for the doors' cells.
  Subgoals(const Grid& closed, std::span<const Door> doors);

  /// They are numbered row by row.
  std::size_t size() const { return cells_.size(); }
  Cell cellOf(Node node) const { return cells_[node]; }
  /// For a cell on the grid. `noNode` unless it is a subgoal, which every door cell is.
  Node nodeAt(Cell cell) const {
    const int index = indexOf(cell);
    return tile(index) == Tile::subgoal || tile(index) == Tile::door ? nodeAt(index) : noNode;
  }
  /// For a cell on the grid or next to it.
  Tile tileAt(Cell cell) const { return tile(indexOf(cell)); }

  /// Whether the steps from one cell toward another pass no wall and no door.
  bool stepsAreClear(Cell from, Cell to) const;

  /// Calls `visit(node)` for each subgoal that a cell is linked to. Returns how many cells it looked along.
  int eachLink(Cell from, auto visit) const {
    const int origin = indexOf(from);
    if (!isFloor(origin)) return 0;
    std::array<int, 4> clear{};
    for (const Direction direction : allDirections) {
      const Run run = runFrom(origin, direction);
      clear[std::to_underlying(direction)] = run.clear;
      if (run.endsAtSubgoal) visit(nodeAt(origin + (run.clear + 1) * strideOf(direction)));
    }
    int looks = 4;
    for (const Direction across : {Direction::left, Direction::right}) {
      for (const Direction down : {Direction::up, Direction::down}) {
        looks +=
            sweep(origin, {across, clear[std::to_underlying(across)]}, {down, clear[std::to_underlying(down)]}, visit);
      }
    }
    return looks;
  }

  /// Calls `visit(to, doorCell)` for each step from a cell that is legal only while the door at `doorCell` is open.
  void eachDoorStep(Cell from, auto visit) const {
    if (!hasDoors_) return;
    for (const Cell step : kingSteps) {
      if (const auto doorCell = doorNeededBy(from, step)) visit(from + step, *doorCell);
    }
  }

 private:
  /// What lies straight ahead of a cell: so many cells of plain floor, and then something else.
  struct Run {
    int clear = 0;
    bool endsAtSubgoal = false;
  };
  /// One side of a diagonal sweep, and how far out it still has to look.
  struct Wing {
    Direction direction{};
    int reach = 0;
  };
  /// Which of 64 cells are subgoals, and how many came before.
  struct Block {
    std::uint64_t bits = 0;
    Node before = 0;
  };

  /// A stored run is twice `clear`, plus 1 if it ends at a subgoal. This one says to look again that much further on.
  static constexpr int longestRun = 127;
  static constexpr std::uint8_t runGoesOn = 2 * longestRun;

  int indexOf(Cell cell) const { return (cell.row + 1) * stride_ + cell.column + 1; }
  int strideOf(Direction direction) const { return offsetOf(direction).row * stride_ + offsetOf(direction).column; }
  Tile tile(int index) const { return tiles_[static_cast<std::size_t>(index)]; }
  bool isFloor(int index) const { return tile(index) >= Tile::floor; }
  bool canStep(int index, int across, int down) const {
    return isFloor(index + across) && isFloor(index + down) && isFloor(index + across + down);
  }

  Node nodeAt(int index) const {
    const Block& block = blocks_[static_cast<std::size_t>(index) / 64];
    return block.before + static_cast<Node>(std::popcount(block.bits & ((std::uint64_t{1} << (index & 63)) - 1)));
  }

  Run runFrom(int index, Direction direction) const {
    for (int passed = 0;; passed += longestRun, index += longestRun * strideOf(direction)) {
      const std::uint8_t run = runs_[static_cast<std::size_t>(index)][std::to_underlying(direction)];
      if (run != runGoesOn) return {passed + run / 2, run % 2 == 1};
    }
  }

  /// Walks a diagonal and looks out to both sides. Whatever one look meets hides all that is further out from the rest.
  int sweep(int index, Wing across, Wing down, auto& visit) const {
    const auto look = [&](Wing& wing) {
      const Run run = runFrom(index, wing.direction);
      if (run.clear >= wing.reach) return;
      if (run.endsAtSubgoal) visit(nodeAt(index + (run.clear + 1) * strideOf(wing.direction)));
      wing.reach = run.clear;
    };
    const int acrossStride = strideOf(across.direction);
    const int downStride = strideOf(down.direction);
    int looks = 0;
    for (; canStep(index, acrossStride, downStride); ++looks) {
      index += acrossStride + downStride;
      if (tile(index) == Tile::subgoal) {
        visit(nodeAt(index));
        break;
      }
      look(across);
      look(down);
    }
    return looks;
  }

  std::optional<Cell> doorNeededBy(Cell from, Cell step) const;
  void markCorners(const Grid& closed);
  void markDoorSteps(std::span<const Door> doors);
  void number();
  void measureRuns();

  /// The tables have a border of wall, one cell wide.
  int stride_;
  bool hasDoors_;
  std::vector<Tile> tiles_;
  std::vector<std::array<std::uint8_t, 4>> runs_;
  std::vector<Block> blocks_;
  std::vector<Cell> cells_;
};

}  // namespace gamekeeper::routing
