// One room's view of a map: which doors are open, and so where a body can go.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/nav/nav_map.hpp"

namespace gamekeeper {

class Archive;

/// It is small, and belongs to one thread. The map must outlive it.
class Ground {
 public:
  /// With the doors as the map draws them.
  explicit Ground(const NavMap& map);

  const NavMap& map() const { return *map_; }

  bool doorIsOpen(DoorId door) const { return open_[door] != 0; }
  void setDoor(DoorId door, bool open);
  /// Puts every door back as the map draws it.
  void resetDoors();
  /// Grows whenever a door opens or closes.
  std::uint32_t doorChanges() const { return doorChanges_; }

  /// Whether it can be walked on now. Nothing off the map can.
  bool isOpen(Cell cell) const {
    const routing::Subgoals::Tile tile = map_->tileAt(cell);
    return tile == routing::Subgoals::Tile::door ? doorIsOpen(*map_->doorAt(cell))
                                                 : tile != routing::Subgoals::Tile::barred;
  }
  /// Whether it is closed in on two opposite sides, as in a passage one cell wide.
  bool isNarrow(Cell cell) const {
    const auto between = [&](Cell side) { return !isOpen(cell + side) && !isOpen(cell - side); };
    return between({1, 0}) || between({0, 1});
  }
  /// Walls and closed doors do.
  bool blocksSight(Cell cell) const;
  bool lineOfSight(Cell from, Cell to) const;

  /// Whether there is a path. It does not search.
  bool connected(Cell from, Cell to) const;
  /// Finds a shortest 8-way path that cuts no corner, reusing the memory of `path`. If there is none it returns false
  /// at once, and leaves no waypoints.
  bool findPath(Cell from, Cell to, Path& path) const;

  void describe(Archive& archive);

 private:
  const NavMap* map_;
  std::vector<std::uint8_t> open_;
  std::uint32_t doorChanges_ = 0;
  /// Worked out when first needed after a door changes, and empty until then.
  mutable std::vector<Doorways::Place> groups_;
};

}  // namespace gamekeeper
