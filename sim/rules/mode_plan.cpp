#include "sim/rules/mode_plan.hpp"

#include <algorithm>
#include <utility>

#include "sim/rules/game_file.hpp"
#include "sim/rules/topics.hpp"

namespace gamekeeper {
namespace {

constexpr std::size_t mostTriggers = 16;
constexpr std::size_t mostEffects = 16;
constexpr Range someTime = above(0, mostSeconds, "seconds");
constexpr Range anyTime{0, mostSeconds, "seconds"};

std::optional<double> optionalNumber(const Field& field, Range range) {
  return field ? std::optional(field.number(range)) : std::nullopt;
}

/// The items of a list, or the one value that stands in its place.
std::vector<Field> oneOrMany(const Field& field, std::size_t most) {
  return !field || field.isList() ? field.items(most) : std::vector{field};
}

ModeDefinition readDefinition(const Field& field, int tickRate) {
  const auto inWholeTicks = [&](double seconds) {
    return seconds > 0 ? static_cast<double>(std::max<Tick>(ticksIn(seconds, tickRate), 1)) / tickRate : 0;
  };
  ModeDefinition definition{.id = field["id"].name(),
                            .duration = optionalNumber(field["duration"], someTime),
                            .cooldown = inWholeTicks(field["cooldown"].number(anyTime, 0)),
                            .group = field["group"].name(""),
                            .priority = field["priority"].count(-1'000'000, 1'000'000, 0)};
  if (definition.duration) definition.duration = inWholeTicks(*definition.duration);
  return definition;
}

ModeSet readDefinitions(const Field& list, const std::vector<Field>& fields, int tickRate) {
  std::vector<ModeDefinition> definitions;
  for (const Field& field : fields) {
    ModeDefinition definition = readDefinition(field, tickRate);
    if (std::ranges::find(definitions, definition.id, &ModeDefinition::id) != definitions.end()) {
      field["id"].refuse("give each mode an id of its own");
    }
    definitions.push_back(std::move(definition));
  }
  return list.take(ModeSet::make(std::move(definitions)));
}

std::string readTopic(const Field& field, const Game& game) {
  std::string pattern = field.text(128);
  if (pattern == topicOf(Phase::finished)) field.refuse("use another event, since every mode ends with the round");
  const auto topics = game.topics();
  const bool known = std::ranges::any_of(topics, [&](std::string_view topic) { return topicMatches(pattern, topic); });
  if (!known && (!pattern.starts_with(scriptTopicPrefix) || pattern == scriptTopicPrefix))
    field.refuse(suggestName(topics, pattern));
  return pattern;
}

EventTrigger readTrigger(const Field& field, const Game& game, const ModeSet& set) {
  if (!field.isObject()) return {readTopic(field, game)};
  EventTrigger trigger{readTopic(field["topic"], game)};
  if (const Field mode = field["mode"]) {
    if (!trigger.topic.starts_with("mode.")) mode.refuse("leave it out, since only mode events are about a mode");
    trigger.mode = set[readModeId(mode, set)].id;
  }
  if (const Field zone = field["zone"]) {
    if (!trigger.topic.starts_with("zone.")) zone.refuse("leave it out, since only zone events are about a zone");
    trigger.zones = game.zones.readZones(zone);
  }
  return trigger;
}

PlannedMode readMode(const Field& field, const Game& game, const ModeSet& set) {
  PlannedMode mode{.scope = field["scope"].choice(ModeScope::room),
                   .at = optionalNumber(field["at"], anyTime),
                   .every = optionalNumber(field["every"], {0.001, mostSeconds, "seconds"})};
  if (!mode.at) mode.at = mode.every;
  for (const Field& on : oneOrMany(field["on"], mostTriggers)) mode.on.push_back(readTrigger(on, game, set));
  mode.host = field["host"].flag(mode.scope == ModeScope::room);
  return mode;
}

PlannedEffect readEffect(const Field& field, std::size_t mode, const Game& game) {
  PlannedEffect effect{.mode = mode,
                       .kind = field["kind"].name(""),
                       .effects = {.score = field["score"].number(scoreFactors, 1),
                                   .speed = field["speed"].number(speedFactors, 1),
                                   .sight = field["sight"].number(sightFactors, 1),
                                   .grip = field["grip"].number(gripFactors, 1)}};
  if (const Field difficulty = field["difficulty"]) effect.effects.difficulty = difficulty.choice<Difficulty>();
  if (const Field team = field["team"]) effect.team = game.readTeam(team);
  return effect;
}

/// The room and each entity hold their groups apart, so a group of both kinds would not do what it seems to.
void refuseMixedGroups(const std::vector<Field>& fields, const ModePlan& plan) {
  for (std::size_t mode = 0; mode < fields.size(); ++mode) {
    const std::string& group = plan.set[mode].group;
    for (std::size_t earlier = 0; !group.empty() && earlier < mode; ++earlier) {
      if (plan.set[earlier].group != group || plan.modes[earlier].scope == plan.modes[mode].scope) continue;
      fields[mode]["group"].refuse(
          fmt::format("use another, since {} is in it and has another scope", quote(plan.set[earlier].id)));
    }
  }
}

}  // namespace

ModePlan readModes(const Field& field, const Game& game) {
  const std::vector<Field> fields = field.items(mostModes);
  ModePlan plan{.set = readDefinitions(field, fields, game.tickRate)};
  const auto priorityOf = [&](const PlannedEffect& effect) { return plan.set[effect.mode].priority; };
  for (std::size_t mode = 0; mode < fields.size(); ++mode) {
    plan.modes.push_back(readMode(fields[mode], game, plan.set));
    for (const Field& effect : oneOrMany(fields[mode]["effects"], mostEffects)) {
      const auto after = std::ranges::upper_bound(plan.effects, plan.set[mode].priority, {}, priorityOf);
      plan.effects.insert(after, readEffect(effect, mode, game));
    }
  }
  refuseMixedGroups(fields, plan);
  return plan;
}

std::size_t readModeId(const Field& field, const ModeSet& set) { return field.take(set.find(field.name())); }

}  // namespace gamekeeper
