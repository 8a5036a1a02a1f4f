#include "protocol/backlog.hpp"

#include "protocol/limits.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {

void Backlog::add(const Event& event, Tick tick) {
  entries_.push_back({tick, texts_.size()});
  texts_ += R"({"n":)";
  appendInteger(texts_, newest());
  texts_ += R"(,"topic":)";
  appendString(texts_, event.topic);
  texts_ += R"(,"tick":)";
  appendInteger(texts_, tick);
  texts_ += ',';
  appendMembers(texts_, event.facts);
  closeJson(texts_, '}');
  texts_ += ',';
}

void Backlog::forgetBefore(Tick tick) {
  while (firstKept_ < entries_.size() &&
         (entries_[firstKept_].tick < tick || texts_.size() - startOf(firstKept_) > largestBacklogBytes)) {
    ++firstKept_;
  }
  // Moving the rest down only when half is dead keeps the cost per event constant.
  const std::size_t deadBytes = startOf(firstKept_);
  if (deadBytes * 2 <= texts_.size()) return;
  texts_.erase(0, deadBytes);
  entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(firstKept_));
  for (Entry& entry : entries_) entry.start -= deadBytes;
  beforeEntries_ = forgotten();
  firstKept_ = 0;
}

std::string_view Backlog::text(EventNumber number) const {
  const auto index = static_cast<std::size_t>(number - beforeEntries_ - 1);
  return std::string_view(texts_).substr(startOf(index), startOf(index + 1) - startOf(index));
}

}  // namespace gamekeeper
