#include "sim/content/map_file.hpp"

#include <algorithm>
#include <utility>

#include "sim/content/file_sort.hpp"
#include "sim/content/tiled/roles.hpp"
#include "sim/content/tiled/walls.hpp"

namespace gamekeeper {
namespace {

Result<MapFile> readTiled(std::string_view text, const std::string& path, const Files& files,
                          const MapOptions& options) {
  const auto source = tiled::readMap(text, path, files);
  if (!source) return std::unexpected(source.error());
  MapFile map;
  map.path = path;
  map.art = source->art;
  const auto painted = tiled::layWalls(*source, options, map);
  const auto placed = painted ? tiled::placeObjects(*source, options, *painted, map) : std::unexpected(painted.error());
  if (!placed) return failure("bad_file", "{}: {}", path, placed.error().message);
  return map;
}

}  // namespace

std::optional<std::string> MapFile::missingWalls() const {
  if (!art || std::ranges::any_of(layers, [](const LayerReport& layer) { return layer.walls > 0; })) return {};
  constexpr std::size_t mostListed = 50;
  std::string listed;
  for (const LayerReport& layer : std::span(layers).first(std::min(layers.size(), mostListed))) {
    listed += fmt::format("{}{} ({} {})", listed.empty() ? "" : ", ", quote(layer.name), layer.count,
                          layer.holdsObjects ? "objects" : "tiles");
  }
  return fmt::format(
      R"(no walls were found. {}{}. Put "walls" in a layer's name, or name the layers in the game file with )"
      R"("wallLayers": ["NAME"]. For a map that has no walls, use "wallLayers": [])",
      layers.empty() ? "It has no tile or object layers" : "Its layers are " + listed,
      layers.size() > mostListed ? " and more" : "");
}

Result<MapFile> readMapFile(std::string_view text, const std::string& path, const Files& files,
                            const MapOptions& options) {
  const char first = firstLetterOf(text);
  if (first == '<' || first == '{' || hasExtension(path, words(".tmx", ".tmj", ".json")))
    return readTiled(text, path, files, options);
  auto drawn = readTextMap(text, path, options.markLetters);
  if (!drawn) return std::unexpected(drawn.error());
  return MapFile{std::move(*drawn), path};
}

}  // namespace gamekeeper
