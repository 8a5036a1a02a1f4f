// Turns what a store kept of a room into what a shard can run.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "server/catalogue.hpp"
#include "server/store/store.hpp"

namespace gamekeeper {

struct Revival {
  Checkpoint checkpoint;
  /// Its new one.
  Fence fence;
  /// The version that the room began with, whatever the files say now.
  HostedGamePtr game;
};

/// Loads each version of a game once, for as long as anything uses it.
class Reviver {
 public:
  /// They outlive it.
  explicit Reviver(const Additions& additions) : additions_(additions) {}

  /// Rooms of these versions will share them, and so take quick matches. Any thread may call it.
  void share(const Catalogue& catalogue);
  /// Throws StoreFailure.
  Result<Revival> revive(const StoredRoom& stored, Store& store);

 private:
  Result<HostedGamePtr> gameOf(const std::string& hash, Store& store);

  const Additions& additions_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const HostedGame>> versions_;
};

}  // namespace gamekeeper
