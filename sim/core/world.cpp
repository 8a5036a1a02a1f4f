#include "sim/core/world.hpp"

#include <algorithm>

#include "sim/core/archive.hpp"

namespace gamekeeper {

void Entity::describe(Archive& archive) {
  archive(id, position, previous, z, heading, speed, radius, score, effects, player, team, difficulty, bot, inPlay,
          kind, name);
}

Entity& World::spawn(std::string_view kind, Vec2 position) {
  while (firstFree_ < slots_.size() && slots_[firstFree_].id) ++firstFree_;
  if (firstFree_ == slots_.size()) slots_.emplace_back();
  Entity& entity = slots_[firstFree_];
  entity.id = {.generation = ++spawned_, .slot = firstFree_};
  entity.kind = kind;
  entity.placeAt(position);
  return entity;
}

void World::despawn(EntityId id) {
  if (!alive(id)) return;
  slots_[id.slot] = {};
  firstFree_ = std::min(firstFree_, id.slot);
}

void World::clear() {
  slots_.clear();
  firstFree_ = 0;
}

EntityId World::named(std::string_view name) const {
  const auto found = std::ranges::find(slots_, name, &Entity::name);
  return name.empty() || found == slots_.end() ? EntityId{} : found->id;
}

void World::describe(Archive& archive) {
  archive(slots_, spawned_);
  if (!archive.restoring()) return;
  firstFree_ = 0;
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    archive.require(!slots_[slot].id || slots_[slot].id.slot == slot);
  }
}

}  // namespace gamekeeper
