// Lets a map's objects stand among a game file's `pickups` and `npcs`.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "sim/content/document.hpp"

namespace gamekeeper {

struct MapFile;
enum class Role : std::uint8_t;

/// The `kind` of each item of a list, without reading the items.
std::vector<std::string> kindsIn(const Field& list);

/// An object becomes an item like those that people write: the game file's first of its kind, if there is one, with
/// the object's place and properties. So one reader serves both.
class MapEntries {
 public:
  /// The items of `list`, apart from those with no `at` whose kind the map places, and then one for each object with
  /// that role. They last as long as this does. `map` may be null, and `gamePath` is for messages.
  std::vector<Field> itemsOf(const Field& list, std::size_t most, Role role, const MapFile* map,
                             const std::string& gamePath);
  /// As Document's, for the items that were made.
  void refuseUnknownKeys();

 private:
  std::deque<Document> made_;
};

}  // namespace gamekeeper
