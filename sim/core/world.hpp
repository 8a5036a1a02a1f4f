// A room's entities, with what every rule set needs to know about each.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/difficulty.hpp"
#include "sim/core/ids.hpp"
#include "sim/core/math.hpp"

namespace gamekeeper {

class Archive;

/// An index into the rule set's teams.
using Team = std::uint8_t;

/// What the active modes do to an entity. The numbers are factors.
struct Effects {
  double score = 1;
  double speed = 1;
  double sight = 1;
  double grip = 1;
  std::optional<Difficulty> difficulty;

  void describe(auto& archive) { archive(score, speed, sight, grip, difficulty); }
};

/// On a grid, positions are (column, row) with a cell's centre on whole numbers. On a road they are metres.
struct Entity {
  EntityId id;
  Vec2 position;
  /// Where it was before this tick's movement. Set both to put it somewhere without passing through what lies between.
  Vec2 previous;
  double z = 0;
  /// Radians from +x toward +y.
  double heading = 0;
  double speed = 0;
  /// How far from its position it touches things.
  double radius = 0;
  double score = 0;
  Effects effects;
  /// Whose seat it is, if anybody's.
  PlayerId player = PlayerId::none;
  std::optional<Team> team;
  /// A bot's own level, where it is not the room's.
  std::optional<Difficulty> difficulty;
  /// Whether the rules decide its inputs: it is a bot, or its player is away.
  bool bot = false;
  /// Whether it competes just now, and so can take pickups and be given buffs. A gate or a caught hider does not.
  bool inPlay = false;
  /// Whether it is left out of the state, since clients have it in the `world` message, as they do a zone.
  bool hidden = false;
  std::string kind;
  /// What it can be found by, such as a gate's id. Most have none.
  std::string name;

  void placeAt(Vec2 place) { position = previous = place; }
  /// Adds points, multiplied as the active modes say.
  void award(double points) { score += points * effects.score; }
  void describe(Archive& archive);
};

/// Whether they touched at any moment of this tick's movement.
bool pathsMet(const Entity& a, const Entity& b);

class World {
 public:
  /// Takes the lowest free slot. References to entities last until the next spawn.
  Entity& spawn(std::string_view kind, Vec2 position);
  /// Does nothing if it is gone already.
  void despawn(EntityId id);
  /// Despawns everything. Old ids stay dead.
  void clear();
  /// Makes room for that many more entities. References to entities do not outlast it.
  void reserveMore(std::size_t entities);

  /// Null unless it is alive.
  const Entity* find(EntityId id) const { return alive(id) ? &slots_[id.slot] : nullptr; }
  Entity* find(EntityId id) { return alive(id) ? &slots_[id.slot] : nullptr; }
  /// The entity with that name, or no id.
  EntityId named(std::string_view name) const;
  bool alive(EntityId id) const { return id && id.slot < slots_.size() && slots_[id.slot].id == id; }
  /// For an entity that is known to be alive.
  const Entity& operator[](EntityId id) const { return slots_[id.slot]; }
  Entity& operator[](EntityId id) { return slots_[id.slot]; }

  /// The generation of the newest entity.
  std::uint32_t spawned() const { return spawned_; }
  /// Changes whenever an entity may have gone, so that whoever keeps ids need not check them all. It is not saved.
  std::uint64_t departures() const { return departures_; }
  /// Every slot in order. A free one has no id, and is neither a bot nor in play.
  std::span<const Entity> slots() const { return slots_; }
  std::span<Entity> slots() { return slots_; }

  void describe(Archive& archive);

 private:
  std::vector<Entity> slots_;
  std::uint32_t spawned_ = 0;
  std::uint64_t departures_ = 0;
  /// A heap of the free slots, lowest first.
  std::vector<std::uint32_t> free_;
};

}  // namespace gamekeeper
