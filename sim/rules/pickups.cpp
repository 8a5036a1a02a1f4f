#include "sim/rules/pickups.hpp"

#include <algorithm>
#include <functional>

#include "sim/rules/topics.hpp"

namespace gamekeeper {
namespace {

/// In one tick.
constexpr std::size_t usualTouches = 4;

}  // namespace

void Pickups::setUpRound() {
  spots_.resize(plan_.pickups.size());
  returns_.clear();
  returns_.reserve(spots_.size());
  if (!spots_.empty()) touches_.reserve(usualTouches);
  for (std::size_t pickup = 0; pickup < spots_.size(); ++pickup) layOut(pickup);
}

void Pickups::layOut(std::size_t pickup) {
  const PlannedPickup& planned = plan_.pickups[pickup];
  Entity& entity = stage_.world.spawn(planned.kind, planned.disc.centre);
  entity.radius = planned.disc.radius;
  spots_[pickup] = {entity.id};
}

void Pickups::collect() {
  if (spots_.empty()) return;
  touches_.clear();
  double order = 0;
  for (const Leg& leg : stage_.legs) {
    const Entity* entity = stage_.world.find(leg.entity);
    if (entity != nullptr && entity->inPlay) findTouches(*entity, leg, order++);
  }
  for (const Entity& entity : stage_.world.slots()) {
    if (entity.inPlay) findTouches(entity, {entity.id, entity.previous, entity.position}, order);
  }
  std::ranges::sort(touches_, std::less{});
  for (const Touch& touch : touches_) {
    if (spots_[touch.pickup].entity) take(touch.pickup, stage_.world[touch.taker]);
  }
  // Last, so that a pickup is shown before it can be taken again.
  while (!returns_.empty() && returns_.front().first <= stage_.tick) {
    layOut(returns_.front().second);
    std::ranges::pop_heap(returns_, std::greater{});
    returns_.pop_back();
  }
}

inline void Pickups::findTouches(const Entity& entity, const Leg& leg, double order) {
  plan_.tree.sweep({leg.from, entity.radius}, leg.to, [&](std::size_t pickup, double fraction) {
    const PlannedPickup& planned = plan_.pickups[pickup];
    if (!stage_.world.alive(spots_[pickup].entity) || (planned.team && planned.team != entity.team)) return;
    touches_.push_back({order + fraction, lengthSquared(planned.disc.centre - leg.from), entity.id, pickup});
  });
}

void Pickups::take(std::size_t pickup, Entity& taker) {
  const PlannedPickup& planned = plan_.pickups[pickup];
  Spot& spot = spots_[pickup];
  taker.award(planned.points);
  if (planned.mode) modes_.request(*planned.mode, taker.id);

  Facts& facts = stage_.events.emit(pickupTopic, taker.id).facts;
  facts.id("pickup", spot.entity);
  facts.text("kind", planned.kind);
  facts.hundredths("points", planned.points * taker.effects.score);

  stage_.world.despawn(spot.entity);
  spot = {};
  if (planned.respawn) spot.backAt = stage_.tick + std::max<Tick>(stage_.ticksIn(*planned.respawn), 1);
  awaitReturn(pickup);
}

void Pickups::awaitReturn(std::size_t pickup) {
  if (!spots_[pickup].backAt) return;
  returns_.emplace_back(*spots_[pickup].backAt, pickup);
  std::ranges::push_heap(returns_, std::greater{});
}

void Pickups::describe(Archive& archive) {
  archive(spots_);
  if (!archive.restoring()) return;
  archive.require(spots_.size() == plan_.pickups.size());
  returns_.clear();
  for (std::size_t pickup = 0; pickup < spots_.size(); ++pickup) {
    const Entity* entity = stage_.world.find(spots_[pickup].entity);
    archive.require(entity == nullptr || !entity->inPlay);
    awaitReturn(pickup);
  }
}

}  // namespace gamekeeper
