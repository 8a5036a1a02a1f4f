// Real rooms on one thread, whose players are at the other ends of socket pairs, for counting what a tick costs.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/load/pilot.hpp"
#include "server/rooms/room.hpp"
#include "tests/harness/mirror.hpp"

namespace gamekeeper::testing {

/// 8 players and 8 smart bots, with modes, on the bundled track.
Json raceWorkload();
/// 4 players and 32 smart seekers on 64 by 64 cells, with team views.
Json huntWorkload();

class Arcade final : private FrontDesk {
 public:
  /// Every seat is taken. The players subscribe to `mode.*`.
  Arcade(const Json& file, int rooms, MotionForm form);

  /// Each player takes what has come and sends an input.
  void play();
  /// All that a shard does in one period.
  void tick();

  const Match& match() const { return rooms_.front()->match(); }
  std::size_t players() const { return guests_.size(); }

  /// Of the `tick` messages that players have taken.
  std::size_t frames = 0;
  std::size_t frameBytes = 0;
  std::size_t checkpoints = 0;

 private:
  struct Guest {
    Descriptor socket;
    const Match* match = nullptr;
    PlayerId player{};
    std::string unread;
    std::size_t near = Pilot::unplaced;
    Direction move{};
  };

  void seat(Room& room, MotionForm form);
  std::string controlsOf(Guest& guest);

  void report(std::string /*room*/, RoomStatus /*status*/, std::optional<Claim> /*settled*/) override {}
  void reportClosed(std::string /*room*/, Fence /*fence*/) override {}
  void reportDamaged(std::string /*room*/, Fence /*fence*/, std::string /*cause*/) override {}
  void save(Checkpoint checkpoint) override;
  std::string spareBytes() override { return std::move(spare_); }
  void turnAway(Arrival arrival, Error error) override;
  void takeBack(std::unique_ptr<Connection> connection) override;

  HostedGamePtr game_;
  std::optional<Pilot> pilot_;
  Random random_{1};
  Time now_;
  int seq_ = 0;
  std::string spare_;
  Poller poller_;
  std::vector<std::unique_ptr<Room>> rooms_;
  std::vector<Guest> guests_;
};

}  // namespace gamekeeper::testing
