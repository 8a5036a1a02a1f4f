#include "server/store/in_tray.hpp"

#include <utility>

namespace gamekeeper {

void InTray::add(Checkpoint checkpoint) {
  results_ += checkpoint.results.size();
  const auto [place, isFirst] = places_.try_emplace(checkpoint.room, waiting_.size());
  if (isFirst) {
    waiting_.push_back(std::move(checkpoint));
    return;
  }
  Checkpoint& older = waiting_[place->second];
  if (older.fence == checkpoint.fence) {
    checkpoint.results.insert(checkpoint.results.begin(), older.results.begin(), older.results.end());
  } else {
    // They are of a copy that has been replaced, and were never announced.
    results_ -= older.results.size();
  }
  older = std::move(checkpoint);
}

std::vector<Checkpoint> InTray::take() {
  places_.clear();
  results_ = 0;
  return std::exchange(waiting_, {});
}

void InTray::putBack(std::vector<Checkpoint> older) {
  std::vector<Checkpoint> newer = take();
  for (Checkpoint& checkpoint : older) add(std::move(checkpoint));
  for (Checkpoint& checkpoint : newer) add(std::move(checkpoint));
}

}  // namespace gamekeeper
