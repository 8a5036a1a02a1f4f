// The doors of one sandbox room: who opens them, when they close, and how clients see them.
#pragma once

#include <optional>
#include <vector>

#include "sim/rules/npcs.hpp"
#include "sim/rules/sandbox/settings.hpp"

namespace gamekeeper::sandbox {

/// The scene's ground says which are open. Each has an entity, so that fog hides its state.
class Doors {
 public:
  /// All four outlive it.
  Doors(const Settings& settings, Stage& stage, Npcs& npcs, const RoomModes& modes);

  void setUpRound();
  /// Opens and closes those that work by themselves, and reports any that something else has worked.
  void update();
  /// Opens or closes the nearest one beside a player.
  Result<> work(const Entity& player);
  /// Opens a closed one that a player is walking into, if players may.
  void openAhead(const Entity& player, Vec2 course);

  /// The ground as it would be with every door open that a player can open.
  const Ground& unlocked() const { return unlocked_; }
  /// The door that an entity stands for, if any.
  std::optional<DoorId> doorOf(EntityId entity) const;
  void show(DoorId door, Facts& facts) const;

  void describe(Archive& archive);

 private:
  struct Leaf {
    EntityId entity;
    /// As last reported.
    bool open = false;
    std::optional<Tick> closesAt;

    void describe(Archive& archive) { archive(entity, open, closesAt); }
  };

  void eachBeside(const Entity& player, auto visit) const;
  void set(DoorId door, bool open, EntityId by = {});
  bool isBlocked(DoorId door) const;

  const Settings& settings_;
  Stage& stage_;
  Npcs& npcs_;
  const RoomModes& modes_;
  Ground& ground_;
  Ground unlocked_;
  /// In the order of the doors.
  PerEntity<Leaf> leaves_;
};

}  // namespace gamekeeper::sandbox
