// Which events a client wants.
#pragma once

#include <string>
#include <vector>

#include "sim/core/events.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

/// The fields of a `subscribe` or `unsubscribe`.
struct Topics {
  std::vector<std::string> patterns;
  /// Narrows the events that are about a mode to these. Empty is all.
  std::vector<std::string> modes;
};

/// The latest request that covers an event decides, so one topic can be taken out of a family and put back.
class Subscriptions {
 public:
  /// Changes nothing if the result would be more than a client may have.
  Result<> set(const Topics& topics, bool wanted);
  bool wants(const Event& event) const;

  void describe(auto& archive) { archive(choices_); }

 private:
  struct Choice {
    std::string pattern;
    std::string mode;
    bool wanted = false;

    void describe(auto& archive) { archive(pattern, mode, wanted); }
  };

  std::vector<Choice> choices_;
};

}  // namespace gamekeeper
