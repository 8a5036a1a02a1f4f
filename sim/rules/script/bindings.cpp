#include "sim/rules/script/bindings.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "sim/script/library.hpp"
#include "sim/script/tables.hpp"

namespace gamekeeper::scripting {
namespace {

void pushValue(lua_State* lua, const nlohmann::json& value) {
  luaL_checkstack(lua, 4, nullptr);
  if (value.is_array()) {
    pushList(lua, value, [&](const nlohmann::json& item) { pushValue(lua, item); });
  } else if (value.is_object()) {
    lua_newtable(lua);
    for (const auto& [key, member] : value.get_ref<const nlohmann::json::object_t&>()) {
      pushText(lua, key);
      pushValue(lua, member);
      lua_rawset(lua, -3);
    }
  } else if (value.is_string()) {
    pushText(lua, value.get_ref<const std::string&>());
  } else if (value.is_boolean()) {
    push(lua, value.get<bool>());
  } else if (!value.is_number()) {
    lua_pushnil(lua);
  } else if (const auto number = value.get<double>(); number == std::floor(number) && std::abs(number) <= 0x1p53) {
    // Some clients write every number with a point.
    push(lua, static_cast<std::int64_t>(number));
  } else {
    push(lua, number);
  }
}

void pushFacts(lua_State* lua, const Facts& facts, std::span<const Facts::Fact> members);

void pushFact(lua_State* lua, const Facts& facts, const Facts::Fact& fact) {
  const auto number = static_cast<double>(fact.value);
  switch (fact.type) {
    case Facts::Type::integer: push(lua, fact.value); break;
    case Facts::Type::hundredths: push(lua, number / 100); break;
    case Facts::Type::thousandths: push(lua, number / 1000); break;
    case Facts::Type::flag: push(lua, fact.value != 0); break;
    case Facts::Type::text: push(lua, facts.textOf(fact)); break;
    case Facts::Type::json: pushJson(lua, facts.textOf(fact)); break;
    case Facts::Type::id:
      fact.key == Key("player") ? push(lua, static_cast<PlayerId>(fact.value))
                                : push(lua, entityNumbered(lua, fact.value));
      break;
    default: pushFacts(lua, facts, std::span(&fact, fact.span()).subspan(1));
  }
}

void pushFacts(lua_State* lua, const Facts& facts, std::span<const Facts::Fact> members) {
  luaL_checkstack(lua, 4, nullptr);
  lua_newtable(lua);
  lua_Integer items = 0;
  for (std::size_t index = 0; index < members.size(); index += members[index].span()) {
    const Facts::Fact& fact = members[index];
    Machine::of(lua).charge(5);
    fact.key.isText() ? push(lua, fact.key.text()) : push(lua, ++items);
    pushFact(lua, facts, fact);
    lua_rawset(lua, -3);
  }
}

std::string valueForMessage(lua_State* lua, int index) {
  if (lua_isnone(lua, index)) return "missing";
  return lua_type(lua, index) == LUA_TSTRING ? quote(textAt(lua, index)) : std::string(pushAsText(lua, index));
}

}  // namespace

bool isOnMap(lua_State* lua, Vec2 place) {
  const Npcs* npcs = reachOf(lua).npcs;
  return npcs == nullptr || npcs->plan().arena->board.bounds().contains(cellAt(place));
}

Npcs& gridFor(lua_State* lua, std::string_view function) {
  const RoomScript::Reach& reach = reachOf(lua);
  if (reach.npcs == nullptr)
    raiseError(lua, "{} needs a grid to walk on, and {} has none", function, reach.match.game().rules);
  return *reach.npcs;
}

int pushEntity(lua_State* lua, EntityId entity) {
  return push(lua, entity ? std::optional(handleOf(Kind::entity, entity)) : std::nullopt);
}

int pushPlayer(lua_State* lua, PlayerId player) {
  return push(lua, player != PlayerId::none ? std::optional(playerHandle(Kind::player, player)) : std::nullopt);
}

int pushJson(lua_State* lua, std::string_view text) {
  Machine::of(lua).charge(std::ssize(text));
  text.empty() ? lua_newtable(lua) : pushValue(lua, nlohmann::json::parse(text, nullptr, false));
  return 1;
}

int pushEvent(lua_State* lua, const Event& event) {
  pushFacts(lua, event.facts, event.facts.all());
  put(lua, "topic", event.topic);
  put(lua, "entity", event.subject);
  return 1;
}

EntityId entityNumbered(lua_State* lua, std::int64_t generation) {
  const auto slots = reachOf(lua).stage.world.slots();
  const auto found = std::ranges::find_if(slots, [&](const Entity& each) { return each.id.generation == generation; });
  Machine::of(lua).charge((found - slots.begin()) / 4);
  return found != slots.end() ? found->id : EntityId{};
}

double numberAt(lua_State* lua, int index, std::string_view what, Range range) {
  const double number = lua_tonumber(lua, index);
  if (lua_type(lua, index) == LUA_TNUMBER && number >= range.least && number <= range.most) return number;
  raiseError(lua, "{} is {}; use a number from {} to {}", what, valueForMessage(lua, index), range.least, range.most);
}

std::optional<double> numberIn(lua_State* lua, int index, const char* key, Range range) {
  std::optional<double> number;
  if (lua_getfield(lua, index, key) != LUA_TNIL) number = numberAt(lua, -1, key, range);
  lua_pop(lua, 1);
  return number;
}

std::size_t choiceAt(lua_State* lua, int index, std::string_view what, Names names) {
  const std::string_view word = lua_type(lua, index) == LUA_TSTRING ? textAt(lua, index).substr(0, 100) : "";
  if (const auto found = findName(names, word)) return *found;
  raiseError(lua, "{} is {}; {}", what, valueForMessage(lua, index), suggestName(names, word));
}

void checkOptions(lua_State* lua, int index, Names keys) {
  lua_settop(lua, std::max(lua_gettop(lua), index));
  if (lua_isnil(lua, index)) {
    lua_newtable(lua);
    lua_replace(lua, index);
  }
  luaL_checktype(lua, index, LUA_TTABLE);
  for (const TableKey& key : sortedKeys(lua, index)) {
    Machine::of(lua).charge(20);
    const auto* name = std::get_if<std::string_view>(&key);
    if (name && std::ranges::count(keys, *name) > 0) continue;
    raiseError(lua, "the option {} is not known; {}", name ? quote(*name) : describeKey(lua, key),
               suggestName(keys, name ? name->substr(0, 100) : ""));
  }
}

EntityId entityAt(lua_State* lua, int index) {
  const auto handle = handleAt(lua, index);
  if (!handle || kindOf(*handle) != Kind::entity) raiseError(lua, "{} is not an entity", valueForMessage(lua, index));
  return entityIdOf(*handle);
}

Vec2 takeVector(lua_State* lua, int& index, std::string_view what) {
  constexpr Range anywhere{-1e8, 1e8};
  const int first = lua_absindex(lua, index++);
  if (lua_type(lua, first) == LUA_TNUMBER) {
    ++index;
    const double x = numberAt(lua, first, "x", anywhere);
    return {x, numberAt(lua, first + 1, "y", anywhere)};
  }
  if (lua_istable(lua, first)) {
    const auto coordinate = [&](const char* name, int place) {
      if (const auto named = numberIn(lua, first, name, anywhere)) return *named;
      lua_geti(lua, first, place);
      const double number = numberAt(lua, -1, name, anywhere);
      lua_pop(lua, 1);
      return number;
    };
    const double x = coordinate("x", 1);
    return {x, coordinate("y", 2)};
  }
  const auto handle = handleAt(lua, first);
  const bool isEntity = handle && kindOf(*handle) == Kind::entity;
  if (const Entity* entity = isEntity ? entityOf(lua, *handle) : nullptr) return entity->position;
  raiseError(lua, "{} is {}{}", what, valueForMessage(lua, first),
             isEntity ? ", which is gone; check its alive first" : "; use x, y or {x = 1, y = 2} or an entity");
}

int showOn(lua_State* lua, Display& display) {
  constexpr std::size_t mostKeys = 256;
  RoomScript& script = RoomScript::of(lua);
  const std::string_view key = textAt(lua, 1);
  Machine::of(lua).charge(static_cast<std::int64_t>(display.size()));
  if (lua_isnoneornil(lua, 2)) {
    display.erase(key, script.retired);
  } else if (display.size() < mostKeys || display.has(key)) {
    display.set(Shown(lua, 2, key, std::to_underlying(Kind::entity)), script.retired);
  } else {
    raiseError(lua, "at most {} keys can be shown in one place; put more in a table", mostKeys);
  }
  return 0;
}

void setProps(lua_State* lua, EntityId entity, int index) {
  if (!lua_istable(lua, index)) raiseError(lua, "props is {}; use a table", valueForMessage(lua, index));
  index = lua_absindex(lua, index);
  RoomScript& script = RoomScript::of(lua);
  rowOf(script.ledger.roles, entity);
  script.pushStore(Store::props);
  pushEntity(lua, entity);
  lua_pushvalue(lua, index);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
}

}  // namespace gamekeeper::scripting
