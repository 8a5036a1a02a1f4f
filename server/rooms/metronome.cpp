#include "server/rooms/metronome.hpp"

#include <algorithm>

namespace gamekeeper {

using std::chrono::nanoseconds;
using std::chrono::seconds;

Time Metronome::dueAt(std::int64_t tick) const {
  return start_ + seconds(tick / rate_) + nanoseconds(seconds(tick % rate_)) / rate_;
}

int Metronome::take(Time now) {
  const std::int64_t first = next_;
  // Whole seconds are skipped at once, since a suspended machine may be days behind.
  next_ = std::max(next_, std::chrono::floor<seconds>(now - start_).count() * rate_);
  while (dueAt(next_) <= now) ++next_;
  const std::int64_t ticks = std::min<std::int64_t>(next_ - first, mostTicksAtOnce);
  dropped_ += next_ - first - ticks;
  return static_cast<int>(ticks);
}

}  // namespace gamekeeper
