// Looks after the clients that are in no room.
#pragma once

#include <memory>
#include <unordered_map>

#include "server/net/loop.hpp"
#include "server/net/poller.hpp"
#include "server/rooms/usher.hpp"

namespace gamekeeper {

/// A client in no room is closed when it has sent no message for this long.
inline constexpr std::chrono::seconds longestIdleOutsideRoom{300};

/// It runs on its loop's thread.
class Reception {
 public:
  Reception(Loop& loop, Usher& usher);

  void receive(std::unique_ptr<Connection> connection);
  /// Closes every connection, now and as they come, and calls `done` once the clients have been told.
  void stop(Task done);
  bool stopping() const { return stopping_; }

 private:
  struct Guest {
    std::unique_ptr<Connection> connection;
    Time lastMessage;
  };

  /// Answers what the client has sent, until it has no more or has asked for a room.
  void serve(Connection& connection);
  /// The arrival, still without its connection, or nothing if the request is answered already.
  std::optional<Arrival> answer(Connection& connection, std::string_view text);
  std::unique_ptr<Connection> release(Connection& connection);
  /// Keeps the time limits of the guests that are quiet.
  void sweep();

  Loop& loop_;
  Usher& usher_;
  std::unordered_map<Connection*, Guest> guests_;
  Poller poller_;
  ReadWatch watch_;
  Timer sweeper_;
  bool sweepSet_ = false;
  bool stopping_ = false;
  Task onStopped_;
};

}  // namespace gamekeeper
