// What a map's author placed on it besides tiles: spawns, patrols, doors, pickups, NPCs and zones.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/grid/shape.hpp"

namespace gamekeeper {

/// Custom properties by name. Each value is JSON text.
struct Props {
  std::map<std::string, std::string> values;

  /// Adds those that it does not have.
  void inherit(const Props& others) { values.insert(others.values.begin(), others.values.end()); }
  /// The value with that name in any letter case, or empty.
  std::string_view find(std::string_view name) const;
  /// The same as plain text: a string without its quotes.
  std::string text(std::string_view name) const;
  /// Older maps have only strings, so `"true"` and 1 count too.
  bool isTrue(std::string_view name) const;
  /// One object.
  std::string json() const;
};

enum class Role : std::uint8_t { spawn, patrol, door, pickup, npc, zone };
constexpr auto namesOf(Role /*tag*/) { return words("spawn", "patrol", "door", "pickup", "npc", "zone"); }

struct MapObject {
  /// The editor's, and unique on the map.
  std::uint32_t id = 0;
  std::string name;
  std::string className;
  std::string layer;
  Shape shape;
  Props props;
  Role role = Role::zone;
  /// Of a pickup or an NPC.
  std::string kind;
  /// Of a spawn: whether it is for those who hunt the players.
  bool rival = false;
  /// Floor cells: a spawn's or a door's area, the waypoints of a patrol or of an NPC drawn as a line, or else the one
  /// that it stands on. A zone has none, unless it stands in for a spawn.
  std::vector<Cell> cells;

  /// What it is found by: its name, or else its class.
  const std::string& title() const { return name.empty() ? className : name; }
  bool startsPlayers() const { return !rival && !cells.empty() && (role == Role::spawn || role == Role::zone); }
  /// For messages: `object 12 "gate" in layer "Things"`.
  std::string label() const;
};

}  // namespace gamekeeper
