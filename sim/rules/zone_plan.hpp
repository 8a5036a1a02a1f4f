// A map's zones, as all the rooms of a game share them.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/content/document.hpp"
#include "sim/core/disc_tree.hpp"
#include "sim/core/facts.hpp"

namespace gamekeeper {

struct MapFile;
struct MapObject;

struct ZonePlan {
  ZonePlan() = default;
  /// The map outlives it.
  explicit ZonePlan(const MapFile& map);

  /// Reads a name or a class, and gives the indexes of the zones that have it, in order.
  std::vector<std::uint32_t> readZones(const Field& field) const;
  /// Adds `zones` to the `world` message, if there are any.
  void show(Facts& facts) const;

  std::vector<const MapObject*> zones;
  /// Each zone's id as text, as clients know it.
  std::vector<std::string> ids;
  /// Of the zones' bounds, in the same order.
  DiscTree tree;
};

/// An object's `name`, `class`, `shape`, middle, `points` and `props`.
void showObject(const MapObject& object, Facts& facts);

}  // namespace gamekeeper
