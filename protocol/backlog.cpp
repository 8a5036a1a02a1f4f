#include "protocol/backlog.hpp"

#include <algorithm>

#include "protocol/limits.hpp"
#include "sim/content/document.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {

void Backlog::add(const Event& event, Tick tick) {
  entries_.push_back({++newest_, tick, texts_.size()});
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
    forgotten_ = entries_[firstKept_++].number;
  }
  // Moving the rest down only when half is dead keeps the cost per event constant.
  const std::size_t deadBytes = startOf(firstKept_);
  if (deadBytes * 2 <= texts_.size()) return;
  texts_.erase(0, deadBytes);
  entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(firstKept_));
  for (Entry& entry : entries_) entry.start -= deadBytes;
  firstKept_ = 0;
}

std::string_view Backlog::textAt(std::size_t index) const {
  return std::string_view(texts_).substr(startOf(index), startOf(index + 1) - startOf(index));
}

std::string_view Backlog::text(EventNumber number) const {
  return textAt(
      static_cast<std::size_t>(std::ranges::lower_bound(entries_, number, {}, &Entry::number) - entries_.begin()));
}

void Backlog::describe(Archive& archive) {
  archive(newest_, forgotten_);
  archive.require(forgotten_ >= 0 && forgotten_ <= newest_ && newest_ <= largestJsonInteger);
  if (archive.restoring()) {
    restoreEntries(archive);
  } else {
    saveEntries(archive);
  }
}

// The list ends with the number 0.
void Backlog::saveEntries(Archive& archive) {
  thread_local std::string text;
  for (std::size_t index = firstKept_; index < entries_.size(); ++index) {
    text = textAt(index);
    archive(entries_[index].number, entries_[index].tick, text);
  }
  EventNumber end = 0;
  archive(end);
}

void Backlog::restoreEntries(Archive& archive) {
  Entry entry;
  for (archive(entry.number); entry.number != 0; archive(entry.number)) {
    std::string text;
    archive(entry.tick, text);
    archive.require(entry.number > (entries_.empty() ? forgotten_ : entries_.back().number) && entry.number <= newest_);
    entry.start = texts_.size();
    entries_.push_back(entry);
    texts_ += text;
  }
}

}  // namespace gamekeeper
