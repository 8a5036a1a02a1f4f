#include "server/store/scribe.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "server/log.hpp"
#include "server/metrics/metrics.hpp"

namespace gamekeeper {
namespace {

constexpr std::chrono::milliseconds commitEvery{100};
constexpr std::chrono::milliseconds retryEvery{400};
/// With the clients' two seconds to take their close, this stays inside Docker's ten.
constexpr std::chrono::seconds longestFinish{4};

/// The code is logged so that the checkpoint can be found. It opens nothing any more.
void putAside(Store& store, const std::string& room, const Fence& fence, const std::string& cause) {
  store.setAside(room, fence, cause);
  log(LogLevel::error, "a room cannot be restored, and its checkpoint is kept aside",
      {{"room", room}, {"cause", cause}});
}

}  // namespace

Scribe::Scribe(std::unique_ptr<Store> store, Reviver& reviver, Listener listener)
    : store_(std::move(store)), reviver_(reviver), listener_(std::move(listener)) {}

Scribe::~Scribe() { std::ignore = finish(); }

std::vector<Revival> Scribe::start() {
  std::vector<Revival> rooms;
  try {
    rooms = adopt();
  } catch (const UnusableStore&) {
    throw;
  } catch (const StoreFailure& failed) {
    noteOutcome(failed.what());
  }
  health_.hasAdopted = !health_.failing;
  thread_ = std::thread([this] { work(); });
  return rooms;
}

void Scribe::save(Checkpoint checkpoint) {
  const bool urgent = !checkpoint.results.empty() || checkpoint.kind == Checkpoint::Kind::handedOver;
  const std::scoped_lock lock(mutex_);
  tray_.add(std::move(checkpoint));
  if (!urgent || health_.failing) return;
  urgent_ = true;
  wake_.notify_one();
}

std::string Scribe::spareBytes() {
  const std::scoped_lock lock(mutex_);
  if (spares_.empty()) return {};
  std::string bytes = std::move(spares_.back());
  spares_.pop_back();
  return bytes;
}

void Scribe::recycle(std::vector<Checkpoint>& batch) {
  const std::scoped_lock lock(mutex_);
  for (Checkpoint& checkpoint : batch) {
    // Rooms ask for about as many between two commits as one commit holds.
    if (spares_.size() >= 2 * batch.size() + 16) return;
    checkpoint.state.clear();
    spares_.push_back(std::move(checkpoint.state));
  }
}

void Scribe::setAside(std::string room, Fence fence, std::string cause) {
  run([this, room = std::move(room), fence = std::move(fence), cause = std::move(cause)](Store& store) {
    try {
      putAside(store, room, fence, cause);
    } catch (const StoreFailure& failed) {
      // It stays where it is, for whoever adopts it next.
      noteOutcome(failed.what());
    }
  });
}

void Scribe::run(Errand errand) {
  const std::scoped_lock lock(mutex_);
  errands_.push_back(std::move(errand));
  urgent_ = true;
  wake_.notify_one();
}

Scribe::Health Scribe::health() const {
  const std::scoped_lock lock(mutex_);
  Health health = health_;
  health.waitingRooms += tray_.rooms();
  health.waitingResults += tray_.results();
  return health;
}

Result<> Scribe::finish() {
  if (!thread_.joinable()) return {};
  adopting_ = false;
  {
    const std::scoped_lock lock(mutex_);
    finishing_ = true;
    wake_.notify_one();
  }
  thread_.join();
  const Time deadline = Clock::now() + longestFinish;
  while (!turn() && Clock::now() < deadline) std::this_thread::sleep_for(retryEvery);
  if (tray_.empty()) return {};
  return failure("store_failing", "the last state of {} rooms and {} results could not be saved: {}", tray_.rooms(),
                 tray_.results(), problem_);
}

void Scribe::work() {
  for (bool well = true;; well = turn()) {
    std::unique_lock lock(mutex_);
    wake_.wait_for(lock, well ? commitEvery : retryEvery, [&] { return urgent_ || finishing_; });
    if (finishing_) return;
    urgent_ = false;
  }
}

bool Scribe::turn() {
  bool well = true;
  try {
    commit();
    if (adopting_) {
      if (auto rooms = adopt(); !rooms.empty()) listener_.adopted(std::move(rooms));
    }
    noteOutcome(nullptr);
  } catch (const std::exception& failed) {
    noteOutcome(failed.what());
    well = false;
  }
  std::unique_lock lock(mutex_);
  health_.hasAdopted |= well;
  std::vector<Errand> errands = std::exchange(errands_, {});
  lock.unlock();
  for (Errand& errand : errands) errand(*store_);
  return well;
}

void Scribe::commit() {
  const Time began = Clock::now();
  std::unique_lock lock(mutex_);
  health_.waitingRooms = tray_.rooms();
  health_.waitingResults = tray_.results();
  std::vector<Checkpoint> batch = tray_.take();
  lock.unlock();

  std::vector<Outranked> refused;
  std::exception_ptr failed;
  try {
    if (!batch.empty()) refused = store_->commit(batch);
  } catch (...) {
    failed = std::current_exception();
  }

  lock.lock();
  health_.waitingRooms = health_.waitingResults = 0;
  if (failed) {
    tray_.putBack(std::move(batch));
    std::rethrow_exception(failed);
  }
  health_.storedUpTo = began;
  lock.unlock();

  if (!batch.empty()) observe(Timing::commit, Clock::now() - began);
  std::ranges::sort(refused, {}, &Outranked::room);
  for (const Checkpoint& checkpoint : batch) {
    if (std::ranges::binary_search(refused, checkpoint.room, {}, &Outranked::room)) continue;
    count(Counter::checkpoints);
    count(Counter::checkpointBytes, checkpoint.state.size());
    count(Counter::resultsSaved, checkpoint.results.size());
    for (const RoundResult& result : checkpoint.results) listener_.resultSaved(checkpoint.room, result);
  }
  for (Outranked& each : refused) listener_.outranked(std::move(each));
  recycle(batch);
}

std::vector<Revival> Scribe::adopt() {
  if (taken_.empty()) taken_ = store_->adopt();
  for (; !taken_.empty(); taken_.pop_back()) {
    const StoredRoom& stored = taken_.back();
    if (auto revival = reviver_.revive(stored, *store_)) {
      revived_.push_back(std::move(*revival));
    } else {
      putAside(*store_, stored.room, stored.fence, revival.error().message);
    }
  }
  return std::exchange(revived_, {});
}

void Scribe::noteOutcome(const char* problem) {
  if (problem != nullptr) {
    count(Counter::storeFailures);
    problem_ = problem;
  }
  std::unique_lock lock(mutex_);
  if (std::exchange(health_.failing, problem != nullptr) == (problem != nullptr)) return;
  lock.unlock();
  if (problem != nullptr) {
    log(LogLevel::error, "the store is failing; play goes on, and checkpoints and results wait", {{"cause", problem}});
  } else {
    log(LogLevel::info, "the store works again");
  }
}

}  // namespace gamekeeper
