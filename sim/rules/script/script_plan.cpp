#include "sim/rules/script/script_plan.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "sim/rules/game_file.hpp"
#include "sim/rules/script/room_script.hpp"

namespace gamekeeper::scripting {
namespace {

struct Begun {
  bool begun = false;

  void describe(Archive& archive) { archive(begun); }
};

/// Its state is in the room's script.
class ScriptedStrategy final : public StrategyWith<Begun> {
 public:
  explicit ScriptedStrategy(StrategyUse use) : use_(std::move(use)) {}

 private:
  Vec2 decide(Actor& actor, Begun& memory) const override {
    return std::any_cast<RoomScript*>(actor.scene.host)->course(use_, actor.id, !std::exchange(memory.begun, true));
  }

  void reveal(const Begun& /*memory*/, Mind& mind) const override {
    mind.brain = use_.name;
    mind.state = "scripted";
  }

  StrategyUse use_;
};

ScriptLimits readLimits(const Field& field) {
  constexpr ScriptLimits usual;
  const auto megabytes = field["megabytes"].count(1, 1024, static_cast<int>(usual.bytes >> 20));
  return {.steps = field["steps"].integer({1e4, 1e8}, usual.steps), .bytes = static_cast<std::size_t>(megabytes) << 20};
}

std::vector<std::string> namesIn(const auto& list) {
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const auto& each : list) names.push_back(each.name);
  return names;
}

}  // namespace

std::shared_ptr<const ScriptPlan> readScript(const GameFile& file, const Game& game) {
  const Field field = file["script"];
  if (!field && file["scriptLimits"]) file["scriptLimits"].refuse("remove it, since the game has no script");
  if (!field) return nullptr;
  const auto [path, text] = file.open(field);
  auto plan = std::make_shared<ScriptPlan>();
  plan->path = path;
  // Without its folder, so that an error which the script catches reads the same wherever the game is kept.
  plan->source = field.take(prepareSource(path.substr(path.rfind('/') + 1), text));
  plan->limits = readLimits(file["scriptLimits"]);

  const Program program(*plan, game, {});
  if (program.machine.failure()) field.fail(*program.machine.failure());
  plan->behaviours = namesIn(program.behaviours);
  plan->strategies = namesIn(program.strategies);
  plan->actions = namesIn(program.actions);
  plan->events = namesIn(program.events);
  return plan;
}

std::vector<StrategyEntry> strategiesWith(const ScriptPlan* script, const std::vector<StrategyEntry>& others) {
  if (script == nullptr) return others;
  std::vector<StrategyEntry> entries;
  const auto uses = std::make_shared<int>(0);
  for (const std::string& name : script->strategies) {
    const auto read = [name, uses](const StrategyFields& fields) -> StrategyPtr {
      const Field props = fields["props"];
      if (props && !props.isObject()) props.refuse("use an object");
      return std::make_shared<ScriptedStrategy>(StrategyUse{name, ++*uses, props ? props.raw().dump() : ""});
    };
    entries.push_back({name, read});
  }
  entries.insert(entries.end(), others.begin(), others.end());
  return entries;
}

std::string suggestBehaviour(const ScriptPlan& script, std::string_view name) {
  const std::vector<std::string_view> known(script.behaviours.begin(), script.behaviours.end());
  return known.empty() ? fmt::format("define game.behaviours.{} in the script", name) : suggestName(known, name);
}

void checkBehaviour(const Field& field, const ScriptPlan& script) {
  if (std::ranges::count(script.behaviours, field.name()) == 0) field.refuse(suggestBehaviour(script, field.name()));
}

void checkEventHandlers(const GameFile& file, const Game& game) {
  if (!game.script) return;
  const ScriptPlan& script = *game.script;
  const std::vector<std::string_view> topics = game.topics();
  for (const std::string& pattern : script.events) {
    const auto matches = [&](std::string_view topic) { return topicMatches(pattern, topic); };
    if (pattern.starts_with(scriptTopicPrefix) || std::ranges::any_of(topics, matches)) continue;
    file["script"].fail(fmt::format("{}: game.events has {}, which this game never emits; {}", script.source.name,
                                    quote(pattern), suggestName(topics, pattern)));
  }
}

}  // namespace gamekeeper::scripting
