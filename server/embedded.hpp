// Files built into the binary, so that it runs from any folder. cmake/embed.cmake writes the definition.
#pragma once

#include <map>
#include <string>

namespace gamekeeper {

/// Bytes by path under `server/`, such as `games/hunt/game.json`.
std::map<std::string, std::string> embeddedFiles();

}  // namespace gamekeeper
