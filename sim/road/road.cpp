#include "sim/road/road.hpp"

#include <limits>
#include <utility>

#include "sim/core/names.hpp"
#include "sim/core/world.hpp"

namespace gamekeeper {
namespace {

constexpr double openVergeM = 10;

double pastStartLine(const Road& road, double s) {
  return road.closed() ? road.wrapped(s - road.startLine()) : s - road.startLine();
}

Result<> checkGates(const Road& road) {
  const auto gates = road.gates();
  for (std::size_t index = 0; index < gates.size(); ++index) {
    const auto& [id, s] = gates[index];
    const bool onRoad = s >= 0 && s <= road.length();
    if (!onRoad || (index == 0 && s == road.length())) {
      return failure("bad_road", "gates[{}] is at {} m; use a distance from 0 to the road's length, {:.1f} m", index, s,
                     std::floor(road.length() * 10) / 10);
    }
    if (std::ranges::count(gates.first(index), id, &Gate::id) > 0) {
      return failure("bad_road", "gates[{}] has the id {} again; give each gate its own", index, quote(id));
    }
    if (index > 0 && pastStartLine(road, s) <= pastStartLine(road, gates[index - 1].s)) {
      return failure("bad_road", "gates[{}], at {} m, does not come after gates[{}]; list them in driving order", index,
                     s, index - 1);
    }
  }
  return {};
}

std::vector<double> checkpointsOf(const Road& road) {
  std::vector<double> checkpoints;
  if (road.gates().size() >= 2) {
    for (const Gate& gate : road.gates()) checkpoints.push_back(pastStartLine(road, gate.s));
    return checkpoints;
  }
  const double whole = road.closed() ? road.length() : road.length() - road.startLine();
  for (int quarter = 0; quarter < (road.closed() ? 4 : 5); ++quarter) checkpoints.push_back(whole * quarter / 4);
  return checkpoints;
}

Result<> applyHeights(std::vector<Height> heights, CentreLine& line) {
  if (heights.empty()) return {};
  for (std::size_t index = 0; index < heights.size(); ++index) {
    if (heights[index].s <= line.length && (index == 0 || heights[index].s > heights[index - 1].s)) continue;
    return failure("bad_road", "heights[{}] is at {} m; use rising distances up to the road's length, {:.1f} m", index,
                   heights[index].s, std::floor(line.length * 10) / 10);
  }
  // A loop slopes on over its first point, and an open road is level beyond its outer heights.
  const Height first = heights.front();
  const Height last = heights.back();
  heights.insert(heights.begin(), line.closed ? Height{last.s - line.length, last.z} : Height{-1, first.z});
  heights.push_back(line.closed ? Height{first.s + line.length, first.z} : Height{line.length + 1, last.z});
  auto to = heights.begin() + 1;
  for (std::size_t index = 0; index < line.samples.size(); ++index) {
    const double s = line.length * static_cast<double>(index) / static_cast<double>(line.samples.size() - 1);
    while (to + 1 != heights.end() && to->s < s) ++to;
    const Height& from = to[-1];
    line.samples[index].z = to->s > from.s ? mix(from.z, to->z, (s - from.s) / (to->s - from.s)) : to->z;
  }
  return {};
}

}  // namespace

Result<Road> Road::build(RoadDefinition definition) {
  auto line = traceCentreLine(std::move(definition.points), definition.closed);
  if (!line) return std::unexpected(line.error());
  if (const auto sound = applyHeights(definition.heights, *line); !sound) return std::unexpected(sound.error());
  Road road(std::move(*line), std::move(definition));
  if (const auto sound = checkGates(road); !sound) return std::unexpected(sound.error());
  road.checkpoints_ = checkpointsOf(road);
  return road;
}

Road::Road(CentreLine line, RoadDefinition definition)
    : line_(std::move(line)),
      step_(line_.length / static_cast<double>(line_.samples.size() - 1)),
      stepsPerMetre_(1 / step_),
      lastSpan_(static_cast<int>(line_.samples.size()) - 2),
      kerbWidth_(definition.kerbWidth),
      kerbHeight_(kerbWidth_ > 0 ? definition.kerbHeight : 0),
      barrier_(definition.barrier),
      verge_(barrier_ ? kerbWidth_ + barrier_->offsetM : openVergeM),
      hasHeights_(std::ranges::any_of(line_.samples, [](const RoadPoint& point) { return point.z != 0; })),
      gates_(std::move(definition.gates)),
      transform_(definition.transform) {}

Road Road::inWorld() const {
  Road placed = *this;
  for (RoadPoint& point : placed.line_.samples) {
    point.position = transform_.toWorld(point.position);
    point.tangent = transform_.turned(point.tangent);
    point.z += transform_.z;
  }
  placed.hasHeights_ = hasHeights_ || transform_.z != 0;
  placed.transform_ = {};
  return placed;
}

[[gnu::noinline]] double Road::wrappedFromOutside(double s) const {
  if (!closed()) return s > 0 ? length() : 0;
  const double rest = s - length() * std::floor(s / length());
  return rest >= 0 && rest < length() ? rest : 0;
}

RoadPoint Road::at(double s) const {
  const auto [index, fraction] = between(s);
  const RoadPoint& from = line_.samples[index];
  const RoadPoint& to = line_.samples[index + 1];
  return {.position = mix(from.position, to.position, fraction),
          .tangent = normalised(mix(from.tangent, to.tangent, fraction)),
          .curvature = mix(from.curvature, to.curvature, fraction),
          .right = mix(from.right, to.right, fraction),
          .left = mix(from.left, to.left, fraction),
          .z = mix(from.z, to.z, fraction)};
}

RoadEdges Road::edge(double s) const {
  const auto side = [&](double halfWidth) {
    return RoadEdges::Side{halfWidth, halfWidth + kerbWidth_,
                           barrier_ ? std::optional(halfWidth + verge_) : std::nullopt};
  };
  const RoadPoint point = at(s);
  return {side(point.left), side(point.right)};
}

std::vector<Vec2> Road::polyline(std::optional<double> stepM) const {
  constexpr double finestM = 0.1;
  const int steps =
      stepM ? static_cast<int>(std::ceil(length() / std::clamp(*stepM, finestM, length()))) : lastSpan_ + 1;
  std::vector<Vec2> points;
  points.reserve(static_cast<std::size_t>(steps) + 1);
  for (int step = 0; step < (closed() ? steps : steps + 1); ++step)
    points.push_back(at(length() * step / steps).position);
  return points;
}

inline Nearest Road::seenFrom(Between place, Vec2 position) const {
  const auto [index, fraction] = place;
  const RoadPoint& from = line_.samples[index];
  const RoadPoint& to = line_.samples[index + 1];
  const Vec2 tangent = normalised(mix(from.tangent, to.tangent, fraction));
  const double offset = cross(tangent, position - mix(from.position, to.position, fraction));
  return {.s = wrapped((static_cast<int>(index) + fraction) * step_),
          .offset = offset,
          .distance = std::abs(offset),
          .tangent = tangent,
          .halfWidth = offset > 0 ? mix(from.left, to.left, fraction) : mix(from.right, to.right, fraction)};
}

Nearest Road::follow(Vec2 position, double fromS) const {
  const auto pastSample = [&](std::size_t index) {
    return dot(position - line_.samples[index].position, line_.samples[index].tangent);
  };
  const auto last = static_cast<std::size_t>(lastSpan_);
  std::size_t index = between(fromS).index;
  double pastFrom = pastSample(index);
  double pastTo = pastSample(index + 1);
  for (std::size_t moves = 0; moves <= last; ++moves) {
    if (pastFrom < 0 && (index > 0 || closed())) {
      index = index > 0 ? index - 1 : last;
      pastTo = std::exchange(pastFrom, pastSample(index));
    } else if (pastFrom >= 0 && pastTo >= 0 && (index < last || closed())) {
      index = index < last ? index + 1 : 0;
      pastFrom = std::exchange(pastTo, pastSample(index + 1));
    } else {
      break;
    }
  }
  if (pastFrom >= 0 && pastTo < 0) return seenFrom({index, pastFrom / (pastFrom - pastTo)}, position);

  Nearest end = seenFrom({index, pastFrom < 0 ? 0.0 : 1.0}, position);
  if (!closed()) {
    end.s = pastFrom < 0 ? 0 : length();
    end.beyond = pastFrom < 0 ? pastFrom : pastTo;
    end.distance = gamekeeper::length({end.beyond, end.offset});
  }
  return end;
}

double Road::scan(Vec2 position, std::size_t first, std::size_t spans) const {
  double best = std::numeric_limits<double>::infinity();
  double bestS = 0;
  for (std::size_t done = 0; done < spans; ++done) {
    const std::size_t index = (first + done) % (line_.samples.size() - 1);
    const Vec2 from = line_.samples[index].position;
    const Vec2 to = line_.samples[index + 1].position;
    const double fraction = nearestFraction(from, to, position);
    const double distance = gamekeeper::length(position - mix(from, to, fraction));
    if (distance < best) {
      best = distance;
      bestS = (static_cast<double>(index) + fraction) * step_;
    } else if (distance - best < length()) {
      // A step along the road comes at most a step nearer, so these spans cannot be the best.
      done += static_cast<std::size_t>((distance - best) * stepsPerMetre_);
    }
  }
  return bestS;
}

Nearest Road::closest(Vec2 position, std::optional<double> hintS, double windowM) const {
  const std::size_t allSpans = line_.samples.size() - 1;
  if (!hintS || windowM >= (closed() ? length() / 2 : length())) return follow(position, scan(position, 0, allSpans));

  const double hint = wrapped(*hintS);
  const double window = std::max(windowM, 0.0);
  const std::size_t first = between(hint - window).index;
  const std::size_t spans = std::min(static_cast<std::size_t>(2 * window * stepsPerMetre_) + 2, allSpans);
  const std::size_t spansLeft = closed() ? spans : between(hint + window).index - first + 1;
  const double roughS = wrapped(scan(position, first, spansLeft));
  const Nearest found = follow(position, roughS);
  if (std::abs(ahead(hint, found.s)) <= window) return found;

  const double rimS = hint + std::copysign(window, ahead(hint, roughS));
  Nearest rim = seenFrom(between(rimS), position);
  rim.distance = gamekeeper::length(position - at(rimS).position);
  rim.offset = std::copysign(rim.distance, rim.offset);
  return rim;
}

[[gnu::noinline]] Nearest Road::locate(Vec2 position, double fromS, double windowM) const {
  const Nearest followed = follow(position, fromS);
  if (followed.pastEdge() <= verge_ && std::abs(ahead(wrapped(fromS), followed.s)) <= windowM) return followed;
  const Nearest near = closest(position, fromS, windowM);
  // At the window's rim the road may still be coming nearer.
  if (near.pastEdge() <= verge_) return follow(position, near.s);
  const Nearest anywhere = closest(position);
  return anywhere.pastEdge() <= verge_ ? anywhere : near;
}

void spawnGates(const Road& road, World& world) {
  for (const Gate& gate : road.gates()) {
    const RoadPoint point = road.at(gate.s);
    Entity& entity = world.spawn("gate", road.transform().toWorld(point.position));
    entity.name = gate.id;
    entity.z = point.z + road.transform().z;
    entity.heading = angleOf(road.transform().turned(point.tangent));
  }
}

}  // namespace gamekeeper
