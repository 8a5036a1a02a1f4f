// A loaded game: everything that its rooms share and never change.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/content/document.hpp"
#include "sim/rules/mode_plan.hpp"
#include "sim/rules/npc_plan.hpp"
#include "sim/rules/pickup_plan.hpp"
#include "sim/rules/road_plan.hpp"
#include "sim/rules/rules.hpp"
#include "sim/rules/zone_plan.hpp"

namespace gamekeeper {

namespace scripting {
struct ScriptPlan;
}

/// A number that the creator of a room may choose.
struct Option {
  std::string_view name;
  Range range;
  /// The game file's value.
  double usual = 0;
  bool whole = false;
};

struct Game {
  std::string name;
  std::string description;
  /// The rule set's name.
  std::string rules;
  int tickRate = 20;
  Difficulty difficulty = Difficulty::normal;
  double countdownSeconds = 3;
  double resultsSeconds = 10;
  /// How long a dropped player's seat is kept.
  double holdSeconds = 30;
  /// Whether somebody who joins during play takes part at once, or waits for the next round.
  bool lateJoin = true;
  /// Whether a server keeps a recording of each round.
  bool record = false;
  /// How far from their own entity players are sent others, if there is a limit.
  std::optional<double> viewRadius;

  std::vector<Option> options;
  OptionId seatsOption{};
  OptionId lobbySecondsOption{};

  /// Null unless the game is played on a grid.
  std::shared_ptr<const MapFile> map;
  ZonePlan zones;
  std::unique_ptr<const RuleSet> ruleSet;
  ModePlan modes;
  PickupPlan pickups;
  /// Null if it has none.
  std::shared_ptr<const scripting::ScriptPlan> script;
  NpcPlan npcs;
  RoadPlan roads;
  /// Sentences for the game's author, about what in its files was left out or adjusted.
  std::vector<std::string> notes;

  const Outline& outline() const { return ruleSet->outline(); }
  /// In the game file's order.
  std::vector<std::string_view> modeIds() const;
  /// The rule set's, and then the script's.
  std::vector<std::string_view> actions() const;
  /// Every topic that a room of this game can emit, apart from a script's `game.NAME`.
  std::vector<std::string_view> topics() const;
  /// The members of the `world` message.
  void showWorld(Facts& facts) const;
  /// Reads a team's name.
  Team readTeam(const Field& field) const;
  /// The game file's own values.
  Choices usualChoices() const;
  /// Reads the `options` of a new room.
  Choices readChoices(const Field& field) const;
};

}  // namespace gamekeeper
