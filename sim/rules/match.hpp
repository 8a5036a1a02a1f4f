// One room's simulation: it takes commands between ticks, and gives back state and events.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/archive.hpp"
#include "sim/modes/mode_action.hpp"
#include "sim/rules/game.hpp"
#include "sim/rules/pickups.hpp"
#include "sim/rules/room_modes.hpp"
#include "sim/rules/room_roads.hpp"
#include "sim/rules/topics.hpp"
#include "sim/rules/zones.hpp"
#include "sim/script/terms.hpp"

namespace gamekeeper {

namespace scripting {
class RoomScript;
}

/// What players are told of a ScriptFailure, whose own text may give away what is hidden from them.
Error scriptFailedError();

/// Somebody who asks for a seat.
struct Applicant {
  std::string name;
  /// With none, the team with the most free seats.
  std::optional<Team> team;
  /// A small public JSON object without nulls, or empty.
  std::string data;
  /// Who they have proved to be, and their token's claims as a JSON object. Both are empty for a guest, and neither is
  /// shown to clients.
  std::string userId;
  std::string claims;
};

struct Player {
  PlayerId id = PlayerId::none;
  std::string name;
  std::optional<Team> team;
  std::string data;
  std::string userId;
  std::string claims;
  /// None while they wait for the next round.
  EntityId entity;
  bool connected = true;
  /// Their newest input, which carries over into the next round. A `turn` is for one junction, and does not.
  Input input;

  void describe(Archive& archive) { archive(id, name, team, data, userId, claims, entity, connected, input); }
};

/// The same game, seed and commands give the same bits. Save it straight after a step, with `save(match)`, and restore
/// it into a new Match of the same game.
class Match {
 public:
  Match(std::shared_ptr<const Game> game, std::uint64_t seed, Choices choices, ScriptHost host = {});
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;
  ~Match();

  // Commands. Each takes a player who has a seat.

  Result<PlayerId> join(Applicant applicant);
  void leave(PlayerId id);
  /// A bot plays the seat of a player who is away.
  void setConnected(PlayerId id, bool connected);
  void steer(PlayerId id, const Input& input);
  /// `data` is sound JSON for a script's action, or empty.
  Result<> act(PlayerId id, std::string_view action, std::string_view data = {});
  /// Skips the rest of the lobby.
  Result<> start();
  /// It works in every phase but `finished`.
  Result<> commandMode(ModeAction action, std::string_view mode, Commander commander = Commander::host);
  /// Sets the level of all bots, or of one team's, for this round and the later ones. A mode's effect still wins.
  Result<> setDifficulty(Difficulty difficulty, std::optional<Team> team);
  /// Starts a round of bots only. A side that has no bots gets one for each of its seats.
  void startWithBots();
  /// Passes the bots' own difficulties along their team's starting places, so that trials favour none.
  void rotateDifficulties(std::uint64_t places);
  /// Swaps the script for that of a newer version of the game, and keeps all state. After a failure the old one runs
  /// on.
  Result<> replaceScript(const Game& newer);

  /// Throws ScriptFailure if the script has failed, in this step or in a command before it. Then the match is over.
  void step();
  /// Those of the last step, and of the commands before it.
  std::span<const Event> events() const { return events_.all(); }

  const Game& game() const { return *game_; }
  const Stage& stage() const { return stage_; }
  const Rules& rules() const { return *rules_; }
  const RoomModes& modes() const { return modes_; }
  const Zones& zones() const { return zones_; }
  /// Null if no road has that id. The pointer lasts as long as the match.
  RoomRoad* road(std::string_view id) { return roads_.find(id); }
  /// Null where the game can have no NPCs and works no doors.
  const Npcs* npcs() const { return npcs_.get(); }
  Npcs* npcs() { return npcs_.get(); }
  /// Null if the game has none.
  const scripting::RoomScript* script() const { return script_.get(); }
  /// In the order that they joined.
  std::span<const Player> players() const { return players_; }
  const Player* findPlayer(PlayerId id) const;
  /// The first to join. When the host leaves, whoever has been here longest takes over, preferring the connected.
  PlayerId host() const { return host_; }
  int seats() const { return static_cast<int>(stage_.choices[game_->seatsOption]); }

  /// With `PlayerId::none`, a spectator's.
  View viewOf(PlayerId id) const;
  bool sees(View view, const Entity& entity) const {
    return !entity.hidden && (view == View::everything || rules_->sees(view, entity));
  }
  bool sees(View view, const Event& event) const;

  void describe(Archive& archive);

 private:
  Player& player(PlayerId id);
  Result<std::optional<Team>> chooseTeam(std::optional<Team> wanted) const;
  void giveEntity(Player& player);
  void announce(SeatChange change, const Player& player);

  void openLobby();
  void enterPhase(Phase phase, std::optional<double> seconds);
  void play();
  void advancePhase();
  void triggerModes();
  void endPlay();
  bool isSound() const;

  std::shared_ptr<const Game> game_;
  Stage stage_;
  std::unique_ptr<Rules> rules_;
  RoomModes modes_;
  Pickups pickups_;
  RoomRoads roads_;
  Zones zones_;
  std::unique_ptr<Npcs> npcs_;
  std::unique_ptr<scripting::RoomScript> script_;
  std::vector<Player> players_;
  std::uint32_t joins_ = 0;
  PlayerId host_ = PlayerId::none;
  Events events_;
};

}  // namespace gamekeeper
