// Snapshots of modes, and the listeners that get them as events.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/modes/mode_machine.hpp"

namespace gamekeeper {

/// A detached copy.
struct ModeSnapshot : ModeReading {
  std::string id;
};

struct ModeEvent {
  ModeChange change = ModeChange::started;
  /// Whether it was cancelled to make way for another of its group.
  bool preempted = false;
  /// As it stood just after the change.
  ModeSnapshot mode;
};

using ModeListener = std::function<void(const ModeEvent&)>;
/// May be called at any time: twice, by the listener itself, or after the runner is gone.
using Unsubscribe = std::function<void()>;

class ModeListeners {
 public:
  Unsubscribe add(ModeListener listener);
  /// To those that listened when it was called, in the order that they subscribed. Calls must not nest.
  void tell(const ModeSet& set, const ModeNotice& notice);

 private:
  struct Subscription {
    ModeListener listener;
    bool ended = false;
  };

  std::vector<std::shared_ptr<Subscription>> subscriptions_;
};

}  // namespace gamekeeper
