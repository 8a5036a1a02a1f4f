#include "sim/rules/game.hpp"

#include <algorithm>

namespace gamekeeper {

std::vector<std::string_view> Game::modeIds() const { return {}; }

std::vector<std::string_view> Game::topics() const {
  std::vector<std::string_view> topics{"round.lobby",   "round.countdown", "round.started",  "round.finished",
                                       "player.joined", "player.left",     "player.dropped", "player.resumed",
                                       "mode.started",  "mode.paused",     "mode.resumed",   "mode.completed",
                                       "mode.failed",   "mode.cancelled",  "mode.ready",     "pickup.taken"};
  topics.insert(topics.end(), outline().topics.begin(), outline().topics.end());
  return topics;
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
