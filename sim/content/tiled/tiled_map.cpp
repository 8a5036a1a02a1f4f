#include "sim/content/tiled/tiled_map.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "sim/content/tiled/projection.hpp"

namespace gamekeeper::tiled {
namespace {

using Part = Element::Part;

constexpr Range anySide{1, longestGridSide, "tiles"};
constexpr Range anyTilePlace{-1e8, 1e8, "tiles"};

Projection projectionOf(const Element& map) {
  const std::string orientation = map.text("orientation", "orthogonal");
  if (!findName(words("orthogonal", "isometric"), orientation)) {
    map.fail(fmt::format("the map is {}, and its tiles are not a square grid; use an orthogonal or isometric map",
                         quote(orientation)));
  }
  constexpr Range tileSide{1, 1e5, "pixels"};
  return {{map.number("tilewidth", tileSide), map.number("tileheight", tileSide)},
          findName(words("isometric"), orientation).has_value()};
}

template <class Enum>
Enum packingOf(const Element& layer, const char* key) {
  const std::string given = layer.packing(key);
  const auto found = given.empty() ? Enum{} : named<Enum>(given);
  if (!found) layer.fail(fmt::format("{} is {}; {}", key, quote(given), suggestName(allNames<Enum>, given)));
  return *found;
}

int sideOf(const Element& element, const char* key, std::optional<double> fallback = {}) {
  return static_cast<int>(element.integer(key, anySide, fallback));
}

/// What a group passes on to the layers in it.
struct Inherited {
  std::vector<std::string> names;
  Props props;
  /// On the screen.
  Vec2 offset;
};

class MapReader {
 public:
  MapReader(const Element& root, const std::string& path, const Files& files)
      : root_(root),
        path_(path),
        projection_(projectionOf(root)),
        infinite_(findName(words("1", "true"), root.text("infinite")).has_value()),
        library_(files) {}

  Map read() && {
    // The size of an infinite map is only what it had when it was made.
    const double usualHeight = root_.number("height", {0, 1e9}, 0);
    map_.width = infinite_ ? 0 : sideOf(root_, "width");
    map_.height = infinite_ ? 0 : sideOf(root_, "height");
    const Vec2 origin{projection_.isometric ? usualHeight * projection_.tileSize.x / 2 : 0, 0};
    map_.art = {projection_.tileSize, origin, projection_.isometric};
    tilesets_ = library_.tilesetsOf(root_, path_);
    listTileProps();
    readLayers(root_, {});
    numberObjects();
    if (infinite_) cutTo(paintedBox());
    return std::move(map_);
  }

 private:
  void listTileProps() {
    for (auto each = tilesets_.begin(); each != tilesets_.end(); ++each) {
      const Gid end = std::next(each) != tilesets_.end() ? std::next(each)->first : ~Gid{0};
      for (const auto& [id, tile] : each->second->tiles) {
        if (each->first + id < end && !tile.props.values.empty()) map_.tileProps[each->first + id] = tile.props;
      }
    }
  }

  void readLayers(const Element& group, const Inherited& outer) {
    if (outer.names.size() > deepestNesting) group.fail(fmt::format("nest groups at most {} deep", deepestNesting));
    for (const auto& element : group.children(Part::layers)) {
      Inherited own{outer.names, element->properties(), outer.offset};
      own.names.push_back(element->text("name"));
      own.props.inherit(outer.props);
      own.offset += {element->number("offsetx", anyPixels, 0), element->number("offsety", anyPixels, 0)};
      const std::string type = element->type();
      if (type == "group") readLayers(*element, own);
      if (type != "tilelayer" && type != "objectgroup") continue;
      if (map_.layers.size() == mostLayers) element->fail(fmt::format("use at most {} layers", mostLayers));
      Layer& layer = map_.layers.emplace_back(Layer{own.names, own.props, type == "objectgroup"});
      layer.holdsObjects ? readObjects(*element, own.offset, layer) : readChunks(*element, own.offset, layer);
    }
  }

