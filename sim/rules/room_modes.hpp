// The modes of one room, and the buffs of its entities: their triggers, effects and events.
#pragma once

#include <bitset>
#include <memory>
#include <string_view>
#include <vector>

#include "sim/core/per_entity.hpp"
#include "sim/modes/mode_machine.hpp"
#include "sim/rules/mode_plan.hpp"
#include "sim/rules/stage.hpp"

namespace gamekeeper {

/// A host may command the modes that the game file allows, and an admin any.
enum class Commander : std::uint8_t { host, admin };
constexpr auto namesOf(Commander /*tag*/) { return words("host", "admin"); }

/// A room's hooks for its modes. The holder of one of the room's own is no id. Each may command modes, and spawn.
class ModeWatcher {
 public:
  virtual ~ModeWatcher() = default;

  virtual bool canStart(std::size_t mode, EntityId holder) = 0;
  virtual void onStart(std::size_t mode, EntityId holder) = 0;
  virtual void onUpdate(std::size_t mode, EntityId holder, double dt) = 0;
  virtual void onStop(std::size_t mode, EntityId holder, ModeChange how) = 0;
};

/// A mode that starts on tick T and lasts n ticks acts on the ticks after T, and completes on T + n.
class RoomModes {
 public:
  /// Both outlive it.
  RoomModes(const ModePlan& plan, Stage& stage);

  /// A command between ticks. One for a buff goes to every entity in play, and works if it works on any.
  Result<> command(ModeAction action, std::string_view id, Commander commander);
  /// A script's command, to the room's mode or to one entity's buff. Its effects wait for `applyEffects`.
  Result<> command(ModeAction action, std::size_t mode, EntityId holder);
  ModeReading read(std::size_t mode, EntityId holder) const;
  /// It outlives every later call.
  void watch(ModeWatcher& watcher) { watcher_ = &watcher; }
  /// Asks during a tick for a start, which `trigger` tries. A buff goes to that entity.
  void request(std::size_t mode, EntityId entity) { requests_.push_back({mode, entity}); }

  /// Lets a tick's time pass.
  void advance();
  /// Starts what was requested, what is due and what this tick's events call for, and brings the effects up to date.
  void trigger();
  /// The same for just the events from that index on, which came after `trigger`.
  void triggerFrom(std::size_t firstEvent);
  /// Writes every entity's effects. Besides `trigger` and `command`, whoever spawns an entity between ticks calls it.
  void applyEffects();
  /// Cancels every active mode, as the round ends.
  void cancelAll();
  /// Forgets the last round's statuses and cooldowns.
  void reset();
  /// Sets aside what the first buffs of those in play will need, so that the ticks of a usual room allocate nothing.
  void beginPlay();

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

  /// A hook may add one while another's machine is at work, so the holders stay put.
  struct Buffed {
    EntityId entity;
    std::unique_ptr<Holder> holder;
  };

  struct Request {
    std::size_t mode = 0;
    EntityId entity;
  };

  class Reporter;

  const Holder* findHolder(EntityId entity) const;
  Holder& holderOf(EntityId entity);
  void eachSlot(auto visit);
  Result<> perform(Holder& holder, ModeAction action, std::size_t mode);
  Result<> commandEveryEntity(ModeAction action, std::size_t mode);
  void cancel(Holder& holder);
  void startOnce(Holder& holder, std::size_t mode);
  void start(std::size_t mode, EntityId subject);
  bool isDue(const PlannedMode& mode) const;
  void applyBuffs(const Holder& holder, Entity& entity);

  const ModePlan& plan_;
  Stage& stage_;
  Holder room_;
  PerEntity<Buffed> buffed_;
  /// Unused, and waiting for an entity.
  std::vector<std::unique_ptr<Holder>> spares_;
  ModeWatcher* watcher_ = nullptr;
  /// While the round's modes are being cancelled, when no hook may start another.
  bool closing_ = false;
  std::vector<Request> requests_;
  /// Scratch: the effects of the room's active modes.
  std::vector<const PlannedEffect*> inForce_;
  /// Whether some entity's effects may be other than the plain ones.
  bool affecting_ = false;
};

}  // namespace gamekeeper
