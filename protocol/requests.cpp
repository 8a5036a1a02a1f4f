#include "protocol/requests.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "protocol/limits.hpp"

namespace gamekeeper {
namespace {

constexpr std::size_t longestWordBytes = 256;
constexpr Range anyCount{0, static_cast<double>(largestJsonInteger)};

template <class Reader>
auto readFields(std::string_view text, Reader reader) -> Result<std::invoke_result_t<Reader, const Field&>> {
  auto document = Document::parse(text, "", "bad_request");
  if (!document) return std::unexpected(document.error());
  return document->read(reader);
}

std::string readSecret(const Field& field) { return field.text(largestRequestBytes, ""); }

/// One text counts as a list of one.
std::vector<Field> oneOrMore(const Field& field) {
  return field.isText() ? std::vector{field} : field.items(mostSubscriptions);
}

std::string_view familyOf(std::string_view topic) { return topic.substr(0, topic.find('.')); }

/// A topic that this game never emits is allowed, so that one client can serve many games, unless it is a near miss.
std::string readPattern(const Field& field, const Game& game) {
  std::string pattern = field.name();
  const std::size_t star = pattern.find('*');
  if (star != std::string::npos && pattern != "*" && (star + 1 < pattern.size() || !pattern.ends_with(".*"))) {
    field.refuse("use a topic such as mode.completed, a family such as mode.*, or *");
  }
  if (pattern.starts_with(scriptTopicPrefix)) return pattern;
  auto topics = game.topics();
  topics.push_back(resultSavedTopic);
  if (std::ranges::any_of(topics, [&](std::string_view topic) { return topicMatches(pattern, topic); })) return pattern;
  const bool isFamily = star != std::string::npos || !pattern.contains('.');
  std::vector<std::string_view> near;
  for (const std::string_view topic : topics) {
    if (!nearestName(words(familyOf(topic)), familyOf(pattern))) continue;
    if (isFamily) field.refuse(fmt::format("did you mean \"{}.*\"?", familyOf(topic)));
    near.push_back(topic);
  }
  if (nearestName(near, pattern)) field.refuse(suggestName(near, pattern));
  return pattern;
}

Topics readTopics(const Field& patterns, const Field& modes, const Game& game) {
  Topics topics;
  for (const Field& pattern : oneOrMore(patterns)) topics.patterns.push_back(readPattern(pattern, game));
  const auto ids = game.modeIds();
  for (const Field& mode : oneOrMore(modes)) topics.modes.emplace_back(ids[mode.oneOf(ids)]);
  return topics;
}

/// The state holds no nulls, since in a patch a null removes, and no integer that a JavaScript client would round.
void fitForState(nlohmann::json& value, const Field& whole) {
  if (value.is_number_integer() && std::abs(value.get<double>()) >= static_cast<double>(largestJsonInteger)) {
    whole.fail(fmt::format("{} is not below 2^53; send it as text", value.dump()));
  }
  if (!value.is_structured()) return;
  for (auto item = value.begin(); item != value.end();) {
    if (item->is_null() && value.is_array()) whole.fail("a list holds a null; the state cannot, so leave it out");
    fitForState(*item, whole);
    item = item->is_null() ? value.erase(item) : std::next(item);
  }
}

std::string readPlayerData(const Field& field) {
  if (!field) return {};
  if (!field.isObject()) field.refuse("use an object");
  nlohmann::json data = field.raw();
  fitForState(data, field);
  std::string text = data.dump();
  if (text.size() > largestPlayerDataBytes) {
    field.fail(fmt::format("it has {} bytes of JSON; use at most {}", text.size(), largestPlayerDataBytes));
  }
  return text;
}

std::string readPlayerName(const Field& field) {
  std::string name = field.text(longestNameBytes, "");
  // A name is shown on one line. Spaces also keep the results within a message, where escapes would take six bytes.
  std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, ' ');
  return name;
}

std::optional<Team> readTeamIfAny(const Field& field, const Game& game) {
  return field ? std::optional(game.readTeam(field)) : std::nullopt;
}

}  // namespace

std::string roomCode(std::string typed) {
  std::erase(typed, ' ');
  for (char& letter : typed) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return typed;
}

Result<Destination> readDestination(RequestType type, std::string_view text) {
  return readFields(text, [&](const Field& root) -> Destination {
    if (type == RequestType::resume) {
      const std::string token = root["token"].text(longestWordBytes);
      return {.room = token.substr(0, token.find(tokenSeparator))};
    }
    Destination destination;
    destination.auth = readSecret(root["auth"]);
    if (type == RequestType::create) {
      destination.game = root["game"].text(longestWordBytes);
    } else if (type == RequestType::watch) {
      destination.room = roomCode(root["room"].name());
      destination.admin = readSecret(root["admin"]);
    } else {
      destination.game = root["game"].text(longestWordBytes, "");
      destination.room = roomCode(root["room"].text(longestWordBytes, ""));
      if (destination.game.empty() && destination.room.empty())
        root["game"].refuse("give a game's name, or a room's code as room");
    }
    return destination;
  });
}

Result<Entry> readEntry(RequestType type, std::string_view text, const Game& game) {
  return readFields(text, [&](const Field& root) {
    Entry entry{.type = type};
    if (type == RequestType::resume) {
      entry.token = root["token"].text(longestWordBytes);
      // Event numbers are never reused, so `after` means the same in every epoch.
      root["epoch"].integer(anyCount, 0);
      if (root["after"]) entry.after = root["after"].integer(anyCount);
      return entry;
    }
    const Field subscribe = root["subscribe"];
    const Topics topics = subscribe.isObject() ? readTopics(subscribe["topics"], subscribe["modes"], game)
                                               : readTopics(subscribe, root["modes"], game);
    if (const auto set = entry.subscriptions.set(topics, true); !set) subscribe.fail(set.error().message);
    entry.motion = root["motion"].choice(entry.motion);
    if (type == RequestType::watch) return entry;
    entry.applicant.name = readPlayerName(root["name"]);
    entry.applicant.team = readTeamIfAny(root["team"], game);
    entry.applicant.data = readPlayerData(root["data"]);
    entry.choices = type == RequestType::create ? game.readChoices(root["options"]) : game.usualChoices();
    entry.isPublic = type == RequestType::join || root["public"].flag(false);
    return entry;
  });
}

Result<Command> readCommand(RequestType type, std::string_view text, const Game& game) {
  return readFields(text, [&](const Field& root) -> Command {
    switch (type) {
      case RequestType::action:
        return {.name = root["name"].name(), .data = root["data"] ? root["data"].raw().dump() : ""};
      case RequestType::mode: return {.name = root["mode"].name(), .modeAction = root["action"].choice<ModeAction>()};
      case RequestType::difficulty:
        return {.difficulty = root["difficulty"].choice<Difficulty>(), .team = readTeamIfAny(root["team"], game)};
      case RequestType::minds: return {.on = root["on"].flag(true)};
      case RequestType::subscribe:
      case RequestType::unsubscribe:
        if (!root["topics"]) root["topics"].refuse(R"(use a list such as ["mode.*"])");
        return {.topics = readTopics(root["topics"], root["modes"], game)};
      default: return {};
    }
  });
}

}  // namespace gamekeeper
