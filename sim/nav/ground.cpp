#include "sim/nav/ground.hpp"

#include "sim/core/archive.hpp"
#include "sim/grid/sight.hpp"

namespace gamekeeper {

Ground::Ground(const NavMap& map) : map_(&map), open_(map.doors().size()) { resetDoors(); }

void Ground::setDoor(DoorId door, bool open) {
  if (doorIsOpen(door) == open) return;
  open_[door] = open ? 1 : 0;
  ++doorChanges_;
  groups_.clear();
}

void Ground::resetDoors() {
  for (DoorId door = 0; door < open_.size(); ++door) setDoor(door, map_->doors()[door].startsOpen);
}

bool Ground::blocksSight(Cell cell) const {
  const auto door = map_->doorAt(cell);
  return door ? !doorIsOpen(*door) : map_->grid().at(cell) == Terrain::wall;
}

bool Ground::lineOfSight(Cell from, Cell to) const {
  return lineIsClear(from, to, [&](Cell cell) { return blocksSight(cell); });
}

bool Ground::connected(Cell from, Cell to) const {
  const Doorways& doorways = map_->doorways_;
  if (doorways.inOneZone(from, to)) return true;
  if (!isOpen(from) || !isOpen(to)) return false;
  const auto start = doorways.placeOf(from);
  const auto goal = doorways.placeOf(to);
  if (!start || !goal) return false;
  if (groups_.empty()) doorways.group(open_, groups_);
  return groups_[*start] == groups_[*goal];
}

bool Ground::findPath(Cell from, Cell to, Path& path) const {
  path.waypoints.clear();
  path.cost = path.work = 0;
  if (!connected(from, to)) return false;
  map_->findPath(from, to, open_, path);
  return true;
}

void Ground::describe(Archive& archive) {
  archive(open_, doorChanges_);
  if (!archive.restoring()) return;
  archive.require(open_.size() == map_->doors().size());
  open_.resize(map_->doors().size());
  groups_.clear();
}

}  // namespace gamekeeper
