#include "sim/rules/zones.hpp"

#include <algorithm>
#include <functional>

#include "sim/content/map_object.hpp"
#include "sim/rules/npcs.hpp"
#include "sim/rules/topics.hpp"

namespace gamekeeper {

void Zones::setUpRound() {
  inside_.clear();
  entities_.assign(plan_.zones.size(), {});
  for (std::size_t index = 0; index < entities_.size(); ++index) {
    const MapObject& zone = *plan_.zones[index];
    if (zone.title().empty()) continue;
    Entity& entity = stage_.world.spawn("zone", zone.shape.centre());
    entity.name = zone.title();
    entity.hidden = true;
    entities_[index] = entity.id;
  }
}

void Zones::watch(const Npcs* npcs) {
  if (plan_.zones.empty()) return;
  std::swap(before_, inside_);
  inside_.clear();
  touched_.clear();
  const auto isWatched = [&](const Entity& entity) {
    return entity.inPlay || (!entity.hidden && npcs != nullptr && npcs->find(entity.id) != nullptr);
  };
  for (const Leg& leg : stage_.legs) {
    if (stage_.world.alive(leg.entity) && isWatched(stage_.world[leg.entity])) follow(leg, false);
  }
  for (const Entity& entity : stage_.world.slots()) {
    if (isWatched(entity)) follow({entity.id, entity.previous, entity.position}, true);
  }
  if (touched_.empty() && before_.empty()) return;
  std::ranges::sort(inside_, std::less{});
  std::ranges::sort(touched_, std::less{});
  touched_.erase(std::unique(touched_.begin(), touched_.end()), touched_.end());
  // Leaving comes first, so that a step from one zone into the next ends with the entering.
  report(zoneLeftTopic, before_, inside_);
  for (const Visit& visit : touched_) {
    if (!std::binary_search(before_.begin(), before_.end(), visit) &&
        !std::binary_search(inside_.begin(), inside_.end(), visit)) {
      raise(zoneEnteredTopic, visit);
      raise(zoneLeftTopic, visit);
    }
  }
  report(zoneEnteredTopic, inside_, before_);
}

void Zones::follow(const Leg& leg, bool endsTick) {
  plan_.tree.sweep({leg.from}, leg.to, [&](std::size_t index, double /*fraction*/) {
    const Shape& shape = plan_.zones[index]->shape;
    const Visit visit{leg.entity, static_cast<std::uint32_t>(index)};
    const bool holds = shape.holds(leg.to);
    if (holds && endsTick) inside_.push_back(visit);
    if (holds || shape.holds(leg.from) || shape.liesBetween(leg.from, leg.to)) touched_.push_back(visit);
  });
}

void Zones::report(std::string_view topic, const std::vector<Visit>& visits, const std::vector<Visit>& except) {
  for (const Visit& visit : visits) {
    if (!std::binary_search(except.begin(), except.end(), visit)) raise(topic, visit);
  }
}

void Zones::raise(std::string_view topic, Visit visit) {
  const MapObject& zone = *plan_.zones[visit.zone];
  Event& event = stage_.events.emit(topic, visit.entity);
  event.zone = visit.zone;
  event.facts.text("zone", plan_.ids[visit.zone]);
  if (!zone.title().empty()) event.facts.text("name", zone.title());
  if (!zone.className.empty()) event.facts.text("class", zone.className);
}

const MapObject* Zones::zoneOf(EntityId entity) const {
  const auto found = std::ranges::find(entities_, entity);
  return entity && found != entities_.end() ? plan_.zones[static_cast<std::size_t>(found - entities_.begin())]
                                            : nullptr;
}

void Zones::describe(Archive& archive) {
  if (plan_.zones.empty()) return;
  archive(entities_, inside_);
  archive.require(entities_.size() == plan_.zones.size() && std::is_sorted(inside_.begin(), inside_.end()) &&
                  std::ranges::all_of(inside_, [&](const Visit& visit) { return visit.zone < entities_.size(); }));
}

}  // namespace gamekeeper