  void readChunks(const Element& element, Vec2 offset, Layer& layer) {
    // Each tile goes to the cell whose centre it covers. Half a tile either way leaves it where it was painted.
    const auto whole = [](double cells) {
      return static_cast<int>(std::copysign(std::min(std::ceil(std::abs(cells) - 0.5), anyTilePlace.most), cells));
    };
    const Cell shift{whole(projection_.toCells(offset).x), whole(projection_.toCells(offset).y)};
    const auto add = [&](const Element& holder, Cell first, int width, int height) {
      tiles_ += static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
      if (tiles_ > mostTiles) holder.fail(fmt::format("use at most {} tiles in all layers together", mostTiles));
      TileData& data = layer.chunks.emplace_back(Chunk{first + shift, width, height, holder.tiles()}).data;
      data.encoding = packingOf<Encoding>(element, "encoding");
      data.compression = packingOf<Compression>(element, "compression");
    };
    const auto chunks = element.children(Part::chunks);
    for (const auto& chunk : chunks) {
      const Cell first{static_cast<int>(chunk->integer("x", anyTilePlace)),
                       static_cast<int>(chunk->integer("y", anyTilePlace))};
      add(*chunk, first, sideOf(*chunk, "width"), sideOf(*chunk, "height"));
    }
    if (chunks.empty() && !infinite_) {
      add(element, {}, sideOf(element, "width", map_.width), sideOf(element, "height", map_.height));
    }
  }

  void readObjects(const Element& element, Vec2 offset, Layer& layer) {
    for (const auto& each : element.children(Part::objects)) {
      if (++objects_ > mostObjects) each->fail(fmt::format("use at most {} objects", mostObjects));
      SavedObject saved = library_.readObject(*each, tilesets_, path_);
      const std::size_t propsBytes = saved.props.json().size();
      if (propsBytes > mostPropsBytes) each->fail(fmt::format("use at most {} bytes of properties", mostPropsBytes));
      objectBytes_ += propsBytes + saved.points.size() * sizeof(Vec2);
      if (objectBytes_ > mostObjectBytes) {
        each->fail(fmt::format("use at most {} bytes of points and properties in all objects", mostObjectBytes));
      }
      Shape shape = projection_.shapeOf(saved, offset);
      layer.objects.push_back({static_cast<std::uint32_t>(each->integer("id", {0, 2e9}, 0)), std::move(saved.name),
                               std::move(saved.className), layer.names.back(), std::move(shape),
                               std::move(saved.props)});
    }
  }

  /// Objects had no ids before Tiled 0.11, and a merge in version control can repeat one.
  void numberObjects() {
    std::set<std::uint32_t> taken{0};
    std::vector<MapObject*> unnumbered;
    for (Layer& layer : map_.layers) {
      for (MapObject& object : layer.objects) {
        if (!taken.insert(object.id).second) unnumbered.push_back(&object);
      }
    }
    std::uint32_t last = *taken.rbegin();
    for (MapObject* object : unnumbered) object->id = ++last;
  }

  CellBox paintedBox() const {
    std::optional<CellBox> box;
    const auto cover = [&](Cell cell, Gid /*gid*/) {
      const auto [first, last] = box.value_or(CellBox{cell, cell});
      box = {{std::min(first.column, cell.column), std::min(first.row, cell.row)},
             {std::max(last.column, cell.column), std::max(last.row, cell.row)}};
    };
    for (const Layer& layer : map_.layers) {
      if (const auto sound = layer.forEachTile(cover); !sound) throw BadField(path_ + ": " + sound.error().message);
    }
    return box ? *box : CellBox{{}, {sideOf(root_, "width") - 1, sideOf(root_, "height") - 1}};
  }

  void cutTo(CellBox box) {
    map_.width = box.last.column - box.first.column + 1;
    map_.height = box.last.row - box.first.row + 1;
    if (std::max(map_.width, map_.height) > longestGridSide) {
      root_.fail(fmt::format("its tiles spread over {} by {} cells, from ({}, {}); keep them within {} each way",
                             map_.width, map_.height, box.first.column, box.first.row, longestGridSide));
    }
    map_.art.origin += projection_.toScreen(centreOf(box.first));
    for (Layer& layer : map_.layers) {
      for (Chunk& chunk : layer.chunks) chunk.first = chunk.first - box.first;
      for (MapObject& object : layer.objects) {
        for (Vec2& point : object.shape.points) point -= centreOf(box.first);
      }
    }
  }

  const Element& root_;
  const std::string& path_;
  Projection projection_;
  bool infinite_;
  Library library_;
  Tilesets tilesets_;
  Map map_;
  std::size_t tiles_ = 0;
  std::size_t objects_ = 0;
  std::size_t objectBytes_ = 0;
};

}  // namespace

std::string Layer::path() const {
  std::string joined = names.front();
  for (const std::string& name : std::span(names).subspan(1)) joined += '/' + name;
  return joined;
}

Result<Map> readMap(std::string_view text, const std::string& path, const Files& files) {
  try {
    return MapReader(*parseAs("map", text, path), path, files).read();
  } catch (const BadField& bad) {
    return failure("bad_file", "{}", bad.what());
  }
}

}  // namespace gamekeeper::tiled
