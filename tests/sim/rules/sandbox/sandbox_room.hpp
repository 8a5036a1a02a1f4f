// A room on an inline map, for tests of the sandbox and of NPCs.
#pragma once

#include "sim/rules/npcs.hpp"
#include "tests/support/games.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {

using Rows = std::vector<std::string>;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

/// A sandbox with no waiting, changed by a merge patch, which may also name other rules.
inline Json sandboxFile(const Rows& map, const std::string& changes = "{}") {
  Json file{{"rules", "sandbox"}, {"map", map}, {"countdownSeconds", 0}, {"lobbySeconds", 0}};
  file.merge_patch(Json::parse(changes));
  return file;
}

/// It is being played, by one person.
struct SandboxRoom {
  explicit SandboxRoom(GamePtr loaded)
      : game(std::move(loaded)), match(matchOf(game)), player(match->join({}).value()) {
    stepUntil(*match, Phase::playing);
  }
  explicit SandboxRoom(const Rows& map, const std::string& changes = "{}")
      : SandboxRoom(gameFrom(sandboxFile(map, changes))) {}

  std::vector<Json> run(Tick ticks) const { return stepTimes(*match, ticks); }
  std::vector<Json> walk(Vec2 course, Tick ticks) const {
    match->steer(player, {.course = course});
    std::vector<Json> events = run(ticks);
    match->steer(player, {});
    return events;
  }
  /// "ok", or the code of the refusal.
  std::string_view act(std::string_view action) const {
    const auto done = match->act(player, action);
    return done ? "ok" : done.error().code;
  }

  const World& world() const { return match->stage().world; }
  const Entity& me() const { return world()[match->findPlayer(player)->entity]; }
  const Entity& named(std::string_view name) const { return world()[world().named(name)]; }
  Json state() const { return stateFor(*match, player); }
  /// The entities of a kind that the player is sent.
  std::vector<Json> shown(std::string_view kind) const { return shownTo(*match, player, kind); }

  GamePtr game;
  std::unique_ptr<Match> match;
  PlayerId player;
};

}  // namespace gamekeeper::testing
