// The world as strategies know it: the map, its doors, who is where, and the crowd that walks them.
#pragma once

#include <any>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/grid/dead_ends.hpp"
#include "sim/grid/nearby.hpp"
#include "sim/grid/sight.hpp"
#include "sim/nav/crowd.hpp"

namespace gamekeeper {

/// As a kind to look for, this also covers every entity that is in play, whatever its own kind.
inline constexpr std::string_view playerKind = "player";
/// The kind that guards hear.
inline constexpr std::string_view lureKind = "lure";

/// All that is worked out from a map. It never changes, so any number of scenes and threads may share it.
struct Arena {
  explicit Arena(const Grid& grid, std::vector<Door> doors = {})
      : nav(grid, std::move(doors)), board(grid), deadEnds(board) {}

  NavMap nav;
  /// These two take every door as open.
  Board board;
  DeadEnds deadEnds;
};

/// Where an entity was when the scene was last surveyed.
struct Whereabouts {
  EntityId id;
  Cell cell;
  Vec2 position;
};

/// A tick is `survey`, then a course for each walker, then `crowd().step()`.
class Scene {
 public:
  /// The arena and the world outlive it.
  Scene(const Arena& arena, World& world, int tickRate);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  const Arena& arena() const { return arena_; }
  int tickRate() const { return tickRate_; }
  World& world() { return world_; }
  Ground& ground() { return ground_; }
  const Ground& ground() const { return ground_; }
  Crowd& crowd() { return crowd_; }
  const Crowd& crowd() const { return crowd_; }

  /// Says that entities may have moved, come or gone. Until the next survey, nobody finds those in `overlooked`.
  void survey(std::span<const EntityId> overlooked = {});

  /// Those of a kind that are on the map, without any player or bot that is out of play. It lasts until the next
  /// survey.
  const Nearby<Whereabouts>& all(std::string_view kind);
  /// Up to `most` others of a kind within `range` cells, nearest first as the crow flies. It lasts until the next call.
  std::span<const Whereabouts> nearest(std::string_view kind, const Entity& from, std::size_t most, double range);
  /// Whether the last survey finds this entity as one of that kind.
  bool finds(std::string_view kind, EntityId id) const;

  /// Whether a viewer has a place within its cone, with no wall or closed door between. It sees all of its own cell.
  bool sees(const Entity& viewer, const Cone& cone, Vec2 place) const;

  void describe(Archive& archive) { archive(ground_, crowd_); }

  /// Whatever the scene's owner leaves for strategies of its own. A room leaves its script.
  std::any host;

 private:
  struct Roster {
    std::string kind;
    std::uint64_t survey = 0;
    Nearby<Whereabouts> members;
  };

  const Arena& arena_;
  World& world_;
  int tickRate_;
  Ground ground_;
  Crowd crowd_;
  /// Each is filled when it is first asked for after a survey.
  std::deque<Roster> rosters_;
  std::uint64_t surveys_ = 1;
  /// In rising order.
  std::vector<EntityId> overlooked_;
};

}  // namespace gamekeeper
