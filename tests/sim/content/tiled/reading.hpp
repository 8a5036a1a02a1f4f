// Reads maps from memory, and shows what came of them.
#pragma once

#include "sim/content/map_file.hpp"
#include "tests/sim/content/tiled/tiled_files.hpp"
#include "tests/support/games.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Rows = std::vector<std::string>;
using Beside = std::map<std::string, std::string>;

/// Throws if it is refused.
inline MapFile mapFrom(const std::string& text, const MapOptions& options = {}, const Beside& beside = {}) {
  auto map = readMapFile(text, "m.tmx", filesInMemory(beside), options);
  if (!map) throw std::runtime_error(map.error().message);
  return std::move(*map);
}

inline std::string mapRefusal(const std::string& text, const MapOptions& options = {}, const Beside& beside = {}) {
  const auto map = readMapFile(text, "m.tmx", filesInMemory(beside), options);
  return map ? "loaded" : map.error().message;
}

inline Rows wallsOf(const std::string& text, const MapOptions& options = {}, const Beside& beside = {}) {
  return rowsOf(mapFrom(text, options, beside).grid);
}

}  // namespace gamekeeper::testing
