// One loaded copy of a game's script: its machine, and the functions that it put in the table `game`.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/rules/game.hpp"
#include "sim/script/machine.hpp"

namespace gamekeeper::scripting {

enum class Hook : std::uint8_t { onLobby, onRoundStart, onTick, onRoundEnd, onJoin, onLeave, onSpawn, onTouch };
constexpr auto namesOf(Hook /*tag*/) {
  return words("onLobby", "onRoundStart", "onTick", "onRoundEnd", "onJoin", "onLeave", "onSpawn", "onTouch");
}

enum class ModeHook : std::uint8_t { canStart, onStart, onUpdate, onStop };
constexpr auto namesOf(ModeHook /*tag*/) { return words("canStart", "onStart", "onUpdate", "onStop"); }

/// The tables of `game`.
inline constexpr auto gameSections = words("behaviours", "strategies", "modes", "actions", "anytimeActions", "events");

/// A function in the machine's registry, or none.
struct Function {
  int reference = LUA_NOREF;

  explicit operator bool() const { return reference != LUA_NOREF; }
};

struct Program {
  /// A behaviour or a strategy.
  struct Routine {
    std::string name;
    Function init;
    Function update;
    Function touch;
  };

  /// Of an action or of events.
  struct Handler {
    std::string name;
    Function function;
    bool anytime = false;
  };

  /// Runs the script's main chunk. If that fails, or `game` is not as it should be, the machine has the failure.
  Program(const ScriptPlan& plan, const Game& game, ScriptHost host);

  Function hook(Hook which) const { return hooks[static_cast<std::size_t>(which)]; }

  Machine machine;
  std::vector<Function> hooks;
  /// In the order of the game's modes, and then by ModeHook.
  std::vector<std::vector<Function>> modes;
  // Each in the order of its names.
  std::vector<Routine> behaviours;
  std::vector<Routine> strategies;
  std::vector<Handler> actions;
  std::vector<Handler> events;
};

}  // namespace gamekeeper::scripting
