// Finds which of many fixed discs a moving disc touches.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "sim/core/math.hpp"

namespace gamekeeper {

struct Disc {
  Vec2 centre;
  double radius = 0;
};

/// How far along its way to `to`, from 0 to 1, the moving disc first touches the fixed one.
std::optional<double> firstTouch(Disc moving, Vec2 to, Disc fixed);

/// A tree of bounding boxes, which never changes. A query takes logarithmic time however the discs are spread.
class DiscTree {
 public:
  DiscTree() = default;
  explicit DiscTree(std::span<const Disc> discs);

  /// Calls `touched(index, fraction)` with the `firstTouch` of each disc that is touched, in no stated order.
  void sweep(Disc moving, Vec2 to, auto touched) const {
    const Box swept = boxOf(moving).joined(boxOf({to, moving.radius}));
    if (nodes_.empty() || !nodes_[nodes_.size() / 2].box.meets(swept)) return;
    search(nodes_, swept, [&](const Node& node) {
      if (const auto fraction = firstTouch(moving, to, node.disc)) touched(node.index, *fraction);
    });
  }

 private:
  struct Box {
    Vec2 low;
    Vec2 high;

    Box joined(const Box& other) const {
      return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
              {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    bool meets(const Box& other) const {
      return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
  };

  /// The middle node of a run is its root, and has the box of the whole run.
  struct Node {
    Box box;
    Disc disc;
    std::size_t index = 0;
  };

  static Box boxOf(Disc disc) {
    const Vec2 corner{disc.radius, disc.radius};
    return {disc.centre - corner, disc.centre + corner};
  }
  static void build(std::span<Node> run);

  static void search(std::span<const Node> run, const Box& box, const auto& visit) {
    while (!run.empty()) {
      const std::size_t middle = run.size() / 2;
      if (!run[middle].box.meets(box)) return;
      visit(run[middle]);
      search(run.first(middle), box, visit);
      run = run.subspan(middle + 1);
    }
  }

  std::vector<Node> nodes_;
};

}  // namespace gamekeeper
