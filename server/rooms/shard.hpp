// One thread, with its own loop, rooms and connections.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include "server/net/loop.hpp"
#include "server/rooms/metronome.hpp"
#include "server/rooms/room.hpp"

namespace gamekeeper {

/// Its methods are for the front desk's thread, and pass the work to its own.
class Shard {
 public:
  explicit Shard(FrontDesk& desk);
  Shard(const Shard&) = delete;
  Shard& operator=(const Shard&) = delete;
  ~Shard();

  /// Opens the arrival's room, with the choices in its entry, and admits it.
  void open(Arrival arrival);
  void admit(Arrival arrival);
  void replaceScripts(HostedGamePtr newer);
  /// Closes every room, and returns once the thread has ended.
  void stop();

 private:
  /// The rooms that tick together, at one point in the tick period.
  struct Beat {
    Beat(Shard& shard, Time start, int tickRate);

    Metronome metronome;
    Poller poller;
    Timer timer;
    std::vector<std::unique_ptr<Room>> rooms;
  };

  void openHere(Arrival arrival);
  void admitHere(Arrival arrival);
  /// Where a new room evens out the work best.
  std::unique_ptr<Beat>& quietestBeat(int tickRate);
  void play(Beat& beat);
  /// Returns whether the room goes on.
  bool tick(Room& room, Time now);
  void close(Room& room, CloseCode code, std::string_view reason);
  void noteDroppedTicks(std::int64_t count, Time now);

  FrontDesk& desk_;
  Loop loop_;
  Time started_ = Clock::now();
  /// By tick rate, then by place in the period. A beat exists while it has rooms.
  std::map<int, std::vector<std::unique_ptr<Beat>>> beats_;
  std::unordered_map<std::string, Room*> rooms_;
  std::int64_t droppedTicks_ = 0;
  Time nextWarning_;
  std::thread thread_;
};

}  // namespace gamekeeper
