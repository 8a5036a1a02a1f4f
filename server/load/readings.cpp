#include "server/load/readings.hpp"

#include <algorithm>

namespace gamekeeper {
namespace {

constexpr std::chrono::microseconds delayBucket{100};

std::string printable(std::string_view text, std::size_t longest) {
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '?');
  return shown;
}

}  // namespace

void Delays::add(Clock::duration delay) {
  ++buckets_[std::min(static_cast<std::size_t>(delay / delayBucket), buckets_.size() - 1)];
  ++count_;
  longest_ = std::max(longest_, delay);
}

double Delays::percentile(double share) const {
  Clock::duration found = longest_;
  std::uint64_t soFar = 0;
  for (std::size_t bucket = 0; bucket + 1 < buckets_.size(); ++bucket) {
    soFar += buckets_[bucket];
    if (static_cast<double>(soFar) < share * static_cast<double>(count_)) continue;
    found = std::min<Clock::duration>(found, delayBucket * static_cast<std::int64_t>(bucket + 1));
    break;
  }
  return std::chrono::duration<double, std::milli>(found).count();
}

void Troubles::add(std::string_view code, std::string_view message) {
  std::string key = printable(code, 40);
  if (byCode_.size() >= mostCodes && !byCode_.contains(key)) key = "other";
  Trouble& trouble = byCode_[key];
  if (trouble.times++ == 0) trouble.message = printable(message, 300);
}

std::uint64_t Troubles::total() const {
  std::uint64_t times = 0;
  for (const auto& [code, trouble] : byCode_) times += trouble.times;
  return times;
}

bool Readings::keptUp(double tickRate) const {
  const bool allServed = churning ? errors == 0 && worstFrameRate > 0 : worstFrameRate >= 0.95 * tickRate;
  return allServed && gaps.percentile(0.99) < 2000 / tickRate;
}

}  // namespace gamekeeper
