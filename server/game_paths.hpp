// Finds the game files that a path or a bundled game's name means.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/core/result.hpp"

namespace gamekeeper {

/// A folder with a game.json is one game. Any other holds game files, and folders with a game.json.
Result<std::vector<std::string>> gameFilesAt(const std::string& path);

/// The path among the embedded files of each bundled game, by its name.
std::map<std::string, std::string> bundledGames();

}  // namespace gamekeeper
