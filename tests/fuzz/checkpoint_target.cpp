// Saved rooms and matches. It works behind the checksum, which a fuzzer would never get past.
#include <nlohmann/json.hpp>
#include <sys/socket.h>

#include "server/rooms/room.hpp"
#include "server/secrets.hpp"
#include "server/store/revival.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/server/socket_pair.hpp"

namespace gamekeeper::fuzzing {
namespace {

/// In an input's first byte: that a whole room follows, and not just a match.
constexpr unsigned wholeRoom = 0x80;
constexpr std::string_view knownToken = "ROOM.token";

/// All that surrounds a room. Its clients are socket pairs.
struct Stand final : FrontDesk {
  void report(std::string /*room*/, RoomStatus /*status*/, std::optional<Claim> /*settled*/) override {}
  void reportClosed(std::string /*room*/, Fence /*fence*/) override {}
  void reportDamaged(std::string /*room*/, Fence /*fence*/, std::string /*cause*/) override {}
  void save(Checkpoint checkpoint) override { saved = std::move(checkpoint); }
  void turnAway(Arrival /*arrival*/, Error /*error*/) override {}
  void takeBack(std::unique_ptr<Connection> /*connection*/) override {}

  /// Gives what the client was sent at once.
  std::string enter(Room& room, RequestType type) {
    std::array<int, 2> ends{};
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0, "there are descriptors to spare");
    peers.emplace_back(ends[0]);
    Arrival arrival;
    arrival.connection = std::make_unique<Connection>(Socket(Descriptor(ends[1]), ""), testing::anUpgrade(), now);
    arrival.entry.type = type;
    arrival.entry.token = knownToken;
    arrival.entry.after = type == RequestType::resume ? std::optional(0) : std::nullopt;
    std::ignore = arrival.entry.subscriptions.set({.patterns = {"*"}}, true);
    room.admit(std::move(arrival), now);
    std::string sent(4096, '\0');
    recv(ends[0], sent.data(), sent.size(), MSG_DONTWAIT);
    return sent;
  }

  Poller poller;
  Time now;
  std::vector<Descriptor> peers;
  Checkpoint saved;
};

void restoreRoom(const HostedGamePtr& hosted, std::string_view state) try {
  accepted(unseal(state, ""));
  Stand stand;
  const Revival revival{{.room = "ROOM", .state = std::string(state)}, {1, ""}, hosted};
  const auto room = Room::restore(revival, {stand.poller, stand}, stand.now);
  if (!accepted(room)) return;
  stand.enter(**room, RequestType::resume);
  for (int tick = 0; tick < 5; ++tick) (*room)->tick(stand.now);
  stand.poller.finishFlushing();
  require(nlohmann::json::accept((*room)->inspect()), "an admin gets JSON", (*room)->inspect());
  std::ignore = (*room)->kick((*room)->match().host());
  (*room)->tick(stand.now);
  (*room)->handOver("");
} catch (const ScriptFailure&) {  // NOLINT(bugprone-empty-catch): the shard closes that room
}

void restoreMatch(const HostedGame& hosted, std::string_view state) {
  Match match(hosted.game, 1, hosted.game->usualChoices());
  if (!accepted(restore(match, state))) return;
  playAndShow(match, 5);
  if (!match.players().empty()) match.setConnected(match.players().back().id, false);
  if (!match.players().empty()) match.leave(match.host());
  std::ignore = match.join({});
  playAndShow(match, 2);
}

void readCheckpoint(std::string_view input) {
  const bool isRoom = !input.empty() && (input.front() & wholeRoom) != 0;
  const HostedGamePtr& hosted = takeGame(input);
  isRoom ? restoreRoom(hosted, input) : restoreMatch(*hosted, input);
}

/// In its lobby, at times in its first round, and just before each phase ends.
void addMatchSeeds(std::size_t index, Inputs& seeds) {
  const auto& game = knownGames()[index]->game;
  Match match(game, 1, game->usualChoices());
  for (const char* name : {"Ada", "Bo"}) std::ignore = match.join({.name = name, .data = R"({"skin":1})"});
  const Stage& stage = match.stage();
  while (stage.round == 1) {
    playTick(match);
    if (stage.phaseEndsAt != stage.tick + 3 && (stage.tick % 400 != 0 || stage.tick > 1200)) continue;
    seeds.push_back(static_cast<char>(index) + save(match));
  }
}

/// In play, with two seats, a spectator and events. The first seat opens to the known token.
std::string roomSeed(std::size_t index) {
  const HostedGamePtr& hosted = knownGames()[index];
  Stand stand;
  Room room({"ROOM", hosted, hosted->game->usualChoices()}, 1, {stand.poller, stand});
  const std::string sent = stand.enter(room, RequestType::join);
  const std::size_t start = sent.find("\"ROOM.") + 1;
  const std::string digest = digestOf(sent.substr(start, sent.find('"', start) - start));
  stand.enter(room, RequestType::join);
  stand.enter(room, RequestType::watch);
  while (room.match().stage().phase != Phase::playing) {
    room.tick(stand.now);
    stand.poller.finishFlushing();
  }
  room.handOver("");
  std::string& state = stand.saved.state;
  return static_cast<char>(index | wholeRoom) + state.replace(state.find(digest), digest.size(), digestOf(knownToken));
}

Inputs checkpointSeeds() {
  Inputs seeds;
  for (std::size_t index = 0; index < knownGames().size(); ++index) {
    addMatchSeeds(index, seeds);
    seeds.push_back(roomSeed(index));
  }
  return seeds;
}

}  // namespace

const Target checkpoints{"checkpoints", Shape::archive, readCheckpoint, checkpointSeeds};

}  // namespace gamekeeper::fuzzing
