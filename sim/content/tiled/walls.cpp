#include "sim/content/tiled/walls.hpp"

#include <algorithm>
#include <set>

#include "sim/content/tiled/naming.hpp"

namespace gamekeeper::tiled {
namespace {

using List = std::vector<std::string>;

/// By its own name, a group's, or its whole path.
bool isCalled(const Layer& layer, const std::string& name) {
  return findName(words(layer.path()), name) || std::ranges::any_of(layer.names, [&](const std::string& own) {
           return findName(words(own), name).has_value();
         });
}

bool isListed(const Layer& layer, const std::optional<List>& names) {
  return names && std::ranges::any_of(*names, [&](const std::string& name) { return isCalled(layer, name); });
}

bool isWallLayer(const Layer& layer, const MapOptions& options) {
  if (options.namesWalls()) return isListed(layer, options.wallLayers);
  const std::string path = inLowerCase(layer.path());
  return std::ranges::any_of(words("collision", "obstacle", "wall", "solid"),
                             [&](std::string_view word) { return path.contains(word); });
}

Result<> checkLayersExist(const Map& source, const std::optional<List>& wanted, std::string_view key) {
  for (const std::string& name : wanted.value_or(List{})) {
    if (std::ranges::any_of(source.layers, [&](const Layer& layer) { return isCalled(layer, name); })) continue;
    std::vector<std::string_view> names(source.layers.size());
    std::ranges::transform(source.layers, names.begin(),
                           [](const Layer& layer) { return std::string_view(layer.names.back()); });
    return failure("bad_file", "{} has {}, which is not a layer; {}", key, quote(name), suggestName(names, name));
  }
  return {};
}

Result<> checkPropertiesExist(const Map& source, const std::optional<List>& wanted) {
  std::set<std::string_view> known;
  const auto learn = [&](const Props& props) {
    for (const auto& [name, value] : props.values) known.insert(name);
  };
  for (const auto& [gid, props] : source.tileProps) learn(props);
  for (const Layer& layer : source.layers) learn(layer.props);
  const std::vector<std::string_view> names(known.begin(), known.end());
  for (const std::string& name : wanted.value_or(List{})) {
    if (findName(names, name)) continue;
    return failure("bad_file", "wallProperties has {}, which no tile or layer has; {}", quote(name),
                   names.empty() ? "add it in Tiled, or use wallLayers" : suggestName(names, name));
  }
  return {};
}

class Mason {
 public:
  Mason(const Map& source, const MapOptions& options, MapFile& map)
      : options_(options),
        map_(map),
        properties_(options.namesWalls() ? options.wallProperties.value_or(List{})
                                         : List{"collides", "ge_collide", "solid"}),
        painted_(map.grid.size()),
        floored_(options.floorLayers ? map.grid.size() : 0) {
    for (const auto& [gid, props] : source.tileProps) {
      if (const std::string* property = wallPropertyIn(props)) wallTiles_[gid] = property;
    }
  }

  Result<> lay(const Layer& layer) {
    LayerReport& report = map_.layers.emplace_back(LayerReport{layer.path(), layer.holdsObjects, layer.objects.size()});
    if (isWallLayer(layer, options_)) report.reason = options_.namesWalls() ? "wallLayers" : "its name";
    if (!layer.holdsObjects) return layTiles(layer, report);
    layShapes(layer, report);
    return {};
  }

  Painted finish() && {
    if (!options_.floorLayers) return std::move(painted_);
    LayerReport& report = map_.layers.emplace_back(LayerReport{.name = "(elsewhere)", .reason = "floorLayers"});
    for (std::size_t index = 0; index < floored_.size(); ++index) {
      if (!floored_[index]) build(map_.grid.cellOf(index), report);
    }
    return std::move(painted_);
  }

 private:
  const std::string* wallPropertyIn(const Props& props) const {
    const auto found = std::ranges::find_if(properties_, [&](const std::string& name) { return props.isTrue(name); });
    return found != properties_.end() ? &*found : nullptr;
  }

  void build(Cell cell, LayerReport& report) {
    map_.grid.set(cell, Terrain::wall);
    ++report.walls;
  }

  Result<> layTiles(const Layer& layer, LayerReport& report) {
    if (const std::string* property = wallPropertyIn(layer.props); property && report.reason.empty()) {
      report.reason = "its property " + *property;
    }
    const bool allWalls = !report.reason.empty();
    const bool isFloor = isListed(layer, options_.floorLayers);
    return layer.forEachTile([&](Cell cell, Gid gid) {
      ++report.count;
      if (!map_.grid.contains(cell)) return;
      painted_[map_.grid.indexOf(cell)] = true;
      if (isFloor) floored_[map_.grid.indexOf(cell)] = true;
      if (allWalls) {
        build(cell, report);
        return;
      }
      const auto tile = wallTiles_.find(unflipped(gid));
      if (tile == wallTiles_.end()) return;
      if (report.reason.empty()) report.reason = "the tile property " + *tile->second;
      build(cell, report);
    });
  }

  void layShapes(const Layer& layer, LayerReport& report) {
    if (!drawsGround(layer, options_)) {
      noteSolidObjects(layer);
      return;
    }
    std::vector<bool> covered(map_.grid.size());
    std::size_t thin = 0;
    for (const MapObject& object : layer.objects) {
      if (castAs(object, options_, true).role != Role::zone) continue;
      const auto runs = object.shape.runsOn(map_.grid);
      if (runs.empty()) ++thin;
      for (const auto& [row, first, last] : runs) {
        std::fill_n(covered.begin() + static_cast<std::ptrdiff_t>(map_.grid.indexOf({first, row})), last - first + 1,
                    true);
      }
    }
    for (std::size_t index = 0; index < covered.size(); ++index) {
      if (!covered[index]) continue;
      if (report.reason.empty()) {
        floored_[index] = true;
      } else {
        build(map_.grid.cellOf(index), report);
      }
    }
    if (thin == 0) return;
    map_.notes.push_back(fmt::format("In layer {}, {} of the shapes hold no cell's centre, and change no cell.",
                                     quote(report.name), thin));
  }

  void noteSolidObjects(const Layer& layer) {
    const auto isSolid = [&](const MapObject& object) { return wallPropertyIn(object.props) != nullptr; };
    if (wallPropertyIn(layer.props) == nullptr && std::ranges::none_of(layer.objects, isSolid)) return;
    map_.notes.push_back(fmt::format(
        "Layer {} has objects with a wall's property, which counts only in tile layers. To make walls of its shapes, "
        "put \"walls\" in its name.",
        quote(layer.path())));
  }

  const MapOptions& options_;
  MapFile& map_;
  List properties_;
  /// With the property that makes each a wall.
  std::map<Gid, const std::string*> wallTiles_;
  Painted painted_;
  std::vector<bool> floored_;
};

}  // namespace

bool drawsGround(const Layer& layer, const MapOptions& options) {
  return isWallLayer(layer, options) || isListed(layer, options.floorLayers);
}

Result<Painted> layWalls(const Map& source, const MapOptions& options, MapFile& map) {
  auto sound = checkLayersExist(source, options.wallLayers, "wallLayers");
  if (sound) sound = checkLayersExist(source, options.floorLayers, "floorLayers");
  if (sound) sound = checkPropertiesExist(source, options.wallProperties);
  map.grid = Grid(source.width, source.height);
  Mason mason(source, options, map);
  for (const Layer& layer : source.layers) {
    if (sound) sound = mason.lay(layer);
  }
  if (!sound) return std::unexpected(sound.error());
  return std::move(mason).finish();
}

}  // namespace gamekeeper::tiled
