// A hunt on an inline map, for tests.
#pragma once

#include "tests/support/games.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {

using Rows = std::vector<std::string>;
using ::testing::HasSubstr;

/// A hunt with no waiting, changed by a merge patch.
inline Json huntFile(const Rows& map, const Json& changes = Json::object()) {
  Json file{{"rules", "hunt"}, {"map", map}, {"countdownSeconds", 0}, {"lobbySeconds", 0}};
  file.merge_patch(changes);
  return file;
}

/// Unless the changes say otherwise, there are seats on both sides and no bots, and everybody takes 5 ticks a step.
class HuntRoom {
 public:
  explicit HuntRoom(const Rows& map, const Json& changes = Json::object(), std::uint64_t seed = 1) {
    Json file = huntFile(map, R"({"hiders": {"seats": 4}, "seekers": {"seats": 4, "bots": 0, "speed": 4}})"_json);
    file.merge_patch(changes);
    match = matchOf(gameFrom(file), seed);
  }

  PlayerId hider() const { return match->join({.team = 0}).value(); }
  PlayerId seeker() const { return match->join({.team = 1}).value(); }
  /// Steps into the round, and on until everybody is ready to step.
  void begin() const {
    stepUntil(*match, Phase::playing);
    run(5);
  }
  std::vector<Json> run(Tick ticks) const { return stepTimes(*match, ticks); }
  void move(PlayerId player, std::optional<Direction> direction) const { match->steer(player, {.move = direction}); }
  /// One step, and the wait after it.
  void tap(PlayerId player, Direction direction) const {
    move(player, direction);
    move(player, std::nullopt);
    run(5);
  }

  const Entity& entityOf(PlayerId player) const { return match->stage().world[match->findPlayer(player)->entity]; }
  Cell cellOf(PlayerId player) const { return cellAt(entityOf(player).position); }
  std::string idOf(PlayerId player) const { return std::to_string(entityOf(player).id.generation); }
  Json state(PlayerId player = PlayerId::none) const { return stateFor(*match, player); }
  Json hud(PlayerId player) const { return state(player)["you"]["hud"]; }
  std::vector<Json> shown(PlayerId player, std::string_view kind) const { return shownTo(*match, player, kind); }
  /// The topics of the last step's events that a player may be sent.
  std::vector<std::string> heardBy(PlayerId player) const {
    std::vector<std::string> topics;
    for (const Event& event : match->events()) {
      if (match->sees(match->viewOf(player), event)) topics.push_back(event.topic);
    }
    return topics;
  }

  std::unique_ptr<Match> match;
};

inline std::vector<Cell> cellsOfKind(const Match& match, std::string_view kind) {
  std::vector<Cell> cells;
  for (const Entity& entity : match.stage().world.slots()) {
    if (entity.kind == kind) cells.push_back(cellAt(entity.position));
  }
  return cells;
}

}  // namespace gamekeeper::testing
