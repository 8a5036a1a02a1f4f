// A road: its shape, kerbs, barrier and gates. It is built once, never changes, and is shared by rooms.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/road/centre_line.hpp"

namespace gamekeeper {

class World;

inline constexpr double usualWindowM = 40;

struct Barrier {
  /// From the outside of the kerb to the wall's inner face.
  double offsetM = 2;
};

struct Gate {
  std::string id;
  double s = 0;
};

struct Height {
  double s = 0;
  double z = 0;
};

/// Places a road's own frame in the world: a turn about its origin, then a shift.
struct Transform {
  Vec2 shift;
  double z = 0;
  /// Where the road's +x points in the world: `unitVector(angle)`.
  Vec2 xAxis{1, 0};

  Vec2 turned(Vec2 direction) const { return xAxis * direction.x + leftOf(xAxis) * direction.y; }
  Vec2 toWorld(Vec2 onRoad) const { return turned(onRoad) + shift; }
  Vec2 toRoad(Vec2 inWorld) const { return {dot(xAxis, inWorld - shift), cross(xAxis, inWorld - shift)}; }
};

struct RoadDefinition {
  std::vector<ControlPoint> points;
  /// Left out, it is a loop if its ends nearly meet.
  std::optional<bool> closed;
  double kerbWidth = 0;
  double kerbHeight = 0;
  std::optional<Barrier> barrier;
  /// In driving order. The first is the start line, and on an open road the last of two or more is the finish.
  std::vector<Gate> gates;
  Transform transform;
  /// In rising `s`, joined by even slopes. If there are any, they replace the heights of the points.
  std::vector<Height> heights;
};

/// Where a position lies in relation to the road.
struct Nearest {
  double s = 0;
  /// From the centre line; left is positive.
  double offset = 0;
  double distance = 0;
  /// How far it is past the end of an open road, or negative, before its start.
  double beyond = 0;
  /// The road's, at `s`.
  Vec2 tangent;
  /// The road's, on the side of `offset`.
  double halfWidth = 0;

  /// Negative on the road.
  double pastEdge() const { return distance - halfWidth; }
  void describe(auto& archive) { archive(s, offset, distance, beyond, tangent, halfWidth); }
};

/// Distances from the centre line, all positive.
struct RoadEdges {
  struct Side {
    double kerbBegins = 0;
    double kerbEnds = 0;
    /// Its inner face.
    std::optional<double> wall;
  };

  Side left;
  Side right;
};

/// Positions are metres in the road's own frame, and `s` is metres along the centre line from its first point.
class Road {
 public:
  /// The place of an `s` between the samples `index` and `index + 1`.
  struct Between {
    std::size_t index = 0;
    double fraction = 0;
  };

  static Result<Road> build(RoadDefinition definition);

  /// Once around a loop, or end to end.
  double length() const { return line_.length; }
  bool closed() const { return line_.closed; }
  double kerbWidth() const { return kerbWidth_; }
  double kerbHeight() const { return kerbHeight_; }
  const std::optional<Barrier>& barrier() const { return barrier_; }
  std::span<const Gate> gates() const { return gates_; }
  const Transform& transform() const { return transform_; }
  bool hasHeights() const { return hasHeights_; }
  /// The `s` of the start line.
  double startLine() const { return gates_.empty() ? 0 : gates_.front().s; }
  /// How far past the start line each checkpoint is: the gates, or with fewer than two, the quarters.
  std::span<const double> checkpoints() const { return checkpoints_; }
  /// How far past its edge the road's ground reaches: to the wall, or 10 m where there is none.
  double verge() const { return verge_; }

  /// Wraps on a loop, and clamps on an open road.
  RoadPoint at(double s) const;
  RoadEdges edge(double s) const;
  /// Points at most `stepM` apart. A loop's first point is not repeated.
  std::vector<Vec2> polyline(std::optional<double> stepM = {}) const;

  /// The nearest point of the centre line. With a hint, only `windowM` either side of it is searched.
  Nearest closest(Vec2 position, std::optional<double> hintS = {}, double windowM = usualWindowM) const;
  /// Slides along the road from `fromS` for as long as that comes nearer, so it never changes stretch. For something
  /// that moves a few metres at a time, this takes constant time.
  Nearest follow(Vec2 position, double fromS) const;
  /// Keeps to the stretch around `fromS`, unless the position has left its verge and is on another's.
  Nearest locate(Vec2 position, double fromS, double windowM = usualWindowM) const;

  /// The same road with its transform applied, so that its frame is the world's.
  Road inWorld() const;

  /// Into [0, length) on a loop, and [0, length] on an open road.
  double wrapped(double s) const { return s >= 0 && s < length() ? s : wrappedFromOutside(s); }
  /// Metres from one wrapped `s` to another, the short way round; negative is backward.
  double ahead(double fromS, double toS) const {
    const double gap = toS - fromS;
    if (!closed() || 2 * std::abs(gap) <= length()) return gap;
    return gap > 0 ? gap - length() : gap + length();
  }

  /// `step()` apart, with both ends. On a loop the last repeats the first.
  std::span<const RoadPoint> samples() const { return line_.samples; }
  double step() const { return step_; }
  Between between(double s) const {
    const double steps = wrapped(s) * stepsPerMetre_;
    const int index = std::min(static_cast<int>(steps), lastSpan_);
    return {static_cast<std::size_t>(index), steps - index};
  }

 private:
  Road(CentreLine line, RoadDefinition definition);

  double wrappedFromOutside(double s) const;
  Nearest seenFrom(Between place, Vec2 position) const;
  /// Searches `spans` spans from `first` on, and gives the `s` of the nearest point.
  double scan(Vec2 position, std::size_t first, std::size_t spans) const;

  CentreLine line_;
  double step_;
  double stepsPerMetre_;
  int lastSpan_;
  double kerbWidth_;
  double kerbHeight_;
  std::optional<Barrier> barrier_;
  double verge_;
  bool hasHeights_;
  std::vector<Gate> gates_;
  std::vector<double> checkpoints_;
  Transform transform_;
};

/// Gives each gate an entity of kind `gate`, which `World::named` finds by the gate's id.
void spawnGates(const Road& road, World& world);

}  // namespace gamekeeper
