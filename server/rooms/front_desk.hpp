// What passes between the thread that receives clients and the shards that run their rooms.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/requests.hpp"
#include "server/catalogue.hpp"
#include "server/net/connection.hpp"

namespace gamekeeper {

/// A client on its way to a room.
struct Arrival {
  std::unique_ptr<Connection> connection;
  /// The request's id.
  std::string id;
  HostedGamePtr game;
  Entry entry;
  std::string room;
  /// How many more rooms a quick match may try, should this one have filled or closed on the way.
  int triesLeft = 0;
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
};

/// Any thread may call these. Calls from one thread take effect in order.
class FrontDesk {
 public:
  virtual ~FrontDesk() = default;

  /// `settled` is the claim that this status has just met or refused.
  virtual void report(std::string room, RoomStatus status, std::optional<Claim> settled) = 0;
  virtual void reportClosed(std::string room) = 0;
  virtual void turnAway(Arrival arrival, Error error) = 0;
  /// For a client that has left its room, or whose connection is closing.
  virtual void takeBack(std::unique_ptr<Connection> connection) = 0;
};

inline constexpr std::string_view stoppingReason = "server_stopping: the server is shutting down";

/// Joining and creating take a seat; watching and resuming do not.
inline std::optional<Claim> claimOf(const Entry& entry) {
  const bool takesSeat = entry.type == RequestType::join || entry.type == RequestType::create;
  return takesSeat ? std::optional(Claim{entry.applicant.team}) : std::nullopt;
}

inline Error noSuchRoom(RequestType type, std::string_view code) {
  if (type == RequestType::resume)
    return {"bad_token", "the token opens no seat; it is wrong, or the seat was given up"};
  return {"room_not_found", fmt::format("there is no room {}; check the code, or it may have closed", quote(code))};
}

}  // namespace gamekeeper
