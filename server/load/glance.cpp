#include "server/load/glance.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <utility>

namespace gamekeeper {
namespace {

/// Empty if it is not there. `memmem` is several times quicker than `find` where quotation marks are so common.
std::string_view textAfter(std::string_view text, std::string_view key) {
  if (text.empty()) return text;
  const auto* found = static_cast<const char*>(memmem(text.data(), text.size(), key.data(), key.size()));
  return found == nullptr ? std::string_view()
                          : text.substr(static_cast<std::size_t>(found - text.data()) + key.size());
}

std::string_view textBefore(std::string_view text, char end) { return text.substr(0, text.find(end)); }

template <class Number>
std::optional<Number> numberAfter(std::string_view text, std::string_view key) {
  const std::size_t at = text.find(key);
  if (at == std::string_view::npos) return std::nullopt;
  Number number{};
  const bool read = std::from_chars(text.data() + at + key.size(), text.data() + text.size(), number).ec == std::errc{};
  return read ? std::optional(number) : std::nullopt;
}

}  // namespace

std::uint64_t tickIn(std::string_view message) {
  return numberAfter<std::uint64_t>(message.substr(0, 48), R"(,"tick":)").value_or(0);
}

std::optional<std::uint64_t> ackIn(std::string_view tick) {
  // It follows the tick's number.
  return numberAfter<std::uint64_t>(tick.substr(0, 72), R"("ack":)");
}

bool Glance::read(std::string_view message) {
  if (hasMoreParts(message)) {
    if (parts_.size() < mostGatheredBytes) parts_ += message;
    return false;
  }
  const std::string whole = parts_.empty() ? std::string() : std::exchange(parts_, {}).append(message);
  if (!whole.empty()) message = whole;
  findEntity(message);
  if (key_.empty()) return false;
  const Vec2 before = view_.position;
  readPatch(message);
  if (compact_) readSteps(message);
  return view_.position != before;
}

void Glance::findEntity(std::string_view message) {
  // It is new in each round, and comes before the `hud`.
  const std::string_view you = textBefore(textAfter(message, R"("you":{)"), '{');
  const std::string_view entity = textBefore(textAfter(you, R"("entity":")"), '"');
  if (entity.empty()) return;
  key_.assign(1, '"').append(entity).append(R"(":{)");
  entity_ = numberAfter<std::uint32_t>(entity, "").value_or(0);
}

void Glance::readPatch(std::string_view message) {
  const std::string_view changes = textBefore(textAfter(textAfter(message, R"("entities":{)"), key_), '}');
  const auto update = [&](std::string_view key, double& value) {
    value = numberAfter<double>(changes, key).value_or(value);
  };
  update(R"("x":)", view_.position.x);
  update(R"("y":)", view_.position.y);
  update(R"("heading":)", view_.heading);
  update(R"("speed":)", view_.speed);
}

void Glance::readSteps(std::string_view message) {
  // The list is in fives: the step to the next id, and that entity's four changes. It goes on from part to part.
  const std::array values{&view_.position.x, &view_.position.y, &view_.heading, &view_.speed};
  constexpr std::array scales{100, 100, 1000, 100};
  std::int64_t id = 0;
  std::size_t place = 0;
  while (!(message = textAfter(message, R"("motion":[)")).empty()) {
    const std::string_view list = textBefore(message, ']');
    for (std::size_t at = 0; at < list.size(); ++at, place = (place + 1) % 5) {
      std::int64_t step = 0;
      at = static_cast<std::size_t>(std::from_chars(&list[at], list.data() + list.size(), step).ptr - list.data());
      if (place == 0) {
        id += std::clamp<std::int64_t>(step, -std::int64_t{UINT32_MAX}, UINT32_MAX);
      } else if (id == entity_) {
        *values[place - 1] += static_cast<double>(step) / scales[place - 1];
        if (place == 4) return;
      }
    }
  }
}

}  // namespace gamekeeper
