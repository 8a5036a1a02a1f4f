// A room's recent events, encoded once and kept for clients that resume or fall behind.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/archive.hpp"
#include "sim/core/events.hpp"

namespace gamekeeper {

/// An event's `n`. It counts from 1.
using EventNumber = std::int64_t;

class Backlog {
 public:
  /// Gives it the next number.
  void add(const Event& event, Tick tick);
  /// Leaves this many numbers unused.
  void skip(std::int64_t numbers) { newest_ += numbers; }
  /// Forgets the events before a tick, and the oldest beyond the size limit.
  void forgetBefore(Tick tick);

  EventNumber newest() const { return newest_; }
  /// Events up to this one are forgotten.
  EventNumber forgotten() const { return forgotten_; }
  /// A kept event's JSON, followed by a comma.
  std::string_view text(EventNumber number) const;

  void describe(Archive& archive);

 private:
  struct Entry {
    EventNumber number = 0;
    Tick tick = 0;
    std::size_t start = 0;
  };

  std::size_t startOf(std::size_t index) const {
    return index < entries_.size() ? entries_[index].start : texts_.size();
  }
  std::string_view textAt(std::size_t index) const;
  void saveEntries(Archive& archive);
  void restoreEntries(Archive& archive);

  std::string texts_;
  std::vector<Entry> entries_;
  std::size_t firstKept_ = 0;
  EventNumber newest_ = 0;
  EventNumber forgotten_ = 0;
};

}  // namespace gamekeeper
