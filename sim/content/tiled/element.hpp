// A part of a Tiled file, seen the same way whether it was saved as XML or as JSON.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/content/document.hpp"
#include "sim/content/map_object.hpp"
#include "sim/content/tiled/tile_data.hpp"

namespace gamekeeper::tiled {

/// Of groups, and of properties that hold properties.
inline constexpr int deepestNesting = 12;

/// Names are as in the JSON format. Whatever is wrong is thrown as a BadField. An element lasts as long as its root.
class Element {
 public:
  using Ptr = std::unique_ptr<const Element>;
  enum class Part : std::uint8_t { layers, tilesets, tiles, objects, chunks, tileOffset };

  virtual ~Element() = default;

  /// Of a root: `map`, `tileset` or `template`. Of a layer: `tilelayer`, `objectgroup`, `imagelayer` or `group`.
  virtual std::string type() const = 0;
  /// A plain value as text.
  virtual std::optional<std::string> attribute(const char* key) const = 0;
  virtual std::vector<Ptr> children(Part part) const = 0;
  /// Whether an object is an `ellipse`, a `point`, a `polygon` or a `polyline`.
  virtual bool isA(const char* shape) const = 0;
  virtual std::vector<Vec2> points(const char* shape) const = 0;
  virtual Props properties() const = 0;
  /// Of a tile layer or a chunk. The encoding is for the caller to fill in.
  virtual TileData tiles() const = 0;
  /// A tile layer's `encoding` or `compression`, or empty.
  virtual std::string packing(const char* key) const = 0;
  /// The file, and the line or field.
  virtual std::string place() const = 0;

  std::string text(const char* key, const std::string& fallback = {}) const;
  double number(const char* key, Range range, std::optional<double> fallback = {}) const;
  std::int64_t integer(const char* key, Range range, std::optional<double> fallback = {}) const;
  [[noreturn]] void fail(std::string_view problem) const;
};

/// Far beyond any map, and small enough that cells fit in an `int`.
inline constexpr Range anyPixels{-1e8, 1e8, "pixels"};

std::optional<double> numberIn(std::string_view text);

Element::Ptr parseXml(std::string_view text, const std::string& path);
Element::Ptr parseJson(std::string_view text, const std::string& path);

}  // namespace gamekeeper::tiled
