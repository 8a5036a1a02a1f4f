// Where a map's doors are, and which parts of the map they join.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sim/grid/door.hpp"
#include "sim/grid/regions.hpp"

namespace gamekeeper {

/// An index into a map's doors.
using DoorId = std::uint32_t;
/// For each door, 1 while it is open and 0 while it is closed.
using OpenDoors = std::span<const std::uint8_t>;

/// A zone is a region of the map with every door closed. Each door cell, and each zone beside one, is a place.
class Doorways {
 public:
  using Place = std::uint32_t;

  /// `closed` has wall for the doors' cells.
  Doorways(const Grid& closed, std::span<const Door> doors);

  std::size_t doorCount() const { return doorCount_; }
  std::optional<DoorId> doorAt(Cell cell) const;
  bool inOneZone(Cell a, Cell b) const { return zones_.connected(a, b); }
  std::optional<Place> placeOf(Cell cell) const;
  /// Gives each place a number, which is the same for those that the open doors join.
  void group(OpenDoors open, std::vector<Place>& groups) const;

 private:
  struct Sill {
    Cell cell;
    DoorId door = 0;
  };
  struct Link {
    Place from = 0;
    Place to = 0;
    DoorId door = 0;
  };

  std::optional<Place> sillAt(Cell cell) const;

  std::size_t doorCount_;
  Regions zones_;
  /// The doors' cells, row by row. They are the first places.
  std::vector<Sill> sills_;
  /// In rising order. They are the other places.
  std::vector<Regions::Id> zonesAtDoors_;
  std::vector<Link> links_;
};

}  // namespace gamekeeper
