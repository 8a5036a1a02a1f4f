#include "sim/core/world.hpp"

#include <algorithm>
#include <functional>

#include "sim/core/archive.hpp"
#include "sim/core/disc_tree.hpp"

namespace gamekeeper {
namespace {

bool isFinite(const Entity& entity) {
  const Effects& effects = entity.effects;
  return std::isfinite(entity.score + effects.score + effects.speed + effects.sight + effects.grip);
}

}  // namespace

void Entity::describe(Archive& archive) {
  archive.modest(id, position, previous, z, heading, speed, radius);
  archive(score, effects, player, team, difficulty, bot, inPlay, hidden, kind, name);
}

bool pathsMet(const Entity& a, const Entity& b) {
  // A little further than they are wide, so that whoever stops on reaching the other has touched it.
  constexpr double slack = 0.01;
  return firstTouch({a.previous - b.previous, a.radius + slack}, a.position - b.position, {{}, b.radius}).has_value();
}

Entity& World::spawn(std::string_view kind, Vec2 position) {
  auto slot = static_cast<std::uint32_t>(slots_.size());
  if (free_.empty()) {
    slots_.emplace_back();
    free_.reserve(slots_.capacity());
  } else {
    slot = free_.front();
    std::ranges::pop_heap(free_, std::greater{});
    free_.pop_back();
  }
  Entity& entity = slots_[slot];
  entity.id = {.generation = ++spawned_, .slot = slot};
  entity.kind = kind;
  entity.placeAt(position);
  return entity;
}

void World::despawn(EntityId id) {
  if (!alive(id)) return;
  ++departures_;
  slots_[id.slot] = {};
  free_.push_back(id.slot);
  std::ranges::push_heap(free_, std::greater{});
}

void World::clear() {
  ++departures_;
  slots_.clear();
  free_.clear();
}

void World::reserveMore(std::size_t entities) {
  slots_.reserve(slots_.size() + entities);
  free_.reserve(slots_.capacity());
}

EntityId World::named(std::string_view name) const {
  const auto found = std::ranges::find(slots_, name, &Entity::name);
  return name.empty() || found == slots_.end() ? EntityId{} : found->id;
}

void World::describe(Archive& archive) {
  archive(slots_, spawned_);
  if (!archive.restoring()) return;
  ++departures_;
  free_.clear();
  for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
    Entity& entity = slots_[slot];
    archive.require(!entity.id || (entity.id.slot == slot && entity.id.generation <= spawned_ && isFinite(entity)));
    if (entity.id) continue;
    entity = {};
    // A list in rising order is a heap already.
    free_.push_back(slot);
  }
}

}  // namespace gamekeeper
