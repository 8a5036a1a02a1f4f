// What happened during a tick, as a list that is read after the step.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/facts.hpp"
#include "sim/core/ids.hpp"

namespace gamekeeper {

struct Event {
  /// `family.name`, such as `mode.completed`.
  std::string topic;
  /// The entity that it is about, if any. It is shown as `entity`.
  EntityId subject;
  /// An event with a subject reaches only the clients that can see that entity, unless it is announced.
  bool announced = false;
  /// If it is for one player alone, who needs no subscription.
  PlayerId only = PlayerId::none;
  /// The id of the mode that it is about, if any, which subscriptions and triggers can narrow to.
  std::string mode;
  /// The zone that it is about, if any, as an index into the game's. Triggers can narrow to it.
  std::optional<std::uint32_t> zone;
  Facts facts;
};

/// Keeps its events' buffers from tick to tick.
class Events {
 public:
  /// The reference lasts until the next call.
  Event& emit(std::string_view topic, EntityId subject = {});

  /// For news that gives no position away: every client may have it, whatever it can see.
  Event& announce(std::string_view topic, EntityId subject) {
    Event& event = emit(topic, subject);
    event.announced = true;
    return event;
  }

  std::span<const Event> all() const { return {events_.data(), count_}; }
  void clear() { count_ = 0; }

 private:
  void grow();

  std::vector<Event> events_;
  std::size_t count_ = 0;
};

/// Whether a pattern (`mode.completed`, `mode.*` or `*`) covers a topic.
inline bool topicMatches(std::string_view pattern, std::string_view topic) {
  return pattern.ends_with('*') ? topic.starts_with(pattern.substr(0, pattern.size() - 1)) : pattern == topic;
}

}  // namespace gamekeeper
