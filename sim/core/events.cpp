#include "sim/core/events.hpp"

#include <algorithm>

namespace gamekeeper {

/// Each new event has room for any built-in one, so that it does not matter which falls to it later.
void Events::grow() {
  constexpr std::size_t fewest = 8;
  constexpr int mostFacts = 9;
  constexpr std::size_t mostText = 48;
  Event roomy;
  roomy.facts.text({}, std::string(mostText, ' '));
  for (int fact = 1; fact < mostFacts; ++fact) roomy.facts.integer({}, 0);
  events_.resize(std::max(fewest, 2 * events_.size()), roomy);
}

Event& Events::emit(std::string_view topic, EntityId subject) {
  if (count_ == events_.size()) grow();
  Event& event = events_[count_++];
  event.topic = topic;
  event.subject = subject;
  event.announced = !subject;
  event.only = PlayerId::none;
  event.mode.clear();
  event.zone.reset();
  event.facts.clear();
  event.facts.id("entity", subject);
  return event;
}

}  // namespace gamekeeper
