// A match and the clients who play or watch it.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/broadcast.hpp"
#include "server/net/poller.hpp"
#include "server/orders.hpp"
#include "server/rooms/front_desk.hpp"
#include "server/rooms/scorecard.hpp"

namespace gamekeeper {

class Recorder;
class Recordings;
struct Revival;

inline constexpr int mostSpectators = 5000;
inline constexpr std::chrono::seconds checkpointEvery{1};
/// An admin's pause ends by itself, since held seats and abandoned rooms last for as long as it does.
inline constexpr std::chrono::hours longestPause{1};

/// What a room uses of its shard. It all outlives the room.
struct Premises {
  /// It is polled just before each of the room's ticks, and finishes flushing after it.
  Poller& poller;
  FrontDesk& desk;
  /// With none, nothing is recorded.
  Recordings* recordings = nullptr;
};

/// One shard's thread owns it. Its methods are in three files: room.cpp has its members and its tick,
/// room_requests.cpp what clients and admins ask of it, and room_saving.cpp its checkpoints and results.
class Room {
 public:
  Room(NewRoom wanted, std::uint64_t seed, Premises premises);
  /// It takes no step until its players are back, or until `waitUntil`.
  static Result<std::unique_ptr<Room>> restore(const Revival& revival, Premises premises, Time waitUntil);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  const std::string& code() const { return code_; }
  const Fence& fence() const { return fence_; }
  const Game& game() const { return match_.game(); }
  const Match& match() const { return match_; }
  void admit(Arrival arrival, Time now);
  /// Reads every client, steps the match, writes to every client, and saves if that is due.
  void tick(Time now);
  /// Nobody has a seat, or has one held, or is expected.
  bool empty() const { return match_.players().empty() && match_.stage().tick >= expectsPlayerUntil_; }
  void noteResultSaved(const std::string& id);
  Result<> replaceScript(const HostedGame& newer);

  // For admins.

  /// Takes `start`, `mode` or `difficulty`, with its fields as JSON.
  Result<> command(RequestType type, std::string_view text);
  Result<> kick(PlayerId player);
  void pause(Time now) { pausedUntil_ = now + longestPause; }
  void unpause() { pausedUntil_.reset(); }
  /// Pauses it after one more tick.
  void stepOnce(Time now);
  /// All of it, hidden or not, as JSON.
  std::string inspect() const;

  // Each ends it here. Destroy it next.

  /// For good.
  void close(CloseCode code, std::string_view reason);
  /// For good, after telling everybody why.
  void fail(const Error& error);
  /// Saves it as it is, straight after a tick, to go on elsewhere or later. Clients are sent to `url`, unless it is
  /// empty.
  void handOver(std::string_view url);
  /// For a copy that another has outranked. `url` is where that one is, or empty.
  void giveWay(std::string_view url);

 private:
  struct Member {
    Feed feed;
    /// Empty once they have said that they are leaving.
    std::string tokenDigest;
    /// Null while they are away.
    std::unique_ptr<Connection> connection;
    /// When their place is given up, if they are away.
    Tick heldUntil = 0;
    /// They were connected when the room was saved, and it waits for them.
    bool awaited = false;
    bool gone = false;
    bool wantsMinds = false;
    /// The tick whose minds they have on this connection.
    std::optional<Tick> mindsSentOn;

    bool seated() const { return feed.player() != PlayerId::none; }
    void describe(Archive& archive);
  };

  struct Unannounced {
    std::string id;
    int round = 0;

    void describe(Archive& archive) { archive(id, round); }
  };

  Result<> order(const Order& order);
  Result<Member*> enter(Entry& entry);
  Result<Member*> findByToken(std::string_view token);
  Member& memberOf(PlayerId player);
  void release(Member& member);
  void markAway(Member& member);
  void remove(Member& member);
  bool holdIsOver(const Member& member) const;
  bool resting(Time now);
  void step();
  void prefetch() const;
  void read(Member& member);
  void write(Member& member, Time now);
  void writeMinds(Member& member);
  void reportStatus(std::optional<Claim> settled = std::nullopt);
  void redirectAll(std::string_view url);
  void dismissAll(CloseCode code, std::string_view reason);

  void answer(Member& member, std::string_view text);
  void leave(Member& member);
  Result<> obey(Member& member, RequestType type, std::string_view text);
  Result<> direct(RequestType type, const Command& command, Commander commander);

  void describe(Archive& archive);
  bool membersMatchPlayers() const;
  void startRecording();
  void writeResult();
  void saveIfDue(Time now);
  void save(Checkpoint::Kind kind);

  std::string code_;
  HostedGamePtr game_;
  /// The game's, unless its script has been replaced.
  ContentPtr content_;
  Premises premises_;
  Fence fence_;
  bool isPublic_;

  // Saved.
  /// Unlike the code, it is no secret and is never used again.
  std::string id_;
  std::uint64_t seed_;
  std::int64_t epoch_ = 1;
  Match match_;
  Broadcast broadcast_;
  std::vector<Member> members_;
  Tick expectsPlayerUntil_;
  Scorecard scorecard_;
  std::vector<Unannounced> unannounced_;

  std::unique_ptr<Recorder> recorder_;
  int recorders_ = 0;
  std::vector<RoundResult> newResults_;
  int spectators_ = 0;
  /// Whether any player has connected to this copy.
  bool visited_ = false;
  Phase reportedPhase_ = Phase::lobby;
  /// The match has had an order, which only a step can show and save.
  bool mustStep_ = true;
  std::optional<Time> waitsUntil_;
  std::optional<Time> pausedUntil_;
  std::optional<Time> savedAt_;
  bool seatsChanged_ = false;
};

}  // namespace gamekeeper
