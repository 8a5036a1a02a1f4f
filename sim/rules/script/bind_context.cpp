// `ctx`, and the room, players, HUD and events that it leads to.
#include <algorithm>

#include "sim/rules/game_file.hpp"
#include "sim/rules/script/bindings.hpp"

namespace gamekeeper::scripting {
namespace {

constexpr std::int64_t stepsPerEvent = 200;

const Stage& stageOf(lua_State* lua) { return reachOf(lua).stage; }

/// Null once they have left.
const Player* playerOf(lua_State* lua, Handle handle) {
  return reachOf(lua).match.findPlayer(static_cast<PlayerId>(handle.number));
}

EntityId entityOfContext(lua_State* lua, Handle context) {
  if (kindOf(context) != Kind::playerContext) return entityIdOf(context);
  const Player* player = playerOf(lua, context);
  return player && stageOf(lua).world.alive(player->entity) ? player->entity : EntityId{};
}

PlayerId playerOfContext(lua_State* lua, Handle context) {
  if (kindOf(context) == Kind::playerContext) return static_cast<PlayerId>(context.number);
  const Entity* entity = entityOf(lua, context);
  return entity ? entity->player : PlayerId::none;
}

template <Kind Part>
int partOfContext(lua_State* lua, Handle context) {
  return push(lua, handleOf(Part, entityOfContext(lua, context)));
}

int roomState(lua_State* lua, Handle /*self*/) {
  RoomScript::of(lua).pushStore(Store::room);
  return 1;
}

/// `state` or `props`, for the strategy that is being asked.
int ofStrategy(lua_State* lua, Handle context, const char* name) {
  const RoomScript& script = RoomScript::of(lua);
  if (script.strategyInHand() == nullptr || entityOf(lua, context) == nullptr) return 0;
  script.pushKept(Store::strategies, handleOf(Kind::entity, entityIdOf(context)));
  if (lua_rawgeti(lua, -1, script.strategyInHand()->number) != LUA_TTABLE) return 0;
  lua_getfield(lua, -1, name);
  return 1;
}

int contextState(lua_State* lua, Handle context) {
  if (kindOf(context) == Kind::strategyContext) return ofStrategy(lua, context, "state");
  return kindOf(context) == Kind::behaviourContext ? pushState(lua, entityIdOf(context)) : roomState(lua, context);
}

int contextProps(lua_State* lua, Handle context) {
  if (kindOf(context) == Kind::strategyContext) return ofStrategy(lua, context, "props");
  return pushProps(lua, entityOfContext(lua, context));
}

int playedSeconds(lua_State* lua, Handle /*self*/) {
  return push(lua, stageOf(lua).phase == Phase::playing ? stageOf(lua).secondsInPhase() : 0.0);
}

constexpr std::array contextMembers{
    Member{"entity", [](lua_State* lua, Handle self) { return push(lua, entityOfContext(lua, self)); }},
    Member{"player", [](lua_State* lua, Handle self) { return push(lua, playerOfContext(lua, self)); }},
    Member{"state", contextState},
    Member{"props", contextProps},
    Member{"nav", partOfContext<Kind::nav>},
    Member{"events", partOfContext<Kind::events>},
    Member{"modes", partOfContext<Kind::modes>},
    Member{"hud",
           [](lua_State* lua, Handle self) { return push(lua, playerHandle(Kind::hud, playerOfContext(lua, self))); }},
    Member{"world", [](lua_State* lua, Handle) { return push(lua, handleOf(Kind::world, {})); }},
    Member{"room", [](lua_State* lua, Handle) { return push(lua, handleOf(Kind::room, {})); }},
    Member{"tick", [](lua_State* lua, Handle) { return push(lua, stageOf(lua).tick); }},
    Member{"dt", [](lua_State* lua, Handle) { return push(lua, stageOf(lua).secondsPerTick()); }},
    Member{"time", playedSeconds},
};

int secondsLeft(lua_State* lua, Handle /*self*/) {
  const Stage& stage = stageOf(lua);
  if (!stage.phaseEndsAt) return 0;
  return push(lua, static_cast<double>(std::max<Tick>(*stage.phaseEndsAt - stage.tick, 0)) / stage.tickRate);
}

int setSecondsLeft(lua_State* lua, Handle /*self*/) {
  Stage& stage = reachOf(lua).stage;
  stage.phaseEndsAt = stage.tick + stage.ticksIn(numberAt(lua, 3, "secondsLeft", {0, mostSeconds}));
  return 0;
}

int endRound(lua_State* lua, Handle /*self*/) {
  if (stageOf(lua).phase == Phase::playing) reachOf(lua).stage.endRound();
  return 0;
}

int listPlayers(lua_State* lua, Handle /*self*/) {
  return pushList(lua, reachOf(lua).match.players(), [&](const Player& player) { push(lua, player.id); });
}

int listStandings(lua_State* lua, Handle /*self*/) {
  return pushList(lua, reachOf(lua).rules.standings(), [&](const Standing& standing) {
    lua_createtable(lua, 0, 2);
    put(lua, "entity", standing.entity);
    put(lua, "place", standing.place);
  });
}

constexpr std::array roomMembers{
    Member{"state", roomState},
    Member{"phase", [](lua_State* lua, Handle) { return push(lua, stageOf(lua).phase); }},
    Member{"round", [](lua_State* lua, Handle) { return push(lua, stageOf(lua).round); }},
    Member{"tickRate", [](lua_State* lua, Handle) { return push(lua, stageOf(lua).tickRate); }},
    Member{"difficulty", [](lua_State* lua, Handle) { return push(lua, stageOf(lua).choices.difficulty); }},
    Member{"host", [](lua_State* lua, Handle) { return push(lua, reachOf(lua).match.host()); }},
    Member{"secondsLeft", secondsLeft, setSecondsLeft},
    method("players", listPlayers),
    method("standings", listStandings),
    method("show", [](lua_State* lua, Handle) { return showOn(lua, RoomScript::of(lua).ledger.custom); }),
    method("endRound", endRound),
};

/// A binding that gives nil, or does nothing, once the player has left.
template <auto Use>
int ofPlayer(lua_State* lua, Handle self) {
  const Player* player = playerOf(lua, self);
  return player ? Use(lua, *player) : 0;
}

template <auto Field>
int playerField(lua_State* lua, const Player& player) {
  return push(lua, player.*Field);
}

int playerEntity(lua_State* lua, const Player& player) {
  return push(lua, entityOfContext(lua, playerHandle(Kind::playerContext, player.id)));
}

int playerTeam(lua_State* lua, const Player& player) { return pushTeam(lua, player.team); }
int playerData(lua_State* lua, const Player& player) { return pushJson(lua, player.data); }
int playerClaims(lua_State* lua, const Player& player) { return pushJson(lua, player.claims); }
int playerUserId(lua_State* lua, const Player& player) { return player.userId.empty() ? 0 : push(lua, player.userId); }

int playerState(lua_State* lua, const Player& player) {
  RoomScript::of(lua).pushKept(Store::players, playerHandle(Kind::player, player.id));
  return 1;
}

template <Display PlayerDisplays::* Which>
int showForPlayer(lua_State* lua, const Player& player) {
  return showOn(lua, RoomScript::of(lua).displaysFor(player.id).*Which);
}

constexpr std::array playerMembers{
    Member{"id", [](lua_State* lua, Handle self) { return push(lua, std::to_string(self.number)); }},
    Member{"present", [](lua_State* lua, Handle self) { return push(lua, playerOf(lua, self) != nullptr); }},
    Member{"name", ofPlayer<playerField<&Player::name>>},
    Member{"connected", ofPlayer<playerField<&Player::connected>>},
    Member{"entity", ofPlayer<playerEntity>},
    Member{"team", ofPlayer<playerTeam>},
    Member{"data", ofPlayer<playerData>},
    Member{"userId", ofPlayer<playerUserId>},
    Member{"claims", ofPlayer<playerClaims>},
    Member{"state", ofPlayer<playerState>},
    Member{"hud", [](lua_State* lua, Handle self) { return push(lua, handleOf(Kind::hud, entityIdOf(self))); }},
    method("show", ofPlayer<showForPlayer<&PlayerDisplays::custom>>),
};

/// Emits an event whose facts are those arguments, under those keys. A nil is left out.
Event& emitWith(lua_State* lua, std::string_view topic, EntityId subject,
                std::initializer_list<std::pair<int, std::string_view>> arguments) {
  Machine::of(lua).charge(stepsPerEvent);
  // Read first, so that a bad value emits nothing.
  std::vector<Shown> values;
  for (const auto& [index, key] : arguments) {
    if (!lua_isnoneornil(lua, index)) values.emplace_back(lua, index, key, std::to_underlying(Kind::entity));
  }
  Event& event = reachOf(lua).stage.events.emit(topic, subject);
  for (Shown& value : values) {
    value.show(event.facts);
    RoomScript::of(lua).retired.add(std::move(value));
  }
  return event;
}

int prompt(lua_State* lua, const Player& player) {
  textAt(lua, 1);
  emitWith(lua, promptTopic, {}, {{1, "text"}, {2, "data"}}).only = player.id;
  return 0;
}

constexpr std::array hudMembers{
    method("set", ofPlayer<showForPlayer<&PlayerDisplays::hud>>),
    method("prompt", ofPlayer<prompt>),
};

template <bool Announced>
int emit(lua_State* lua, Handle self) {
  constexpr std::size_t longestName = 59;
  std::string_view name = textAt(lua, 1);
  if (name.starts_with(scriptTopicPrefix)) name.remove_prefix(scriptTopicPrefix.size());
  const auto isPlain = [](char letter) { return letter > ' ' && letter < '\x7f' && letter != '*'; };
  if (name.empty() || name.size() > longestName || !std::ranges::all_of(name, isPlain)) {
    raiseError(lua, "{} cannot name an event; use 1 to {} ASCII characters, with no space or *", quote(name),
               longestName);
  }
  const EntityId subject = lua_isnoneornil(lua, 3) ? entityIdOf(self) : entityAt(lua, 3);
  emitWith(lua, std::string(scriptTopicPrefix).append(name), subject, {{2, "data"}}).announced |= Announced;
  return 0;
}

constexpr std::array eventsMembers{method("emit", emit<false>), method("announce", emit<true>)};

}  // namespace

std::span<const HandleKind> handleKinds() {
  static const std::array<HandleKind, std::to_underlying(Kind::modes)> kinds{{
      {"Entity", entityMembers()},
      {"Player", playerMembers},
      {"Road", roadMembers()},
      {"Context", contextMembers},
      {"Context", contextMembers},
      {"Context", contextMembers},
      {"Context", contextMembers},
      {"Room", roomMembers},
      {"World", worldMembers()},
      {"Hud", hudMembers},
      {"Nav", navMembers()},
      {"Events", eventsMembers},
      {"Modes", modesMembers()},
  }};
  return kinds;
}

}  // namespace gamekeeper::scripting
