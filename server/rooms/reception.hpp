// Looks after the clients that are in no room, and sends each to the room that it asks for.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "server/net/loop.hpp"
#include "server/net/poller.hpp"
#include "server/rooms/directory.hpp"
#include "server/rooms/shard.hpp"

namespace gamekeeper {

/// A client in no room is closed when it has sent no message for this long.
inline constexpr std::chrono::seconds longestIdleOutsideRoom{300};

/// It runs on its loop's thread, and so needs no locks for matchmaking. Only the FrontDesk methods are for others.
class Reception final : public FrontDesk {
 public:
  Reception(Loop& loop, const Catalogue& catalogue, std::size_t shards);

  void receive(std::unique_ptr<Connection> connection);
  const Directory& directory() const { return directory_; }
  /// Gives the script of a game's new version to its running rooms.
  void replaceScripts(const HostedGamePtr& newer);
  /// Closes every room and connection, and calls `done` once the clients have been told.
  void stop(Task done);
  bool stopping() const { return stopping_; }

  void report(std::string room, RoomStatus status, std::optional<Claim> settled) override;
  void reportClosed(std::string room) override;
  void turnAway(Arrival arrival, Error error) override;
  void takeBack(std::unique_ptr<Connection> connection) override;

 private:
  struct Guest {
    std::unique_ptr<Connection> connection;
    Time lastMessage;
  };

  /// Answers what the client has sent, until it has no more or has asked for a room.
  void serve(Connection& connection);
  /// The arrival, still without its connection, or nothing if the request is answered already.
  std::optional<Arrival> answer(Connection& connection, std::string_view text);
  Result<Arrival> readArrival(RequestType type, std::string_view text) const;
  void route(Arrival arrival);
  void refuse(Arrival arrival, const Error& error);
  std::unique_ptr<Connection> release(Connection& connection);
  /// Keeps the time limits of the guests that are quiet.
  void sweep();

  Loop& loop_;
  const Catalogue& catalogue_;
  Directory directory_;
  std::unordered_map<Connection*, Guest> guests_;
  Poller poller_;
  ReadWatch watch_;
  Timer sweeper_;
  bool sweepSet_ = false;
  bool stopping_ = false;
  Task onStopped_;
  std::vector<std::unique_ptr<Shard>> shards_;
};

}  // namespace gamekeeper
