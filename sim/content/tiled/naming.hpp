// Tells what an object is for from its class and its name.
#pragma once

#include <string>
#include <string_view>

#include "sim/content/map_file.hpp"

namespace gamekeeper::tiled {

/// As the members of MapObject.
struct Casting {
  Role role = Role::zone;
  std::string kind;
  bool rival = false;
};

/// The class decides, or else the name. Either may have the word for a role or a kind among others, as `Spawn Point`
/// and `frontDoor` do. But where an object has a class of some other meaning, or is part of the ground, its name must
/// say nothing else: an `event` named `Knock on door` is a zone. An object with neither goes by its layer's name.
Casting castAs(const MapObject& object, const MapOptions& options, bool inGroundLayer = false);

/// Whether a zone is where the players start, on a map that has no spawn: `start`, `player-start` or `Player`.
bool marksStart(const MapObject& object);

std::string inLowerCase(std::string_view text);

}  // namespace gamekeeper::tiled
