// The tilesets and templates that a map draws on, each read once.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/content/files.hpp"
#include "sim/content/tiled/element.hpp"

namespace gamekeeper::tiled {

/// The root of a file in either format, which must be of that type.
Element::Ptr parseAs(std::string_view type, std::string_view text, const std::string& path);

struct Tileset {
  struct Tile {
    std::string className;
    Props props;
  };

  /// In pixels.
  Vec2 tileSize;
  Vec2 drawingOffset;
  /// Where a tile object's position lies in its box, from (0, 0) at the top left to (1, 1).
  std::optional<Vec2> anchor;
  /// Those that say anything, by their own numbers.
  std::map<Gid, Tile> tiles;
};

/// By their first gids.
using Tilesets = std::map<Gid, std::shared_ptr<const Tileset>>;

/// An object as it was saved, in pixels, with what its template and its tile give it.
struct SavedObject {
  std::string name;
  std::string className;
  Props props;
  Vec2 position;
  Vec2 size;
  /// Degrees clockwise about its position.
  double rotation = 0;
  Shape::Form form = Shape::Form::polygon;
  /// From its position. With none, its size gives its shape.
  std::vector<Vec2> points;
  /// Of a tile object, and its tile's number there.
  std::shared_ptr<const Tileset> tileset;
  Gid tile = 0;
};

class Library {
 public:
  /// The files outlive it.
  explicit Library(const Files& files) : files_(files) {}

  /// Those of a map or a template, which is in the file `path`.
  Tilesets tilesetsOf(const Element& owner, const std::string& path);
  /// For an object of the map `path`.
  SavedObject readObject(const Element& element, const Tilesets& tilesets, const std::string& path);

 private:
  Element::Ptr open(const Element& naming, std::string_view type, const std::string& path) const;
  const SavedObject& templateAt(const Element& naming, const std::string& path);

  const Files& files_;
  std::map<std::string, std::shared_ptr<const Tileset>> tilesets_;
  std::map<std::string, SavedObject> templates_;
};

}  // namespace gamekeeper::tiled
