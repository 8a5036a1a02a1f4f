#include "sim/rules/game.hpp"

#include <algorithm>

#include "sim/rules/script/script_plan.hpp"
#include "sim/rules/script_path.hpp"
#include "sim/rules/topics.hpp"

namespace gamekeeper {

std::vector<std::string_view> Game::modeIds() const { return modes.set.ids(); }

std::vector<std::string_view> Game::actions() const {
  std::vector<std::string_view> actions = outline().actions;
  if (!script) return actions;
  for (const std::string& action : script->actions) {
    if (!findName(outline().actions, action)) actions.emplace_back(action);
  }
  return actions;
}

const std::string& scriptPathOf(const Game& game) { return game.script->path; }

std::vector<std::string_view> Game::topics() const {
  std::vector<std::string_view> topics;
  for (const Names family :
       {Names(phaseTopics), Names(seatTopics), Names(modeTopics), Names(&pickupTopic, 1), Names(outline().topics)}) {
    topics.insert(topics.end(), family.begin(), family.end());
  }
  if (map) topics.insert(topics.end(), {zoneEnteredTopic, zoneLeftTopic});
  if (ruleSet->habitat()) topics.insert(topics.end(), npcTopics.begin(), npcTopics.end());
  if (script) topics.push_back(promptTopic);
  return topics;
}

void Game::showWorld(Facts& facts) const {
  ruleSet->showWorld(facts);
  zones.show(facts);
  if (const Road* road = ruleSet->road()) {
    const auto members = facts.object("road");
    showRoad(roads.mainId, *road, facts);
  }
  if (roads.others.empty()) return;
  const auto byId = facts.object("roads");
  for (const auto& [id, road] : roads.others) {
    const auto members = facts.object(Key(id));
    showRoad(id, road, facts);
  }
}

Team Game::readTeam(const Field& field) const {
  if (outline().teams.empty()) field.refuse(fmt::format("leave it out, since {} has no teams", rules));
  std::vector<std::string_view> names;
  names.reserve(outline().teams.size());
  for (const Outline::Side& team : outline().teams) names.push_back(team.name);
  return static_cast<Team>(field.oneOf(names));
}

Choices Game::usualChoices() const {
  Choices choices{.difficulty = difficulty};
  for (const Option& option : options) choices.options.push_back(option.usual);
  return choices;
}

Choices Game::readChoices(const Field& field) const {
  Choices choices{.difficulty = field["difficulty"].choice(difficulty),
                  .difficultyChosen = static_cast<bool>(field["difficulty"])};
  std::vector<std::string_view> known{"difficulty"};
  for (const Option& option : options) {
    known.push_back(option.name);
    const Field chosen = field[option.name];
    choices.options.push_back(chosen && option.whole ? static_cast<double>(chosen.integer(option.range))
                                                     : chosen.number(option.range, option.usual));
  }
  for (const std::string& key : field.keys()) {
    if (std::ranges::find(known, key) != known.end()) continue;
    field.fail(fmt::format("unknown option {}; {}", quote(key), suggestName(known, key)));
  }
  return choices;
}

}  // namespace gamekeeper
