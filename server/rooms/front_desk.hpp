// What passes between the thread that receives clients and the shards that run their rooms.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/requests.hpp"
#include "server/catalogue.hpp"
#include "server/net/connection.hpp"
#include "server/store/checkpoint.hpp"

namespace gamekeeper {

/// A client on its way to a room.
struct Arrival {
  std::unique_ptr<Connection> connection;
  /// The request's id.
  std::string id;
  /// Null until its room is known, and till then the entry has only its type and credentials.
  HostedGamePtr game;
  Entry entry;
  std::string room;
  /// Whether the request named its room.
  bool byCode = false;
  /// How many more rooms a quick match may try, should this one have filled or closed on the way.
  int triesLeft = 0;
  /// In a cluster, what holds its seat.
  std::string ticket;
  /// The request itself, to be read again if its room runs another version of the game.
  std::string request;
  /// When it stops waiting for a room that is between nodes.
  Time patientUntil;
};

/// What a new room starts from.
struct NewRoom {
  std::string room;
  HostedGamePtr game;
  Choices choices;
  bool isPublic = false;
  Fence fence;
  /// How long it waits for its first player.
  double waitSeconds = 5;
};

/// What matchmaking and the room list know of a room.
struct RoomStatus {
  Phase phase = Phase::lobby;
  int seats = 0;
  /// Held seats count as players.
  int players = 0;
  int connected = 0;
  int spectators = 0;
  /// The players on each team.
  std::vector<int> teams;

  friend bool operator==(const RoomStatus&, const RoomStatus&) = default;
};

/// A seat that is promised to an arrival until its room has answered.
struct Claim {
  std::optional<Team> team;
  std::string ticket;
};

/// Any thread may call these. Calls from one thread take effect in order.
class FrontDesk {
 public:
  virtual ~FrontDesk() = default;

  /// `settled` is the claim that this status has just met or refused.
  virtual void report(std::string room, RoomStatus status, std::optional<Claim> settled) = 0;
  /// The copy with that fence no longer runs here.
  virtual void reportClosed(std::string room, Fence fence) = 0;
  virtual void reportDamaged(std::string room, Fence fence, std::string cause) = 0;
  virtual void save(Checkpoint checkpoint) = 0;
  /// An empty string for a checkpoint's state, which may have the capacity of one that is stored already.
  virtual std::string spareBytes() { return {}; }
  virtual void turnAway(Arrival arrival, Error error) = 0;
  /// For a client that has left its room, or whose connection is closing.
  virtual void takeBack(std::unique_ptr<Connection> connection) = 0;
};

inline constexpr std::string_view restartingReason = "server_restarting: connect again and resume";

/// Joining and creating take a seat; watching and resuming do not.
inline std::optional<Claim> claimOf(const Arrival& arrival) {
  const bool takesSeat = arrival.entry.type == RequestType::join || arrival.entry.type == RequestType::create;
  return takesSeat ? std::optional(Claim{arrival.entry.applicant.team, arrival.ticket}) : std::nullopt;
}

inline Error noSuchRoom(RequestType type, std::string_view code) {
  if (type == RequestType::resume)
    return {"bad_token", "the token opens no seat; it is wrong, or the seat was given up"};
  return {"room_not_found", fmt::format("there is no room {}; check the code, or it may have closed", quote(code))};
}

/// Sends the error, and counts it.
void sendRefusal(Connection& connection, std::string_view id, const Error& error);

}  // namespace gamekeeper
