// What a room keeps on its script's behalf outside Lua.
#pragma once

#include <optional>
#include <vector>

#include "sim/ai/seeker_memory.hpp"
#include "sim/core/per_entity.hpp"
#include "sim/nav/nav_agent.hpp"
#include "sim/script/display.hpp"

namespace gamekeeper::scripting {

/// An entity that the script has done anything to.
struct Role {
  EntityId entity;
  /// An index into the program's behaviours.
  std::optional<std::uint32_t> behaviour;
  /// Whether the script spawned it as a thing that no rules move.
  bool isProp = false;
  /// A factor on its speed, besides the modes'.
  double pace = 1;
  /// It does not move up to this tick.
  Tick frozenUntil = 0;
  Display custom;

  void describe(Archive& archive) { archive(entity, behaviour, isProp, pace, frozenUntil, custom); }
};

/// A seat's entity that the script has sent somewhere.
struct Pilot {
  EntityId entity;
  NavAgent agent;

  void describe(Archive& archive) { archive(entity, agent); }
};

struct Searcher {
  EntityId entity;
  SeekerMemory memory;

  void describe(Archive& archive) { archive(entity, memory); }
};

struct PlayerDisplays {
  PlayerId player = PlayerId::none;
  Display custom;
  Display hud;

  void describe(Archive& archive) { archive(player, custom, hud); }
};

struct Ledger {
  PerEntity<Role> roles;
  PerEntity<Pilot> pilots;
  PerEntity<Searcher> searchers;
  /// In the order of their ids.
  std::vector<PlayerDisplays> players;
  Display custom;

  void describe(Archive& archive) { archive(roles, pilots, searchers, players, custom); }
};

/// The entity's row, which is added if it has none. It lasts until the next is added.
template <class Row>
Row& rowOf(PerEntity<Row>& rows, EntityId entity) {
  Row* row = rows.find(entity);
  return row ? *row : rows.add({entity});
}

}  // namespace gamekeeper::scripting
