#include "sim/modes/mode_listeners.hpp"

#include <utility>

namespace gamekeeper {

Unsubscribe ModeListeners::add(ModeListener listener) {
  subscriptions_.push_back(std::make_shared<Subscription>(Subscription{std::move(listener)}));
  return [weak = std::weak_ptr(subscriptions_.back())] {
    if (const auto subscription = weak.lock()) subscription->ended = true;
  };
}

void ModeListeners::tell(const ModeSet& set, const ModeNotice& notice) {
  std::erase_if(subscriptions_, [](const auto& subscription) { return subscription->ended; });
  const std::size_t count = subscriptions_.size();
  if (count == 0) return;
  const ModeEvent event{notice.change, notice.preempted, {notice.reading, set[notice.mode].id}};
  for (std::size_t index = 0; index < count; ++index) {
    const Subscription& subscription = *subscriptions_[index];
    if (!subscription.ended) subscription.listener(event);
  }
}

}  // namespace gamekeeper
