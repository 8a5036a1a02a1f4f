// A room's recent events, encoded once and kept for clients that resume or fall behind.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/events.hpp"

namespace gamekeeper {

/// An event's `n`. It counts from 1.
using EventNumber = std::int64_t;

class Backlog {
 public:
  void add(const Event& event, Tick tick);
  /// Forgets the events before a tick, and the oldest beyond the size limit.
  void forgetBefore(Tick tick);

  EventNumber newest() const { return beforeEntries_ + static_cast<EventNumber>(entries_.size()); }
  /// Events up to this one are forgotten.
  EventNumber forgotten() const { return beforeEntries_ + static_cast<EventNumber>(firstKept_); }
  /// A kept event's JSON, followed by a comma.
  std::string_view text(EventNumber number) const;

 private:
  struct Entry {
    Tick tick = 0;
    std::size_t start = 0;
  };

  std::size_t startOf(std::size_t index) const {
    return index < entries_.size() ? entries_[index].start : texts_.size();
  }

  std::string texts_;
  std::vector<Entry> entries_;
  EventNumber beforeEntries_ = 0;
  std::size_t firstKept_ = 0;
};

}  // namespace gamekeeper
