// A grid made ready for finding paths.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/nav/hierarchy.hpp"

namespace gamekeeper {

/// It never changes, so build one for each map and share it between rooms and threads. routing::Search it through a
/// Ground.
class NavMap {
 public:
  /// Paths are optimal either way, but the two may choose differently between equally short ones.
  enum class Preparation : std::uint8_t {
    /// A few passes over the cells, for a few searches.
    light,
    full
  };

  /// The doors are as `joinIntoDoors` gives them: on the grid, and with no two touching.
  explicit NavMap(Grid grid, std::vector<Door> doors = {}, Preparation preparation = Preparation::full,
                  Walkability rule = {});

  const Grid& grid() const { return grid_; }
  std::span<const Door> doors() const { return doors_; }
  std::optional<DoorId> doorAt(Cell cell) const {
    return tileAt(cell) == routing::Subgoals::Tile::door ? doorways_.doorAt(cell) : std::nullopt;
  }

 private:
  friend class Ground;

  NavMap(const Grid& closed, Grid&& grid, std::vector<Door>&& doors, Preparation preparation);

  routing::Subgoals::Tile tileAt(Cell cell) const {
    return grid_.contains(cell) ? subgoals_.tileAt(cell) : routing::Subgoals::Tile::barred;
  }
  /// For two cells that are connected while those doors are open.
  void findPath(Cell from, Cell to, OpenDoors open, Path& path) const;
  void searchSubgoals(routing::Search& search, OpenDoors open, std::vector<Cell>& waypoints) const;

  Grid grid_;
  std::vector<Door> doors_;
  Doorways doorways_;
  routing::Subgoals subgoals_;
  std::optional<routing::Hierarchy> hierarchy_;
};

}  // namespace gamekeeper
