#include "sim/rules/bots.hpp"

#include <utility>

namespace gamekeeper {

Bots readBots(const Field& field, int most, int usual) {
  if (!field || field.isNumber()) return Bots(static_cast<std::size_t>(field.count(0, most, usual)));
  if (!field.isList()) field.refuse(R"(use a count, or a list such as [{"count": 3, "difficulty": "smart"}])");
  Bots bots;
  for (const Field& group : field.items(static_cast<std::size_t>(most))) {
    const auto count = static_cast<std::size_t>(group["count"].count(0, most, 1));
    const Field difficulty = group["difficulty"];
    bots.insert(bots.end(), count, difficulty ? std::optional(difficulty.choice<Difficulty>()) : std::nullopt);
    if (std::cmp_greater(bots.size(), most))
      group.fail(fmt::format("makes {} bots; use at most {}", bots.size(), most));
  }
  return bots;
}

}  // namespace gamekeeper
