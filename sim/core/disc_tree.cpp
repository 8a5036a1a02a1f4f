#include "sim/core/disc_tree.hpp"

#include <utility>

namespace gamekeeper {

std::optional<double> firstTouch(Disc moving, Vec2 to, Disc fixed) {
  const Vec2 way = to - moving.centre;
  const Vec2 toward = fixed.centre - moving.centre;
  const double reach = moving.radius + fixed.radius;
  const double clearance = lengthSquared(toward) - reach * reach;
  if (clearance <= 0) return 0;
  // The smaller root of |toward - way * fraction| = reach.
  const double approach = dot(toward, way);
  const double discriminant = approach * approach - lengthSquared(way) * clearance;
  if (approach <= 0 || discriminant < 0) return std::nullopt;
  const double fraction = clearance / (approach + std::sqrt(discriminant));
  return fraction <= 1 ? std::optional(fraction) : std::nullopt;
}

DiscTree::DiscTree(std::span<const Disc> discs) {
  nodes_.reserve(discs.size());
  for (const Disc& disc : discs) nodes_.push_back({.disc = disc, .index = nodes_.size()});
  build(nodes_);
}

void DiscTree::build(std::span<Node> run) {
  if (run.empty()) return;
  Box box = boxOf(run.front().disc);
  for (const Node& node : run) box = box.joined(boxOf(node.disc));
  const bool wide = box.high.x - box.low.x >= box.high.y - box.low.y;
  const std::size_t middle = run.size() / 2;
  std::ranges::nth_element(run, run.begin() + static_cast<std::ptrdiff_t>(middle), {}, [&](const Node& node) {
    return std::pair(wide ? node.disc.centre.x : node.disc.centre.y, node.index);
  });
  run[middle].box = box;
  build(run.first(middle));
  build(run.subspan(middle + 1));
}

}  // namespace gamekeeper
