// One simulated client: its connection, its comings and goings, and what it counts.
#pragma once

#include <memory>
#include <optional>

#include "server/load/link.hpp"
#include "server/load/readings.hpp"
#include "server/net/clock.hpp"

namespace gamekeeper {

class Visit;

/// What a client says, in one server's protocol. Any call may throw a Mishap, after which it begins again.
class Visitor {
 public:
  virtual ~Visitor() = default;

  /// Sets out for a room, which usually means `dial`.
  virtual void begin(Visit& visit) = 0;
  virtual void opened(Visit& visit) = 0;
  virtual void read(Visit& visit, std::string_view message) = 0;
  /// Called at the rate of inputs, from `begin` until `leave`.
  virtual void act(Visit& visit) = 0;
  /// Gives up the seat. The visit ends when either side hangs up.
  virtual void leave(Visit& visit) = 0;
};

/// What the visits of a swarm share.
struct Venue {
  Descriptor epoll;
  /// Read once for a few visits, and not by each.
  Time now;
  /// How long a client stays before it leaves and comes again. With none, it stays.
  std::optional<Clock::duration> stay;
  Readings readings;
  Troubles troubles;
};

class Visit final : Link::Listener {
 public:
  /// How long entering or leaving a room may take.
  static constexpr std::chrono::seconds patience{10};
  static constexpr std::chrono::seconds restAfterMishap{1};

  Visit(Venue& venue, std::unique_ptr<Visitor> visitor) : venue_(venue), visitor_(std::move(visitor)) {}

  // For the visitor.
  Time now() const { return venue_.now; }
  bool seated() const { return stage_ == Stage::seated; }
  bool leaving() const { return stage_ == Stage::leaving; }
  /// These two take effect when the visitor returns.
  void dial(Endpoint endpoint) { toDial_ = std::make_unique<Endpoint>(std::move(endpoint)); }
  void hangUp() { hangingUp_ = true; }
  void send(std::string_view message, Link::Opcode opcode = Link::Opcode::text);
  void noteSeated();
  /// A tick's last part ends its frame.
  void noteFrame(std::size_t bytes, bool ends = true);
  /// Before the frame that follows them.
  void noteQuietTicks(std::uint32_t ticks, Clock::duration period);
  void noteAck(Time sentAt) { venue_.readings.acks.add(now() - sentAt); }
  void noteMoved() { moved_ = true; }
  void noteError(std::string_view code, std::string_view message);

  // For the swarm.
  void invite(Time arrival);
  void dismiss() { wanted_ = false; }
  bool resting() const { return stage_ == Stage::resting; }
  /// At the rate of inputs.
  void act();
  /// When its socket has news.
  void serve(bool peerEnded);
  /// The readings have their `seconds` already.
  void addTo(Readings& readings) const;
  void resetCounts();

 private:
  enum class Stage : std::uint8_t { resting, entering, seated, leaving };

  void opened() override;
  bool read(std::string_view message) override;
  /// Runs a step that may meet a mishap, and then does what the visitor asked for.
  void attempt(auto step);
  void advance();
  void connect();
  void leave();
  void enterStage(Stage stage, Time until);

  Venue& venue_;
  std::unique_ptr<Visitor> visitor_;
  Stage stage_ = Stage::resting;
  bool wanted_ = false;
  bool hangingUp_ = false;
  bool moved_ = false;
  Time stageEnds_;
  Time firstFrame_;
  std::optional<Time> lastFrame_;
  std::uint64_t frames_ = 0;
  std::unique_ptr<Endpoint> toDial_;
  std::optional<Link> link_;
};

}  // namespace gamekeeper
