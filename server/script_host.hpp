// What the program supplies to a game's script.
#pragma once

#include <string>

#include "sim/script/terms.hpp"

namespace gamekeeper {

/// Its `print` goes to the log. A room's code is left out, since it is the key to a private room.
ScriptHost hostForScripts(std::string game);

}  // namespace gamekeeper
