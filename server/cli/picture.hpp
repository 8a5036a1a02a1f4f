// An SVG drawing of a game's map, with marks on top.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/facts.hpp"
#include "sim/core/math.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

/// Places are in the world's units, and sizes in pixels of the picture. Colours are literals of ours.
class Picture {
 public:
  /// Draws the grid and roads of a `world` message.
  explicit Picture(const Facts& world);

  bool hasGrid() const { return hasGrid_; }
  /// The world's units to one pixel.
  double pixel() const;

  void line(std::span<const Vec2> points, std::string_view colour, double pixels, double opacity = 1);
  void dot(Vec2 place, std::string_view colour, double pixels);
  void label(Vec2 place, std::string_view text);
  /// Adds an entry to the key under the map.
  void explain(std::string_view colour, std::string_view text);

  Result<> write(const std::string& path, std::string_view title) const;

  /// One of a set of colours that are easy to tell apart.
  static std::string_view colour(std::size_t index);

 private:
  class Ground;

  /// A grid's rows grow downward, as in SVG, but a road's y grows upward.
  Vec2 onPaper(Vec2 place) const { return hasGrid_ ? place : Vec2{place.x, -place.y}; }
  std::string pointsOf(std::span<const Vec2> points) const;

  bool hasGrid_ = false;
  Vec2 least_{HUGE_VAL, HUGE_VAL};
  Vec2 most_{-HUGE_VAL, -HUGE_VAL};
  std::string shapes_;
  std::vector<std::pair<std::string, std::string>> key_;
};

}  // namespace gamekeeper
