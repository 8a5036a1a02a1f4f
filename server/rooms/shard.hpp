// One thread, with its own loop, rooms and connections.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/net/worker.hpp"
#include "server/rooms/metronome.hpp"
#include "server/rooms/room.hpp"
#include "server/rooms/strain.hpp"
#include "server/store/revival.hpp"

namespace gamekeeper {

/// Its methods are for the front desk's thread, and pass the work to its own.
class Shard {
 public:
  /// It gets null if the room is not here.
  using Visit = std::move_only_function<void(Room*)>;

  Shard(FrontDesk& desk, Recordings& recordings, bool wantsRing);
  Shard(const Shard&) = delete;
  Shard& operator=(const Shard&) = delete;
  ~Shard();

  void open(NewRoom wanted);
  /// The room waits that long for its players.
  void restore(Revival revival, Clock::duration patience);
  void admit(Arrival arrival);
  void visit(std::string room, Visit visit);
  /// Stops the room if it has that fence. `url` is as for Room::giveWay.
  void giveWay(std::string room, Fence fence, std::string url);
  /// For an admin.
  void close(std::string room);
  void replaceScripts(HostedGamePtr newer);
  /// Gives every room a last tick, saves it and stops it.
  void handOver(std::string url);
  /// Returns once all that was asked before is done.
  void settle() { worker_.settle(); }
  /// Whether it has io_uring. Ask after `settle`.
  bool hasRing() const { return ring_ != nullptr; }
  bool overloaded() const { return strain_.tooHigh(); }

 private:
  /// The rooms that tick together, at one point in the tick period.
  struct Beat {
    Beat(Shard& shard, Time start, int tickRate);

    Metronome metronome;
    Poller poller;
    Timer timer;
    std::vector<std::unique_ptr<Room>> rooms;
  };

  /// Where a new room evens out the work best.
  Beat& quietestBeat(int tickRate);
  void place(Beat& beat, std::unique_ptr<Room> room);
  void discard(const Room& room);
  void eachBeat(const auto& visit);
  void play(Beat& beat);
  /// Returns whether the room goes on.
  static bool tick(Room& room, Time now);
  void noteDroppedTicks(std::int64_t ticks, Time now);

  FrontDesk& desk_;
  Recordings& recordings_;
  Worker worker_;
  std::unique_ptr<Ring> ring_;
  Time started_ = Clock::now();
  /// By tick rate, then by place in the period. A beat exists while it has rooms.
  std::map<int, std::vector<std::unique_ptr<Beat>>> beats_;
  std::unordered_map<std::string, Room*> rooms_;
  Strain strain_;
  std::int64_t droppedTicks_ = 0;
  Time nextWarning_;
};

}  // namespace gamekeeper
