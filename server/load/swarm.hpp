// Runs thousands of simulated clients on one thread.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "server/load/visit.hpp"

namespace gamekeeper {

/// It looks at its sockets every millisecond and never waits on them, so the server does not pay for waking it.
class Swarm {
 public:
  /// Makes the client with this number, counted from 0.
  using Casting = std::function<std::unique_ptr<Visitor>(std::size_t)>;

  struct Habits {
    unsigned inputsPerSecond = 20;
    /// After this long in a room a client leaves, and joins again.
    std::optional<Clock::duration> stay;
  };

  Swarm(Casting casting, Habits habits);
  Swarm(const Swarm&) = delete;
  Swarm& operator=(const Swarm&) = delete;

  /// Newcomers arrive evenly over `ramp`, and those who are too many leave, while it plays.
  void resize(std::size_t clients, Clock::duration ramp);
  /// Stops early once `done`, which is asked a few times a second.
  void play(Clock::duration time, const std::function<bool()>& done = {});
  /// Plays until everybody has left.
  void disband();

  std::size_t size() const { return wanted_; }
  std::size_t seated() const;
  void resetReadings();
  /// Since they were reset.
  Readings readings() const;
  /// Since the start.
  const Troubles& troubles() const { return venue_.troubles; }

 private:
  void receive();
  void act();

  Casting casting_;
  Clock::duration slotLength_;
  Venue venue_;
  std::vector<std::unique_ptr<Visit>> visits_;
  std::size_t wanted_ = 0;
  std::size_t slot_ = 0;
  Time nextSlot_;
  Time readingsBegan_;
  double busyBefore_ = 0;
};

}  // namespace gamekeeper
