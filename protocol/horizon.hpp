// Works out which entities a client has in view, under fog and a view radius.
#pragma once

#include <compare>
#include <optional>
#include <span>
#include <vector>

#include "sim/grid/nearby.hpp"
#include "sim/rules/match.hpp"

namespace gamekeeper {

/// An entity in view stays there until it is this many radii away, so that one at the edge does not flicker.
inline constexpr double viewRadiusSlack = 1.1;

/// Clients with the same outlook are sent the same entities. The default one has them all.
struct Outlook {
  View view = View::everything;
  /// Whose entity the view radius goes around, where there is one. With `PlayerId::none`, the leader's.
  std::optional<PlayerId> around;

  friend auto operator<=>(const Outlook&, const Outlook&) = default;
};

/// With `PlayerId::none`, a spectator's.
Outlook outlookOf(const Match& match, PlayerId player);

class Horizon {
 public:
  explicit Horizon(const Match& match) : match_(match) {}

  /// Call it after every step.
  void update();
  /// Replaces `now` with the entities in view. Both lists are in the order of their slots.
  void list(const Outlook& outlook, std::span<const EntityId> before, std::vector<EntityId>& now) const;
  /// Whether a place is within the radius of an outlook that has one.
  bool reaches(const Outlook& outlook, Vec2 place) const;
  /// An entity's place in the whole standings, or 0. Only where the game has a view radius.
  int placeOf(EntityId entity) const { return match_.stage().world.alive(entity) ? places_[entity.slot] : 0; }

  static bool holds(std::span<const EntityId> list, EntityId entity);

 private:
  struct Spot {
    Cell cell;
    Vec2 position;
    EntityId entity;
  };

  const Entity* centreOf(const Outlook& outlook) const;
  Cell cellOf(Vec2 place) const;

  const Match& match_;
  Nearby<Spot> spots_;
  /// By slot.
  std::vector<int> places_;
};

}  // namespace gamekeeper
