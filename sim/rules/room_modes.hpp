// The modes of one room, and the buffs of its entities: their triggers, effects and events.
#pragma once

#include <bitset>
#include <string_view>
#include <vector>

#include "sim/core/per_entity.hpp"
#include "sim/modes/mode_machine.hpp"
#include "sim/rules/mode_plan.hpp"
#include "sim/rules/stage.hpp"

namespace gamekeeper {

/// A mode that starts on tick T and lasts n ticks acts on the ticks after T, and completes on T + n.
class RoomModes {
 public:
  /// Both outlive it.
  RoomModes(const ModePlan& plan, Stage& stage);

  /// The host's command, between ticks. One for a buff goes to every entity in play, and works if it works on any.
  Result<> command(ModeAction action, std::string_view id);
  /// Asks during a tick for a start, which `trigger` tries. A buff goes to that entity.
  void request(std::size_t mode, EntityId entity) { requests_.push_back({mode, entity}); }

  /// Lets a tick's time pass.
  void advance();
  /// Starts what was requested, what is due and what this tick's events call for, and brings the effects up to date.
  void trigger();
  /// Writes every entity's effects. Besides `trigger` and `command`, whoever spawns an entity between ticks calls it.
  void applyEffects();
  /// Cancels every active mode, as the round ends.
  void cancelAll();
  /// Forgets the last round's statuses and cooldowns.
  void reset();

  /// For one of the room's, by its index in the game's.
  bool isActive(std::size_t mode) const { return room_.machine.isActive(mode); }

  /// `modes`, with each of the room's.
  void showRoom(Facts& facts) const;
  /// `modes`, if any of the entity's buffs is active or cooling.
  void showEntity(EntityId entity, Facts& facts) const;

  void describe(Archive& archive);

 private:
  /// The room, which has no id, or an entity that has had a buff.
  struct Holder {
    EntityId entity;
    ModeMachine machine;
    /// What triggers started on the tick `triggeredOn`. None does so twice in a tick, and so every chain ends.
    std::bitset<mostModes> triggered;
    Tick triggeredOn = -1;
  };

  struct Request {
    std::size_t mode = 0;
    EntityId entity;
  };

  class Reporter;

  Holder& holderOf(EntityId entity);
  Result<> perform(Holder& holder, ModeAction action, std::size_t mode);
  Result<> commandEveryEntity(ModeAction action, std::size_t mode);
  void cancel(Holder& holder);
  void startOnce(Holder& holder, std::size_t mode);
  void start(std::size_t mode, EntityId subject);
  bool isDue(const PlannedMode& mode) const;
  void startByEvents();
  void applyBuffs(const Holder& holder, Entity& entity);

  const ModePlan& plan_;
  Stage& stage_;
  Holder room_;
  PerEntity<Holder> buffed_;
  std::vector<Request> requests_;
  /// Scratch: the effects of the room's active modes.
  std::vector<const PlannedEffect*> inForce_;
  /// Whether some entity's effects may be other than the plain ones.
  bool affecting_ = false;
};

}  // namespace gamekeeper
