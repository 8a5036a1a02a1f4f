// Groups of floor cells that a room can close.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sim/grid/cell.hpp"

namespace gamekeeper {

/// On one map, all doors together.
inline constexpr std::size_t mostDoorCells = 65'536;

/// Its cells are floor on the grid, so a door is simply open wherever nothing works it.
struct Door {
  std::vector<Cell> cells;
  bool startsOpen = false;

  friend bool operator==(const Door&, const Door&) = default;
};

struct DoorCell {
  Cell cell;
  bool open = false;
};

/// Joins cells that touch, also at a corner, into one door, which starts open if all of them are. The cells are given
/// row by row, and the doors come in the order of their first cells.
std::vector<Door> joinIntoDoors(std::span<const DoorCell> cells);

}  // namespace gamekeeper
