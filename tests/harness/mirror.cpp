#include "tests/harness/mirror.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace gamekeeper::testing {
namespace {

void promise(bool kept, const std::string& broken) {
  if (!kept) throw std::runtime_error(broken);
}

bool holdsNull(const Json& value) {
  return value.is_null() || (value.is_structured() && std::any_of(value.begin(), value.end(), holdsNull));
}

void addMotion(Json& entities, const Json& steps) {
  promise(steps.size() % 5 == 0, "the motion is not in fives");
  std::int64_t id = 0;
  for (auto step = steps.begin(); step != steps.end();) {
    id += step++->get<std::int64_t>();
    Json& entity = entities.at(std::to_string(id));
    for (const auto& [key, scale] : {std::pair("x", 100), {"y", 100}, {"heading", 1000}, {"speed", 100}}) {
      promise(step->is_number_integer(), "a step is not whole");
      entity[key] = (std::round(entity.at(key).get<double>() * scale) + step++->get<double>()) / scale;
    }
  }
}

}  // namespace

void joinPart(Json& whole, const Json& part) {
  for (const auto& [key, value] : part.items()) {
    const bool joins = key == "events" || key == "motion" || key == "rows" || key == "points";
    if (whole.contains(key) && value.is_object()) {
      joinPart(whole[key], value);
    } else if (whole.contains(key) && value.is_array() && joins) {
      whole[key].insert(whole[key].end(), value.begin(), value.end());
    } else {
      whole[key] = value;
    }
  }
}

std::optional<Json> Mirror::take(std::string_view text) {
  promise(text.size() <= 60'000, "a message has more than 60,000 bytes");
  Json message = Json::parse(text);
  const bool more = message.erase("more") > 0;
  if (more || (!gathered_.is_null() && gathered_["type"] == message["type"])) {
    joinPart(gathered_, message);
    if (more) return std::nullopt;
    message = std::exchange(gathered_, nullptr);
    ++splitMessages;
  }
  apply(message);
  return message;
}

void Mirror::apply(const Json& message) {
  const std::string type = message.at("type");
  if (type == "welcome") {
    welcome = message;
    world = state = gathered_ = nullptr;
    tick = -1;
  }
  if (type == "world") world = message;
  if (type != "snapshot" && type != "tick") return;

  promise(!world.is_null(), "a state came before the world");
  // A paused room has no newer tick to put on a snapshot, an ack or an event.
  const bool changesState = message.contains("patch") || message.contains("motion");
  promise(message.at("tick") > tick || (message.at("tick") == tick && !changesState),
          "a tick came twice or out of order");
  tick = message.at("tick");
  if (type == "snapshot") {
    state = message.at("state");
    promise(!holdsNull(state), "the state holds a null");
    ++snapshots;
    return;
  }
  promise(!state.is_null(), "a tick came before a snapshot");
  promise(message.size() > 2, "a tick has nothing to say");
  for (const Json& field : message) promise(!field.empty(), "a tick has an empty field");
  ack = message.value("ack", ack);
  if (message.contains("patch")) state.merge_patch(message["patch"]);
  if (message.contains("motion")) addMotion(state.at("entities"), message["motion"]);
  for (const Json& event : message.value("events", Json::array())) {
    promise(events.empty() || event.at("n") > events.back().at("n"), "an event came twice or out of order");
    events.push_back(event);
  }
}

std::vector<std::string> Mirror::topics() const {
  std::vector<std::string> topics;
  topics.reserve(events.size());
  for (const Json& event : events) topics.push_back(event.at("topic"));
  return topics;
}

}  // namespace gamekeeper::testing
