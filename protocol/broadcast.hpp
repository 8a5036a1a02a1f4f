// Tells each of a room's clients what happened, tick by tick.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/backlog.hpp"
#include "protocol/state_encoder.hpp"
#include "protocol/subscriptions.hpp"

namespace gamekeeper {

/// Where a client's messages go.
class Outbox {
 public:
  virtual ~Outbox() = default;
  virtual void send(std::string_view message) = 0;
  /// Bytes that were sent and that the network has not taken yet.
  virtual std::size_t unsent() const = 0;
};

/// What one client wants, and how much of it the client has. It outlives the client's connection.
class Feed {
 public:
  /// With `PlayerId::none`, a spectator's.
  explicit Feed(PlayerId player = PlayerId::none) : player_(player) {}

  PlayerId player() const { return player_; }
  /// For an admin.
  void showEverything() { seesEverything_ = true; }
  bool seesEverything() const { return seesEverything_; }
  Subscriptions& subscriptions() { return subscriptions_; }
  /// Whether it asked for the event or is named in it. It may still be unable to see it.
  bool wants(const Event& event) const {
    return event.only == PlayerId::none ? subscriptions_.wants(event) : event.only == player_;
  }
  void setMotion(MotionForm form) { motion_ = form; }
  void acknowledge(std::int64_t seq) {
    ack_ = seq;
    ackSent_ = false;
  }
  void askForSnapshot() { syncedOn_.reset(); }
  /// Starts again on a new connection, with the events after a number or else those never sent. Returns whether some
  /// of them are forgotten.
  bool restart(std::optional<EventNumber> after);
  /// Speeds up a write that follows shortly.
  void prefetch() const;

  void describe(Archive& archive);

 private:
  friend class Broadcast;

  PlayerId player_;
  bool seesEverything_ = false;
  MotionForm motion_ = MotionForm::patch;
  Outlook outlook_;
  /// The last tick whose state the client has.
  std::optional<Tick> syncedOn_;
  std::size_t worldPartsSent_ = 0;
  std::optional<std::int64_t> ack_;
  bool ackSent_ = false;
  /// Whether its last turn was a snapshot.
  bool justSnapped_ = false;
  Facts you_;

  Subscriptions subscriptions_;
  /// The events in the backlog that were meant for this client, in order.
  std::vector<EventNumber> events_;
  EventNumber lastSent_ = 0;
  /// Events up to this one may have been sent between the checkpoint that this came from and a crash.
  EventNumber maybeSent_ = 0;
  /// The last event that was meant for this client and has left the backlog.
  EventNumber lastForgotten_ = 0;
};

/// A game's `world` message, in its parts.
using WorldParts = std::vector<std::string>;
WorldParts encodeWorld(const Game& game);
/// The `minds` message, in its parts.
std::vector<std::string> encodeMinds(const Match& match, bool withGuides);

class Broadcast {
 public:
  /// Whether any feed `wants` an event. One that none does is neither encoded nor kept.
  using Demand = std::function<bool(const Event&)>;

  /// The match and the world outlive it. Events are kept for `keepTicks`.
  Broadcast(const Match& match, const WorldParts& world, Tick keepTicks, Demand demand);

  /// Speeds up a step and an update that follow shortly.
  void prefetch() const;
  /// Call it after every step, and then `write` or `skip` for every feed.
  void update();
  /// The same for a turn in which the match was not stepped, and has not changed.
  void rest();
  /// For events of the server's own, which go out at the next turn.
  Events& announcements() { return announced_; }
  void write(Feed& feed, Outbox& outbox);
  /// For a client that is away: its events are noted for when it returns.
  void skip(Feed& feed) { noteEvents(feed, outlookFor(feed)); }
  /// After a crash, passes over every number that the room's lost ticks can have used.
  void skipEventNumbers(std::int64_t crashes);

  /// After a restore, call `update`.
  void describe(Archive& archive) { archive(backlog_); }

 private:
  Outlook outlookFor(const Feed& feed) const {
    return feed.seesEverything_ ? Outlook{} : outlookOf(match_, feed.player_);
  }
  void takeEvents(std::span<const Event> ofMatch);
  void noteEvents(Feed& feed, const Outlook& outlook);
  const Facts& freshYou(const Feed& feed) const;
  void writeSnapshot(Feed& feed, Outbox& outbox);
  void writeTick(Feed& feed, bool withPatch, Outbox& outbox);
  void appendChanges(std::string& message, Feed& feed);
  void appendEvents(std::string& message, Feed& feed);

  const Match& match_;
  const WorldParts& world_;
  Tick keepTicks_;
  Demand demand_;
  /// This turn's events that somebody wants.
  std::vector<std::pair<EventNumber, const Event*>> news_;
  Backlog backlog_;
  Events announced_;
  /// Those that were announced before this turn.
  Events serverEvents_;
  StateEncoder state_;
};

}  // namespace gamekeeper
