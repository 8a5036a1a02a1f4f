// Who is in which zone of one room.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "sim/core/archive.hpp"
#include "sim/rules/stage.hpp"
#include "sim/rules/zone_plan.hpp"

namespace gamekeeper {

class Npcs;

/// Zones watch the centres of NPCs and of entities in play. Each that has a name or a class is also a hidden entity of
/// kind `zone` at its middle, which `World::named` finds.
class Zones {
 public:
  /// Both outlive it.
  Zones(const ZonePlan& plan, Stage& stage) : plan_(plan), stage_(stage) {}

  /// Forgets everybody, and puts the zones' entities in the emptied world.
  void setUpRound();
  /// Raises the events of this tick's movement. Whoever crosses a zone within one tick enters it and leaves it.
  void watch(const Npcs* npcs);

  /// The shape and props of a zone's entity, or null for any other.
  const MapObject* zoneOf(EntityId entity) const;

  void describe(Archive& archive);

 private:
  struct Visit {
    EntityId entity;
    std::uint32_t zone = 0;

    friend auto operator<=>(const Visit&, const Visit&) = default;
    void describe(Archive& archive) { archive(entity, zone); }
  };

  void follow(const Leg& leg, bool endsTick);
  void report(std::string_view topic, const std::vector<Visit>& visits, const std::vector<Visit>& except);
  void raise(std::string_view topic, Visit visit);

  const ZonePlan& plan_;
  Stage& stage_;
  /// In the plan's order.
  std::vector<EntityId> entities_;
  /// Each list of visits is sorted.
  std::vector<Visit> inside_;
  /// Not saved: last tick's `inside_`, and the zones that were touched at all during this one.
  std::vector<Visit> before_;
  std::vector<Visit> touched_;
};

}  // namespace gamekeeper
