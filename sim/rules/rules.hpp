// The one interface between a rule set and everything else.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/core/input.hpp"
#include "sim/core/result.hpp"
#include "sim/grid/cell.hpp"
#include "sim/rules/stage.hpp"

namespace gamekeeper {

class Field;
class ProgressTracker;
class Road;
class Npcs;
class Pickups;
class RoomModes;
struct GridMap;
struct Mind;

/// Names a set of clients that see the same entities. A rule set with fog numbers its own, from 1.
enum class View : std::uint32_t { everything };  // NOLINT(performance-enum-size): the values are not enumerated

struct Standing {
  EntityId entity;
  /// From 1. Equals share a place.
  int place = 0;
};

/// The parts of a room that the match runs under every rule set. They last as long as the rules.
struct Fixtures {
  /// Null where the game can have no NPCs and works no doors.
  Npcs* npcs = nullptr;
  const Pickups& pickups;
  const RoomModes& modes;
};

/// One room's rules, and the state that is particular to them. They act on the Stage that they were made for.
class Rules {
 public:
  virtual ~Rules() = default;

  /// Called once, before anything else.
  virtual void attach(const Fixtures& /*fixtures*/) {}
  /// Forgets the last round, and fills the emptied world with bots and fixtures. Called as the lobby opens.
  virtual void setUpRound() = 0;
  /// Spawns an entity for a seat, in any phase but `finished`. The caller then sets its `player` and `bot`.
  virtual EntityId enter(std::optional<Team> team) = 0;
  /// Forgets a seat's entity, which is about to be despawned.
  virtual void exit(EntityId entity) = 0;
  /// Called on the tick that the countdown ends.
  virtual void beginPlay() {}
  /// Called on the tick that the round ends, before the results are read.
  virtual void endPlay() {}

  /// Takes each input as it arrives, in any phase. It holds until the next.
  virtual void steer(EntityId entity, const Input& input) = 0;
  /// A player's one-off, by its index in the rule set's actions. Only while playing.
  virtual Result<> act(EntityId /*entity*/, std::size_t /*action*/) { return {}; }
  /// An NPC has caught an entity that is in play. Only where the habitat allows that.
  virtual void capture(EntityId /*entity*/, EntityId /*npc*/) {}

  // What a script may do to a player's or a bot's entity.

  /// Where it lands if it is put at that place, if it can be. The caller then places the entity there.
  virtual std::optional<Vec2> carry(EntityId /*entity*/, Vec2 place) { return place; }
  /// Adds to its velocity, where it has one of its own.
  virtual void push(EntityId /*entity*/, Vec2 /*velocity*/) {}
  /// Takes that velocity away.
  virtual void halt(EntityId /*entity*/) {}
  /// Replaces the input that a bot has chosen for the next tick.
  virtual void overrule(EntityId entity, const Input& input) { steer(entity, input); }
  /// In cells a second where they walk freely on a grid, and otherwise 0.
  virtual double walkingSpeed() const { return 0; }

  // The rules' share of a tick while playing, in order.

  /// Movement and collisions.
  virtual void move() = 0;
  /// Progress along roads.
  virtual void measure() {}
  /// Bots' inputs for the next tick, scores, and the end of the round.
  virtual void decide() = 0;

  /// Works out who sees what. Called last in every tick of every phase, and after a restore.
  virtual void look() {}
  /// The view of a seat, or with neither team nor entity, of a spectator.
  virtual View viewOf(std::optional<Team> /*team*/, EntityId /*entity*/) const { return View::everything; }
  /// Never asked about `View::everything`.
  virtual bool sees(View /*view*/, const Entity& /*entity*/) const { return true; }

  /// Where the rules keep their own progress along the rule set's road.
  virtual ProgressTracker* tracker() { return nullptr; }

  /// Leader first, in every phase. Every client gets them, so they give no position away.
  virtual std::span<const Standing> standings() const = 0;

  /// Whether it has crossed the finish line, where there is one.
  virtual std::optional<bool> hasFinished(EntityId /*entity*/) const { return std::nullopt; }

  // Each adds the rule set's own facts to those that the match shows.

  /// To the top of the state, for every client.
  virtual void showRoom(Facts& /*facts*/) const {}
  /// To an entity of any kind, for whoever sees it.
  virtual void showEntity(const Entity& /*entity*/, Facts& /*facts*/) const {}
  /// To `you.hud`, for that entity's player alone.
  virtual void showHud(EntityId /*entity*/, Facts& /*facts*/) const {}
  /// To a row of `standings`. Any change resends them all, so add only what changes rarely.
  virtual void showStanding(EntityId /*entity*/, Facts& /*facts*/) const {}
  /// To a row of the results.
  virtual void showResult(EntityId /*entity*/, Facts& /*facts*/) const {}

  /// For an admin who asks what a bot is thinking. Clients never get this.
  virtual void showMind(const Entity& /*entity*/, Mind& /*mind*/) const {}
  /// To that admin's `guides`: what the bots go by that never changes, such as a racing line.
  virtual void showGuides(Facts& /*facts*/) const {}

  /// All that changes, besides the Stage, which is restored first.
  virtual void describe(Archive& archive) = 0;
};

/// A rule set's fixed outline, as one game file set it up.
struct Outline {
  struct Side {
    std::string_view name;
    /// The most people on it.
    int seats = 0;
    int bots = 0;
  };

  Controls controls = Controls::move;
  /// The most people in a room, and the bots besides them.
  int seats = 0;
  int bots = 0;
  /// Empty where everybody plays alone.
  std::vector<Side> teams;
  /// The names that an `action` message may have.
  std::vector<std::string_view> actions;
  /// The topics of the events that the rules emit.
  std::vector<std::string_view> topics;
  /// How near a pickup's centre an entity's edge must come, unless the pickup says.
  double pickupRadius = 0.4;
};

/// What a rule set on a grid offers to NPCs.
struct Habitat {
  const GridMap& map;
  /// Where players start. There is at least one.
  std::vector<Cell> starts;
  /// Those of the rule set's entities. Strategies look for the first, unless the game file names another.
  Names kinds;
  /// Otherwise doors are floor.
  bool worksDoors = false;
  /// Whether the rules have a `capture`.
  bool catches = false;
};

/// A rule set with one game's map and settings. It never changes, and rooms on every thread share it.
class RuleSet {
 public:
  virtual ~RuleSet() = default;

  virtual const Outline& outline() const = 0;
  /// The rule set and the stage outlive the result.
  virtual std::unique_ptr<Rules> makeRules(Stage& stage) const = 0;
  /// Reads a place on this map, such as a pickup's `at`, and refuses one that nobody could reach.
  virtual Vec2 readPlace(const Field& at) const = 0;
  /// With none, the game can have no NPCs.
  virtual std::optional<Habitat> habitat() const { return std::nullopt; }
  /// The members of the `world` message. Only lists named `rows` or `points` may be long.
  virtual void showWorld(Facts& facts) const = 0;
  /// Whether some players are kept from knowing where others are.
  virtual bool hasFog() const { return false; }
  /// The game's `map`, if that is a road.
  virtual const Road* road() const { return nullptr; }
};

}  // namespace gamekeeper
