// The one thread that uses the store, so that no tick ever waits for it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "server/net/clock.hpp"
#include "server/store/in_tray.hpp"
#include "server/store/revival.hpp"

namespace gamekeeper {

/// With this many results or closed rooms waiting for a store that is out of order, no more rooms are opened.
inline constexpr std::size_t mostWaitingForStore = 100'000;

/// Any thread may call it.
class Scribe {
 public:
  /// Called on the scribe's thread.
  struct Listener {
    std::function<void(const std::string& room, const RoundResult& result)> resultSaved;
    std::function<void(Outranked)> outranked;
    std::function<void(std::vector<Revival>)> adopted;
  };

  struct Health {
    bool failing = false;
    /// Whether the rooms of earlier servers have been read.
    bool hasAdopted = false;
    std::size_t waitingRooms = 0;
    std::size_t waitingResults = 0;
    /// Everything that came before this is stored.
    Time storedUpTo;
  };

  /// It must catch StoreFailure itself.
  using Errand = std::move_only_function<void(Store&)>;

  /// The reviver outlives it.
  Scribe(std::unique_ptr<Store> store, Reviver& reviver, Listener listener);
  ~Scribe();

  /// Gives the rooms that wait in the store, and starts the thread. Throws UnusableStore.
  std::vector<Revival> start();
  void save(Checkpoint checkpoint);
  /// As FrontDesk's.
  std::string spareBytes();
  void setAside(std::string room, Fence fence, std::string cause);
  void run(Errand errand);
  /// For a node that drains.
  void stopAdopting() { adopting_ = false; }
  /// Commits what waits, trying for a few seconds, and ends the thread.
  Result<> finish();

  Health health() const;

 private:
  void work();
  /// Returns whether all went well.
  bool turn();
  void commit();
  void recycle(std::vector<Checkpoint>& batch);
  std::vector<Revival> adopt();
  void noteOutcome(const char* problem);

  std::unique_ptr<Store> store_;
  Reviver& reviver_;
  Listener listener_;
  std::atomic<bool> adopting_ = true;
  /// Adopted, and not yet revived because the store failed on the way.
  std::vector<StoredRoom> taken_;
  std::vector<Revival> revived_;
  std::string problem_;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  InTray tray_;
  /// The buffers of committed checkpoints, for rooms to use again.
  std::vector<std::string> spares_;
  std::vector<Errand> errands_;
  Health health_{.storedUpTo = Clock::now()};
  bool urgent_ = false;
  bool finishing_ = false;
  std::thread thread_;
};

}  // namespace gamekeeper
