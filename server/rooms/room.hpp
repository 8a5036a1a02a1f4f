// A match and the clients who play or watch it.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/broadcast.hpp"
#include "server/net/poller.hpp"
#include "server/rooms/front_desk.hpp"

namespace gamekeeper {

inline constexpr int mostSpectators = 5000;

/// One shard's thread owns it.
class Room {
 public:
  /// The poller is polled just before each of the room's ticks.
  Room(std::string code, HostedGamePtr game, Choices choices, Poller& poller, FrontDesk& desk);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  const std::string& code() const { return code_; }
  const Game& game() const { return match_.game(); }
  void admit(Arrival arrival, Time now);
  /// Reads every client, steps the match, and writes to every client.
  void tick(Time now);
  Result<> replaceScript(const Game& newer) { return match_.replaceScript(newer); }
  /// Nobody has a seat, or has one held.
  bool empty() const { return match_.players().empty(); }
  /// Tells everybody why it is about to close.
  void fail(const Error& error);
  /// Ends it for all. Destroy it next.
  void close(CloseCode code, std::string_view reason);

 private:
  struct Member {
    Feed feed;
    std::string token;
    /// Null while they are away.
    std::unique_ptr<Connection> connection;
    /// When their place is given up, if they are away.
    Tick heldUntil = 0;
    bool gone = false;

    bool seated() const { return feed.player() != PlayerId::none; }
  };

  Result<Member*> enter(Entry& entry);
  Result<Member*> findByToken(std::string_view token);
  void release(Member& member);
  void drop(Member& member);
  void remove(Member& member);

  void read(Member& member);
  void answer(Member& member, std::string_view text);
  Result<> obey(Member& member, RequestType type, std::string_view text);
  void write(Member& member, Time now);
  void reportStatus(std::optional<Claim> settled = std::nullopt);

  std::string code_;
  HostedGamePtr game_;
  Poller& poller_;
  FrontDesk& desk_;
  Match match_;
  Broadcast broadcast_;
  std::vector<Member> members_;
  int spectators_ = 0;
  Phase reportedPhase_ = Phase::lobby;
};

}  // namespace gamekeeper
