#include "protocol/horizon.hpp"

#include <algorithm>
#include <cmath>

namespace gamekeeper {
namespace {

/// The index's cells are sized so that this many span the furthest view, whatever the game's units.
constexpr int cellsInView = 15;

}  // namespace

Outlook outlookOf(const Match& match, PlayerId player) {
  Outlook outlook{match.viewOf(player)};
  if (!match.game().viewRadius) return outlook;
  const Player* seated = match.findPlayer(player);
  outlook.around = seated && match.stage().world.alive(seated->entity) ? player : PlayerId::none;
  return outlook;
}

void Horizon::update() {
  if (!match_.game().viewRadius) return;
  const auto entities = match_.stage().world.slots();
  spots_.reset(entities.size());
  for (const Entity& entity : entities) {
    if (entity.id && !entity.hidden) spots_.add({cellOf(entity.position), entity.position, entity.id});
  }
  places_.assign(entities.size(), 0);
  for (const Standing& standing : match_.rules().standings()) places_[standing.entity.slot] = standing.place;
}

Cell Horizon::cellOf(Vec2 place) const {
  const Vec2 scaled = place * (cellsInView / (*match_.game().viewRadius * viewRadiusSlack));
  const auto whole = [](double value) { return static_cast<int>(std::floor(std::fmin(std::fmax(value, -1e9), 1e9))); };
  return {whole(scaled.x), whole(scaled.y)};
}

const Entity* Horizon::centreOf(const Outlook& outlook) const {
  if (const Player* player = match_.findPlayer(*outlook.around)) return match_.stage().world.find(player->entity);
  const auto standings = match_.rules().standings();
  return standings.empty() ? nullptr : match_.stage().world.find(standings.front().entity);
}

bool Horizon::holds(std::span<const EntityId> list, EntityId entity) {
  const auto found = std::ranges::lower_bound(list, entity.slot, {}, &EntityId::slot);
  return found != list.end() && *found == entity;
}

bool Horizon::reaches(const Outlook& outlook, Vec2 place) const {
  const Entity* centre = centreOf(outlook);
  const double radius = *match_.game().viewRadius;
  return centre != nullptr && lengthSquared(place - centre->position) <= radius * radius;
}

void Horizon::list(const Outlook& outlook, std::span<const EntityId> before, std::vector<EntityId>& now) const {
  const World& world = match_.stage().world;
  now.clear();
  if (!outlook.around) {
    now.reserve(world.slots().size());
    for (const Entity& entity : world.slots()) {
      if (entity.id && match_.sees(outlook.view, entity)) now.push_back(entity.id);
    }
    return;
  }
  const Entity* centre = centreOf(outlook);
  if (centre == nullptr) return;
  const double radius = *match_.game().viewRadius;
  const double furthest = radius * viewRadiusSlack;
  // One cell more allows for rounding.
  spots_.each(cellOf(centre->position), cellsInView + 1, [&](const Spot& spot) {
    const double away = lengthSquared(spot.position - centre->position);
    const bool isNear = away <= radius * radius || (away <= furthest * furthest && holds(before, spot.entity));
    if (isNear && match_.sees(outlook.view, world[spot.entity])) now.push_back(spot.entity);
  });
  std::ranges::sort(now, {}, &EntityId::slot);
}

}  // namespace gamekeeper
