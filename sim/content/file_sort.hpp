// Tells a game file from a map and from a track.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/core/names.hpp"

namespace gamekeeper {

/// In any letter case. Each is given with its dot.
bool hasExtension(const std::string& path, Names extensions);

enum class FileSort : std::uint8_t { game, map, track };

/// All three may be `.json`. JSON that is broken, or is none of them, counts as a game. Tilesets count as maps.
FileSort sortOf(std::string_view text, const std::string& path);

}  // namespace gamekeeper
