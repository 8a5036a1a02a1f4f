#include "sim/rules/script/touches.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "sim/core/disc_tree.hpp"

namespace gamekeeper::scripting {
namespace {

/// Cars further apart than this in height are on different levels of a crossing.
constexpr double levelHeight = 3;

/// A disc that holds all of this tick's movement.
Disc sweptBy(const Entity& entity) {
  return {mix(entity.previous, entity.position, 0.5),
          entity.radius + length(entity.position - entity.previous) / 2 + 0.01};
}

}  // namespace

std::span<const Touches::Pair> Touches::findNew(const World& world, std::span<const EntityId> watchers) {
  thread_local std::vector<std::pair<double, EntityId>> byX;
  byX.clear();
  double widest = 0;
  for (const Entity& entity : world.slots()) {
    if (!entity.id || entity.radius == 0) continue;
    byX.emplace_back(sweptBy(entity).centre.x, entity.id);
    widest = std::max(widest, sweptBy(entity).radius);
  }
  std::ranges::sort(byX);

  std::swap(before_, touching_);
  touching_.clear();
  for (const EntityId id : watchers) {
    const Entity& watcher = world[id];
    const Disc swept = sweptBy(watcher);
    const double reach = swept.radius + widest;
    auto near = std::ranges::lower_bound(byX, std::pair(swept.centre.x - reach, EntityId{}));
    for (; near != byX.end() && near->first <= swept.centre.x + reach && touching_.size() < mostPairs; ++near) {
      const Entity& other = world[near->second];
      if (other.id == id || std::abs(other.z - watcher.z) > levelHeight || !pathsMet(watcher, other)) continue;
      if (id < other.id || !std::ranges::binary_search(watchers, other.id)) touching_.push_back({id, other.id});
    }
  }
  std::ranges::sort(touching_);
  new_.clear();
  std::ranges::set_difference(touching_, before_, std::back_inserter(new_));
  return new_;
}

}  // namespace gamekeeper::scripting
