// Where every entity went during a match, for drawing.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/cli/picture.hpp"
#include "sim/rules/match.hpp"

namespace gamekeeper {

class Trails {
 public:
  /// Call it after each step.
  void record(const Match& match);
  /// On a grid, a trail for each entity. On a road, the winner's line coloured by speed, over the others'.
  void draw(const Match& match, Picture& picture) const;

 private:
  struct Trail {
    std::string group;
    std::vector<Vec2> places;
    std::vector<double> speeds;
    /// Where in `places` it was put somewhere, and did not travel there.
    std::vector<std::size_t> jumps;
  };

  static void drawLine(const Trail& trail, Vec2 shift, std::string_view colour, double pixels, Picture& picture);
  static void drawBySpeed(const Trail& trail, Picture& picture);

  std::map<EntityId, Trail> trails_;
  std::size_t places_ = 0;
};

}  // namespace gamekeeper
