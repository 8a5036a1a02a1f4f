#include "sim/strategies/scene.hpp"

#include <algorithm>

namespace gamekeeper {
namespace {

/// In cells of travel. Players mind a long shoving match at a junction more than a brief overlap.
constexpr double patience = 16;

}  // namespace

Scene::Scene(const Arena& arena, World& world, int tickRate)
    : arena_(arena),
      world_(world),
      tickRate_(tickRate),
      ground_(arena.nav),
      crowd_(world, ground_, tickRate, patience) {}

void Scene::survey(std::span<const EntityId> overlooked) {
  ++surveys_;
  overlooked_.assign(overlooked.begin(), overlooked.end());
  std::ranges::sort(overlooked_);
}

bool Scene::finds(std::string_view kind, EntityId id) const {
  const Entity* entity = world_.find(id);
  if (entity == nullptr) return false;
  const bool matches = entity->inPlay ? kind == playerKind || entity->kind == kind
                                      : entity->kind == kind && !entity->bot && entity->player == PlayerId::none;
  return matches && arena_.nav.grid().contains(cellAt(entity->position)) &&
         !std::ranges::binary_search(overlooked_, id);
}

const Nearby<Whereabouts>& Scene::all(std::string_view kind) {
  const auto known = std::ranges::find(rosters_, kind, &Roster::kind);
  Roster& roster = known != rosters_.end() ? *known : rosters_.emplace_back(std::string(kind));
  if (std::exchange(roster.survey, surveys_) == surveys_) return roster.members;

  thread_local std::vector<Whereabouts> found;
  found.clear();
  for (const Entity& entity : world_.slots()) {
    if (finds(kind, entity.id)) found.push_back({entity.id, cellAt(entity.position), entity.position});
  }
  roster.members.reset(found.size());
  for (const Whereabouts& each : found) roster.members.add(each);
  return roster.members;
}

std::span<const Whereabouts> Scene::nearest(std::string_view kind, const Entity& from, std::size_t most, double range) {
  const Nearby<Whereabouts>& members = all(kind);
  const auto order = [&](const Whereabouts& each) {
    return std::pair(lengthSquared(each.position - from.position), each.id);
  };
  thread_local std::vector<Whereabouts> found;
  const Grid& grid = arena_.nav.grid();
  range = std::min<double>(range, grid.width() + grid.height());
  // Widening by turns keeps the work to the neighbourhood where there are many.
  for (double reach = members.all().size() > 4 * most ? std::min(range, 4.0) : range;;
       reach = std::min(range, 3 * reach)) {
    found.clear();
    members.each(cellAt(from.position), static_cast<int>(reach) + 1, [&](const Whereabouts& each) {
      if (order(each).first <= reach * reach && each.id != from.id && world_.alive(each.id)) found.push_back(each);
    });
    if (found.size() >= most || reach >= range) break;
  }
  const std::size_t kept = std::min(most, found.size());
  std::ranges::partial_sort(found, found.begin() + static_cast<std::ptrdiff_t>(kept), {}, order);
  return std::span(found).first(kept);
}

bool Scene::sees(const Entity& viewer, const Cone& cone, Vec2 place) const {
  const Cell from = cellAt(viewer.position);
  const Cell to = cellAt(place);
  const Vec2 offset = place - viewer.position;
  if (from == to) return true;
  return lengthSquared(offset) <= cone.range() * cone.range() && cone.covers(unitVector(viewer.heading), offset) &&
         ground_.lineOfSight(from, to);
}

}  // namespace gamekeeper
