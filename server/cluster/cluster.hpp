// This node's dealings with the others, all by way of Redis: where rooms are, matchmaking, and admins' requests.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/cluster/node_url.hpp"
#include "server/cluster/redis.hpp"
#include "server/net/http.hpp"
#include "server/net/worker.hpp"
#include "server/rooms/directory.hpp"

namespace gamekeeper {

/// A seat that is wanted in any room of a game, or in a new one.
struct Wish {
  HostedGamePtr game;
  bool quick = false;
  std::optional<Team> team;
  /// Should the room be new.
  int seats = 0;

  static Wish of(const HostedGamePtr& game, const Entry& entry) {
    return {game, entry.type == RequestType::join, entry.applicant.team,
            static_cast<int>(entry.choices[game->game->seatsOption])};
  }
};

struct Placement {
  std::string room;
  std::string node;
  /// That node's, or empty if it is this one.
  std::string url;
  /// What holds the seat, if one was reserved.
  std::string ticket;
  /// The room has a code, and its node has yet to open it.
  bool unopened = false;
};

/// What a node tells the others of itself.
struct NodeReport {
  std::int64_t load = 0;
  std::size_t shards = 1;
  std::vector<std::string> games;
  /// Whether it takes new rooms.
  bool open = false;
  bool draining = false;
  /// Its row in the admin API.
  std::string json;
};

struct Peer {
  std::string node;
  std::string url;
  bool draining = false;
  std::string json;
};

inline Error roomIsMoving() { return {"unavailable", "the room is moving to another node; try again"}; }

/// Its methods and callbacks are on its loop's thread, and it talks to Redis on one of its own. When Redis cannot be
/// reached, the error is `unavailable`.
class Cluster {
 public:
  template <class T>
  using Then = std::move_only_function<void(Result<T>)>;

  /// Set them before `start`.
  struct Hooks {
    std::function<NodeReport()> report;
    /// Redis may have lost what this node published.
    std::function<void()> republish;
    /// An admin's request that another node has passed on.
    std::function<void(HttpRequest, Respond)> respond;
  } hooks;

  Cluster(Loop& loop, RedisAddress address, std::string node);
  ~Cluster();

  // These three block, and the first two throw StoreFailure.

  /// Before `start`: the cluster's token of that kind, which is `offer` if it has none yet.
  std::string agreeOn(const std::string& kind, const std::string& offer);
  void start(std::string url);
  void leave();

  /// Fails with `room_not_found` or `room_moving`.
  void locate(const std::string& room, Then<Placement> then);
  void reserve(const Wish& wish, Then<Placement> then);
  /// A ticket works once, for the wish that it was given for.
  void redeem(const std::string& ticket, const Wish& wish, Then<Placement> then);
  void publish(const Listing& listing, const std::string& settledTicket);

  /// The rows of every node's rooms.
  void rooms(bool forAdmin, Then<std::vector<std::string>> then);
  /// This node is among them.
  void nodes(Then<std::vector<Peer>> then);
  /// The WebSocket of another node that is not draining, as of the last second, or empty.
  const std::string& refuge() const { return refuge_; }
  /// Has that node answer an admin's request.
  void forward(const std::string& node, HttpRequest request, Then<HttpResponse> then);

 private:
  struct Letter;
  struct Awaited {
    Time until;
    Then<HttpResponse> then;
  };

  void call(std::string_view function, std::vector<std::string> arguments, Then<RedisReply> then);
  void place(std::string_view function, std::vector<std::string> arguments, std::string ticket, Then<Placement> then);
  std::vector<std::string> beatArguments() const;
  void beat();
  void findRefuge();
  void open(std::string_view bytes);
  void settle(std::uint64_t serial, Result<HttpResponse> response);

  Loop& loop_;
  std::string node_;
  std::string url_;
  std::map<std::string, std::string> tokens_;
  Timer beat_;
  std::uint64_t beats_ = 0;
  /// Something that was published may not have arrived.
  bool behind_ = false;
  std::string refuge_;
  int looksWithTwin_ = 0;
  std::uint64_t letters_ = 0;
  std::map<std::uint64_t, Awaited> awaited_;
  /// Those who wait for the public rooms. They share one call, since anybody may ask.
  std::vector<Then<std::vector<std::string>>> browsing_;
  Redis redis_;
  Worker worker_;
};

}  // namespace gamekeeper
