// The pickups of one room: who takes each, and when it is back.
#pragma once

#include <compare>
#include <optional>
#include <utility>
#include <vector>

#include "sim/rules/pickup_plan.hpp"
#include "sim/rules/room_modes.hpp"

namespace gamekeeper {

/// A pickup is an entity while it lies there, and a new one each time that it is back.
class Pickups {
 public:
  /// All three outlive it.
  Pickups(const PickupPlan& plan, Stage& stage, RoomModes& modes) : plan_(plan), stage_(stage), modes_(modes) {}

  /// Lays them all out in the emptied world.
  void setUpRound();
  /// Gives each to whoever touched it first along this tick's movement, and brings back those that are due.
  void collect();

  const PickupPlan& plan() const { return plan_; }
  /// Whether one of the plan's is there to be taken.
  bool lies(std::size_t pickup) const { return stage_.world.alive(spots_[pickup].entity); }
  /// It is dead while the pickup is away.
  EntityId entityOf(std::size_t pickup) const { return spots_[pickup].entity; }

  void describe(Archive& archive);

 private:
  struct Spot {
    /// None while it is away.
    EntityId entity;
    std::optional<Tick> backAt;

    void describe(Archive& archive) { archive(entity, backAt); }
  };

  /// Ordered as they happened. Of those who touch at one moment, the nearest comes first.
  struct Touch {
    double when = 0;
    double distanceSquared = 0;
    EntityId taker;
    std::size_t pickup = 0;

    friend auto operator<=>(const Touch&, const Touch&) = default;
  };

  void layOut(std::size_t pickup);
  void findTouches(const Entity& entity, const Leg& leg, double order);
  void take(std::size_t pickup, Entity& taker);
  void awaitReturn(std::size_t pickup);

  const PickupPlan& plan_;
  Stage& stage_;
  RoomModes& modes_;
  /// In the plan's order.
  std::vector<Spot> spots_;
  /// A heap of the spots' `backAt` and indexes, earliest first.
  std::vector<std::pair<Tick, std::size_t>> returns_;
  std::vector<Touch> touches_;
};

}  // namespace gamekeeper
