// Turns the pixels of Tiled's picture into a grid's coordinates.
#pragma once

#include "sim/content/tiled/library.hpp"

namespace gamekeeper::tiled {

struct Projection {
  Vec2 tileSize;
  bool isometric = false;

  /// A displacement on the screen, as one in cells.
  Vec2 toCells(Vec2 pixels) const;
  Vec2 toScreen(Vec2 cells) const;
  /// On a grid that starts at the map's tile (0, 0). `offset` is its layer's, on the screen.
  Shape shapeOf(const SavedObject& object, Vec2 offset) const;
};

}  // namespace gamekeeper::tiled
