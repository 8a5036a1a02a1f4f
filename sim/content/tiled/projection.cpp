#include "sim/content/tiled/projection.hpp"

namespace gamekeeper::tiled {
namespace {

std::vector<Vec2> cornersOf(Vec2 first, Vec2 size) {
  return {first, first + Vec2{size.x, 0}, first + size, first + Vec2{0, size.y}};
}

/// An isometric map keeps its objects' places along its own axes, both in units of a tile's height.
Vec2 objectToScreen(const Projection& projection, Vec2 pixels) {
  return projection.isometric ? projection.toScreen(pixels / projection.tileSize.y) : pixels;
}

/// The ground that a tile object covers. On an isometric map that is the diamond at the foot of its picture.
std::vector<Vec2> footprintOf(const Projection& projection, const SavedObject& object) {
  const Tileset& tileset = *object.tileset;
  const auto [width, height] = object.size;
  const Vec2 anchor = tileset.anchor.value_or(Vec2{projection.isometric ? 0.5 : 0, 1});
  const auto scaled = [](double offset, double size, double usual) { return usual > 0 ? offset * size / usual : 0; };
  const Vec2 topLeft{scaled(tileset.drawingOffset.x, width, tileset.tileSize.x) - anchor.x * width,
                     scaled(tileset.drawingOffset.y, height, tileset.tileSize.y) - anchor.y * height};
  if (!projection.isometric) return cornersOf(topLeft, object.size);
  const double side = width / projection.tileSize.x;
  std::vector<Vec2> diamond = cornersOf({-side, -side}, {side, side});
  for (Vec2& corner : diamond) corner = topLeft + Vec2{width / 2, height} + projection.toScreen(corner);
  return diamond;
}

/// On the screen, from the object's position, before it is rotated.
Shape outlineOf(const Projection& projection, const SavedObject& object) {
  using enum Shape::Form;
  if (object.tileset) return {polygon, footprintOf(projection, object)};
  Shape shape{object.form, object.points};
  if (object.form == point || (shape.points.empty() && object.size == Vec2{})) return {point, {{}}};
  if (shape.points.empty()) {
    const bool flat = object.size.x == 0 || object.size.y == 0;
    shape = flat ? Shape{line, {{}, object.size}} : Shape{object.form, cornersOf({}, object.size)};
  }
  for (Vec2& corner : shape.points) corner = objectToScreen(projection, corner);
  return shape;
}

}  // namespace

Vec2 Projection::toCells(Vec2 pixels) const {
  const Vec2 tiles{pixels.x / tileSize.x, pixels.y / tileSize.y};
  return isometric ? Vec2{tiles.y + tiles.x, tiles.y - tiles.x} : tiles;
}

Vec2 Projection::toScreen(Vec2 cells) const {
  const Vec2 tiles = isometric ? Vec2{cells.x - cells.y, cells.x + cells.y} / 2 : cells;
  return {tiles.x * tileSize.x, tiles.y * tileSize.y};
}

Shape Projection::shapeOf(const SavedObject& object, Vec2 offset) const {
  // An edge that was drawn through cells' centres must stay on them after a quarter turn, which is not exact.
  const auto tidied = [](double cells) { return std::round(cells * 0x1p20) / 0x1p20; };
  const Vec2 turn = unitVector(object.rotation * pi / 180);
  const Vec2 position = objectToScreen(*this, object.position) + offset;
  Shape shape = outlineOf(*this, object);
  for (Vec2& point : shape.points) {
    const Vec2 cells = toCells(position + turn * point.x + leftOf(turn) * point.y);
    point = {tidied(cells.x) - 0.5, tidied(cells.y) - 0.5};
  }
  return shape;
}

}  // namespace gamekeeper::tiled
