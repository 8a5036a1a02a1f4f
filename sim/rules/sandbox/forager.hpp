// How a bot plays a sandbox: it collects pickups, keeps away from NPCs that would harm it, and otherwise explores.
#pragma once

#include <optional>
#include <vector>

#include "sim/rules/npcs.hpp"
#include "sim/rules/pickups.hpp"
#include "sim/strategies/flee.hpp"

namespace gamekeeper::sandbox {

struct ForagerMemory {
  /// A pickup that it has given up on until a tick.
  struct Shunned {
    std::uint32_t pickup = 0;
    Tick until = 0;

    void describe(Archive& archive) { archive(pickup, until); }
  };

  NavAgent agent;
  /// Where it is going when nothing is after it, and the pickup there, if any, as an index into the game's.
  std::optional<Vec2> goal;
  std::optional<std::uint32_t> pickup;
  std::optional<Escape> escape;
  std::vector<Shunned> shunned;
  Tick looksAt = 0;

  void describe(Archive& archive) { archive(agent, goal, pickup, escape, shunned, looksAt); }
};

/// What all of a room's bots go by on one tick.
struct Foraging {
  Stage& stage;
  Npcs& npcs;
  const Pickups& pickups;
  /// With the doors open that a player can open.
  const Ground& ground;
  /// In cells a second.
  double speed = 0;
  /// Under fog, the players' view. A bot then goes only by what it sees.
  const Cone* fog = nullptr;
  /// The NPCs to keep away from, which the first bot to look lists.
  const Nearby<Whereabouts>* dangers = nullptr;
};

/// The bot's input for the next tick.
Vec2 forage(Foraging& foraging, const Entity& bot, ForagerMemory& memory);
void showForagerMind(const ForagerMemory& memory, const Pickups& pickups, Mind& mind);

}  // namespace gamekeeper::sandbox
