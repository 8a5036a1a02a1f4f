// The rooms of this server: their directory, the shards that run them and the scribe that stores them.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/net/loop.hpp"
#include "server/rooms/directory.hpp"
#include "server/rooms/shard.hpp"
#include "server/store/scribe.hpp"

namespace gamekeeper {

/// How long a restored room waits for its players before bots take their seats.
inline constexpr std::chrono::seconds patienceAfterRestart{5};
/// The same where a running node takes a room that another handed over. Its players are on their way already.
inline constexpr std::chrono::milliseconds patienceAfterHandover{700};
/// No room is opened while the process has more than this share of the memory that it may use.
inline constexpr double mostMemoryShare = 0.85;

/// It runs on its loop's thread, and so needs no locks for matchmaking. Only the FrontDesk methods are for others.
class Rooms final : public FrontDesk {
 public:
  struct Settings {
    std::string node;
    std::size_t shards = 1;
    std::size_t mostRooms = 0;
    /// 0 is any number.
    std::size_t mostPerAddress = 0;
    bool ioUring = true;
  };

  /// Set them before the loop runs.
  struct Hooks {
    std::function<void(Arrival, Error)> turnedAway;
    std::function<void(std::unique_ptr<Connection>)> returned;
    /// With the ticket of the claim that was settled, if any. It may be left unset.
    std::function<void(const Listing&, const std::string& ticket)> changed;
  } hooks;

  /// The references outlive it.
  Rooms(Loop& loop, Settings settings, std::unique_ptr<Store> store, Reviver& reviver, Recordings& recordings);
  ~Rooms() override;

  /// Restores the rooms that wait in the store, and gives their number. Throws UnusableStore.
  std::size_t start();
  const std::string& node() const { return settings_.node; }
  std::size_t shards() const { return shards_.size(); }
  /// After `start`.
  bool usesIoUring() const { return shards_.front()->hasRing(); }
  const Directory& directory() const { return directory_; }
  Scribe& scribe() { return scribe_; }

  /// Why a room cannot be opened just now, or else the shard that it would get.
  Result<std::size_t> vacantShard();
  /// It gets its fence, and a code if it has none. `opener` is a client's address, or empty.
  Result<const Listing*> open(NewRoom wanted, const std::string& opener);
  void admit(Arrival arrival, const Listing& listing);
  Shard& shardOf(const Listing& listing) { return *shards_[listing.shard]; }
  /// Gives the script of a game's new version to its running rooms.
  void replaceScripts(const HostedGamePtr& newer);

  /// Saves and stops every room, and takes no more. Their clients are sent to `url`, unless it is empty.
  void handOver(const std::string& url);
  bool handedOver() const { return handedOver_; }
  /// After `handOver`: waits until all is stored.
  Result<> finish();

  void report(std::string room, RoomStatus status, std::optional<Claim> settled) override;
  void reportClosed(std::string room, Fence fence) override;
  void reportDamaged(std::string room, Fence fence, std::string cause) override;
  void save(Checkpoint checkpoint) override { scribe_.save(std::move(checkpoint)); }
  std::string spareBytes() override { return scribe_.spareBytes(); }
  void turnAway(Arrival arrival, Error error) override;
  void takeBack(std::unique_ptr<Connection> connection) override;

 private:
  Scribe::Listener scribeListener();
  void restore(Revival revival, Clock::duration patience);
  void takeOver(std::vector<Revival> revivals);
  bool shortOfMemory();

  Loop& loop_;
  Settings settings_;
  Directory directory_;
  bool handedOver_ = false;
  std::uint64_t usableMemory_;
  bool shortOfMemory_ = false;
  Time memoryCheckedAt_;
  Scribe scribe_;
  std::vector<std::unique_ptr<Shard>> shards_;
};

}  // namespace gamekeeper
