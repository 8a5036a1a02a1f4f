// The NPCs of one room: their bodies, their strategies and errands, and whom they touch.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/rules/npc_plan.hpp"
#include "sim/rules/room_modes.hpp"
#include "sim/strategies/strategy.hpp"

namespace gamekeeper {

class Rules;

struct Npc {
  /// An entity that it has touched, and the tick from which it can again.
  struct Touched {
    EntityId entity;
    Tick until = 0;

    void describe(Archive& archive) { archive(entity, until); }
  };

  EntityId entity;
  /// An index into the plan's breeds, and which of that breed it is. One that was made up during play has none.
  std::optional<std::uint32_t> breed;
  std::uint32_t number = 0;
  /// An index into the plan's strategies.
  std::optional<std::uint32_t> strategy;
  /// How the last `goTo` stands.
  NavStatus errand = NavStatus::idle;
  /// As of the last decision.
  Demeanour demeanour;
  /// An unreachable target is news from this tick on.
  Tick quietUntil = 0;
  std::vector<Touched> touched;
  /// The strategy's, which Npcs saves.
  std::unique_ptr<Strategy::State> state;

  void describe(Archive& archive) { archive(entity, breed, number, strategy, errand, demeanour, quietUntil, touched); }
};

/// They act while the round is played. They are not in play themselves, so they take no pickups and have no standing.
/// To remove one, despawn its entity.
class Npcs {
 public:
  /// The plan has an arena. All four outlive it.
  Npcs(const NpcPlan& plan, Stage& stage, Rules& rules, RoomModes& modes);

  /// Puts the doors back, and the game file's NPCs in the emptied world.
  void setUpRound();
  /// Moves each along its course.
  void move();
  /// Works out this tick's touches, and each one's course for the next.
  void decide();

  /// One more of a breed of the plan's, at a place of its own unless one is given.
  Result<EntityId> spawn(std::uint32_t breed, std::optional<Vec2> place = {});
  /// One that the game file does not have. Its strategy is one of the plan's, and its touch is only an event.
  Result<EntityId> spawn(const Breed& madeUp, Vec2 place);

  // Each of these takes a living NPC.

  /// Sends it to a place, and sets its strategy aside until it is there. With no way there it returns false, raises the
  /// event, and goes on with its strategy, or if it has none, waits for a door to open.
  bool goTo(EntityId entity, Vec2 place);
  /// Whether the last `goTo` got there.
  bool arrived(EntityId entity) const { return find(entity)->errand == NavStatus::arrived; }
  /// Ends any errand. The course holds until a strategy gives another.
  void steer(EntityId entity, Vec2 course);
  /// Starts it afresh on one of the plan's strategies, or on none.
  void setStrategy(EntityId entity, std::optional<std::uint32_t> strategy);

  /// No NPC sees, follows or touches this entity before that tick.
  void shield(EntityId entity, Tick until);

  /// Null for any other entity. It lasts until the next spawn or tick.
  const Npc* find(EntityId entity) const { return stage_.world.alive(entity) ? npcs_.find(entity) : nullptr; }
  /// It may still list those despawned during this tick.
  const PerEntity<Npc>& all() const { return npcs_; }
  const Breed& breedOf(const Npc& npc) const;
  const NpcPlan& plan() const { return plan_; }
  /// Whether a place, however wild, is on floor or a door.
  bool isOnFloor(Vec2 place) const;
  /// The doors, and each NPC's Walker.
  Scene& scene() { return scene_; }
  const Scene& scene() const { return scene_; }

  /// A watcher's `alert` and `sight`, and anybody's `safeUntil`.
  void showEntity(const Entity& entity, Facts& facts) const;
  /// Does nothing for any entity but an NPC.
  void showMind(const Entity& entity, Mind& mind) const;

  void describe(Archive& archive);

 private:
  struct Shield {
    EntityId entity;
    Tick until = 0;

    void describe(Archive& archive) { archive(entity, until); }
  };

  /// One that has vanished.
  struct Absent {
    std::uint32_t breed = 0;
    std::uint32_t number = 0;
    Tick until = 0;

    void describe(Archive& archive) { archive(breed, number, until); }
  };

  Npc& add(const Breed& breed, Vec2 place);
  EntityId addOfBreed(std::uint32_t breed, std::uint32_t number, std::optional<Vec2> place);
  Result<> checkRoomAt(std::optional<Vec2> place) const;
  void survey();
  void findTouches();
  void touch(Npc& npc, Entity& touched);
  void think(std::size_t row);
  void reportUnreachable(Npc& npc, EntityId quarry, Vec2 place);

  const NpcPlan& plan_;
  Stage& stage_;
  Rules& rules_;
  RoomModes& modes_;
  Scene scene_;
  PerEntity<Npc> npcs_;
  PerEntity<Shield> shields_;
  std::vector<Absent> absent_;
  /// How many of each breed there have been this round.
  std::vector<std::uint32_t> numbered_;
};

}  // namespace gamekeeper
