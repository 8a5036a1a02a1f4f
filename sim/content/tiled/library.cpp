#include "sim/content/tiled/library.hpp"

#include <utility>

#include "sim/content/file_sort.hpp"
#include "sim/content/tiled/tiled_map.hpp"

namespace gamekeeper::tiled {
namespace {

using Part = Element::Part;

constexpr Range anyGid{0, ~Gid{0}};
constexpr Range anyTile{0, unflipped(~Gid{0})};

/// Tiled 1.9 saved it as `class`, and the versions before and after as `type`.
std::string classOf(const Element& element, const std::string& fallback = {}) {
  for (const char* key : {"class", "type"}) {
    if (std::string given = element.text(key); !given.empty()) return given;
  }
  return fallback;
}

std::optional<Vec2> anchorOf(const Element& tileset) {
  constexpr auto alignments =
      words("topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright");
  const auto index = findName(alignments, tileset.text("objectalignment"));
  if (!index) return std::nullopt;
  return centreOf({static_cast<int>(*index % 3), static_cast<int>(*index / 3)}) / 2;
}

std::shared_ptr<const Tileset> readTileset(const Element& element) {
  auto tileset = std::make_shared<Tileset>();
  tileset->tileSize = {element.number("tilewidth", anyPixels, 0), element.number("tileheight", anyPixels, 0)};
  tileset->anchor = anchorOf(element);
  for (const auto& offset : element.children(Part::tileOffset)) {
    tileset->drawingOffset = {offset->number("x", anyPixels, 0), offset->number("y", anyPixels, 0)};
  }
  for (const auto& tile : element.children(Part::tiles)) {
    tileset->tiles[static_cast<Gid>(tile->integer("id", anyTile))] = {classOf(*tile), tile->properties()};
  }
  return tileset;
}

/// Tiled's own tiles for automapping, and bare pictures, have no properties and no file that we could read.
bool saysNothing(const std::string& source) {
  return source.starts_with(":/") || source.starts_with("qrc:") || hasExtension(source, words(".png", ".jpg", ".jpeg"));
}

void readShape(const Element& element, SavedObject& object) {
  if (element.isA("ellipse")) object.form = Shape::Form::ellipse;
  if (element.isA("point")) object.form = Shape::Form::point;
  for (const auto& [key, form] : {std::pair("polygon", Shape::Form::polygon), {"polyline", Shape::Form::line}}) {
    if (!element.isA(key)) continue;
    object.form = form;
    object.points = element.points(key);
    if (object.points.size() > mostShapePoints) {
      element.fail(fmt::format("the {} has {} points; use at most {}", key, object.points.size(), mostShapePoints));
    }
  }
}

/// What the element says, over what `object` has from a template.
SavedObject overlaid(SavedObject object, const Element& element, const Tilesets& tilesets) {
  object.name = element.text("name", object.name);
  object.className = classOf(element, object.className);
  Props props = element.properties();
  props.inherit(object.props);
  object.props = std::move(props);
  object.position = {element.number("x", anyPixels, 0), element.number("y", anyPixels, 0)};
  object.size = {element.number("width", anyPixels, object.size.x), element.number("height", anyPixels, object.size.y)};
  object.rotation = element.number("rotation", {-1e6, 1e6, "degrees"}, object.rotation);
  readShape(element, object);
  const Gid gid = unflipped(static_cast<Gid>(element.integer("gid", anyGid, 0)));
  if (auto owner = tilesets.upper_bound(gid); gid != 0 && owner != tilesets.begin()) {
    --owner;
    object.tileset = owner->second;
    object.tile = gid - owner->first;
  }
  return object;
}

}  // namespace

Element::Ptr parseAs(std::string_view type, std::string_view text, const std::string& path) {
  const char first = firstLetterOf(text);
  const bool isXml = first == '<' || (first != '{' && hasExtension(path, words(".tmx", ".tsx", ".tx")));
  Element::Ptr root = isXml ? parseXml(text, path) : parseJson(text, path);
  if (const std::string found = root->type(); found != type) {
    const bool known = findName(words("map", "tileset", "template", "world"), found).has_value();
    throw BadField(fmt::format("{}: is {}; use a {} that Tiled saved", path,
                               known ? "a Tiled " + found : "not a Tiled file", type));
  }
  return root;
}

Element::Ptr Library::open(const Element& naming, std::string_view type, const std::string& path) const {
  const auto text = readText(files_, path);
  if (!text) {
    naming.fail(fmt::format("the {} {}; put it there, or {} in Tiled", type, text.error().message,
                            type == "tileset" ? "embed it in the map" : "detach its objects"));
  }
  return parseAs(type, *text, path);
}

Tilesets Library::tilesetsOf(const Element& owner, const std::string& path) {
  const auto elements = owner.children(Part::tilesets);
  if (elements.size() > mostTilesets) owner.fail(fmt::format("use at most {} tilesets", mostTilesets));
  Tilesets tilesets;
  for (const auto& element : elements) {
    auto& tileset = tilesets[static_cast<Gid>(element->integer("firstgid", anyTile, 1))];
    const std::string source = element->text("source");
    if (source.empty() || saysNothing(source)) {
      tileset = readTileset(*element);
      continue;
    }
    const std::string file = pathBeside(path, source);
    if (!tilesets_.contains(file)) tilesets_[file] = readTileset(*open(*element, "tileset", file));
    tileset = tilesets_[file];
  }
  return tilesets;
}

const SavedObject& Library::templateAt(const Element& naming, const std::string& path) {
  if (const auto found = templates_.find(path); found != templates_.end()) return found->second;
  const Element::Ptr root = open(naming, "template", path);
  const auto objects = root->children(Part::objects);
  if (objects.empty()) root->fail("the template has no object; save it again from Tiled");
  return templates_[path] = overlaid({}, *objects.front(), tilesetsOf(*root, path));
}

SavedObject Library::readObject(const Element& element, const Tilesets& tilesets, const std::string& path) {
  const std::string source = element.text("template");
  SavedObject object =
      overlaid(source.empty() ? SavedObject{} : templateAt(element, pathBeside(path, source)), element, tilesets);
  if (!object.tileset) return object;
  if (object.size == Vec2{}) object.size = object.tileset->tileSize;
  if (const auto tile = object.tileset->tiles.find(object.tile); tile != object.tileset->tiles.end()) {
    if (object.className.empty()) object.className = tile->second.className;
    object.props.inherit(tile->second.props);
  }
  return object;
}

}  // namespace gamekeeper::tiled
