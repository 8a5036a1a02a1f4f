// Where a game's script came from.
#pragma once

#include <string>

namespace gamekeeper {

struct Game;

/// As it was given to `Files`. The game has a script.
const std::string& scriptPathOf(const Game& game);

}  // namespace gamekeeper
