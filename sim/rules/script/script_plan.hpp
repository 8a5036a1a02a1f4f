// A game file's `script`: its text and limits, and what it was found to define.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/rules/game_file.hpp"
#include "sim/script/source.hpp"
#include "sim/script/terms.hpp"

namespace gamekeeper::scripting {

struct ScriptPlan {
  /// As it was given to `Files`.
  std::string path;
  Source source;
  ScriptLimits limits;
  // Names, each list in alphabetical order.
  std::vector<std::string> behaviours;
  std::vector<std::string> strategies;
  std::vector<std::string> actions;
  /// Topics and patterns.
  std::vector<std::string> events;
};

/// Loads the script once, so that a broken one refuses the game. Null if there is none. The game has its modes already.
std::shared_ptr<const ScriptPlan> readScript(const GameFile& file, const Game& game);

/// The script's strategies, which win over any of the same name, and then `others`.
std::vector<StrategyEntry> strategiesWith(const ScriptPlan* script, const std::vector<StrategyEntry>& others);

/// The remedy for a behaviour that the script lacks.
std::string suggestBehaviour(const ScriptPlan& script, std::string_view name);
/// Refuses an NPC's `behaviour` unless the script has it.
void checkBehaviour(const Field& field, const ScriptPlan& script);
/// For the whole game: refuses a handler of events that never come.
void checkEventHandlers(const GameFile& file, const Game& game);

}  // namespace gamekeeper::scripting
