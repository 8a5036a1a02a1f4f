// Records one room's match, a file for each round.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/orders.hpp"
#include "server/recording/format.hpp"
#include "server/recording/recordings.hpp"

namespace gamekeeper {

/// It belongs to its room's shard, and never waits for the disk.
class Recorder {
 public:
  /// Make it straight after the match is made, restored or given a new script, with no orders pending. `id` is letters,
  /// digits and dashes, and no other Recorder's. It starts the files' names.
  Recorder(Recordings& recordings, const Match& match, HostedGamePtr game, std::string id, std::uint64_t seed);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  /// Ends the file. The match may be gone by now.
  ~Recorder();

  /// Call it before each `carryOut`.
  void note(const Order& order);
  /// Call it after each step.
  void afterStep();
  /// Of the file that holds the tick just stepped.
  const std::string& name() const { return reel_->name; }

 private:
  void beginFile(int part);
  void endFile(std::string_view reason);
  bool addTick();
  void addHash();
  void flush();

  Recordings& recordings_;
  const Match& match_;
  const HostedGamePtr game_;
  const std::string id_;
  const std::uint64_t seed_;

  Recordings::ReelPtr reel_;
  std::optional<Narrator> narrator_;
  int round_ = 0;
  int part_ = 0;
  /// The file's last tick.
  Tick tick_ = 0;
  Tick flushedOn_ = 0;
  Tick hashDue_ = 0;
  std::uint64_t tickBytes_ = 0;
  /// Those since the last step.
  std::string orders_;
  /// Those that the writer has not been given yet.
  std::string lines_;
};

}  // namespace gamekeeper
