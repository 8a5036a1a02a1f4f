#include "protocol/subscriptions.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "protocol/limits.hpp"

namespace gamekeeper {

Result<> Subscriptions::set(const Topics& topics, bool wanted) {
  const auto tooMany = [] {
    return failure("too_many_subscriptions", "a client may have {} subscriptions; use a pattern such as mode.*",
                   mostSubscriptions);
  };
  const std::vector<std::string> modes = topics.modes.empty() ? std::vector<std::string>(1) : topics.modes;
  if (topics.patterns.size() * modes.size() > mostSubscriptions) return tooMany();

  std::vector<Choice> choices = choices_;
  for (const std::string& pattern : topics.patterns) {
    for (const std::string& mode : modes) {
      std::erase_if(choices, [&](const Choice& older) {
        return topicMatches(pattern, older.pattern) && (mode.empty() || mode == older.mode);
      });
      const bool overrules = std::ranges::any_of(choices, [&](const Choice& older) {
        return older.wanted && (topicMatches(older.pattern, pattern) || topicMatches(pattern, older.pattern));
      });
      if (wanted || overrules) choices.push_back({pattern, mode, wanted});
    }
  }
  if (choices.size() > mostSubscriptions) return tooMany();
  choices_ = std::move(choices);
  return {};
}

bool Subscriptions::wants(const Event& event) const {
  for (const Choice& choice : std::views::reverse(choices_)) {
    const bool coversMode = choice.mode.empty() || choice.mode == event.mode || (choice.wanted && event.mode.empty());
    if (coversMode && topicMatches(choice.pattern, event.topic)) return choice.wanted;
  }
  return false;
}

}  // namespace gamekeeper
