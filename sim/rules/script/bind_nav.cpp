// `ctx.nav`: walking an entity somewhere, and the seeker step.
#include "sim/rules/script/bindings.hpp"
#include "sim/script/tables.hpp"

namespace gamekeeper::scripting {
namespace {

/// Null if it is gone. Raises an error if it is of a kind that cannot be led.
const Entity* walkerOf(lua_State* lua, Handle self) {
  const Npcs& npcs = gridFor(lua, "nav");
  if (!entityIdOf(self)) raiseText(lua, "this ctx has no entity to lead; use the nav of an entity");
  const Entity* entity = entityOf(lua, self);
  if (!entity || npcs.find(entity->id) || (hasSeat(*entity) && reachOf(lua).rules.walkingSpeed() > 0)) return entity;
  raiseError(lua, "nav cannot lead a {}; {}", entity->kind,
             hasSeat(*entity) ? "use steer, with nav.seek" : "spawn it with a speed");
}

/// Any place off the map is as unreachable as one just off it.
Vec2 targetAt(lua_State* lua) {
  Machine::of(lua).charge(40);
  return capped(vectorAt(lua, 1, "the target"), 4.0 * longestGridSide);
}

int goTo(lua_State* lua, Handle self) {
  const Vec2 target = targetAt(lua);
  const Entity* entity = walkerOf(lua, self);
  if (entity == nullptr) return push(lua, false);
  Npcs& npcs = *reachOf(lua).npcs;
  if (!hasSeat(*entity)) return push(lua, npcs.goTo(entity->id, target));
  NavAgent& agent = rowOf(RoomScript::of(lua).ledger.pilots, entity->id).agent;
  return push(lua, agent.goTo(npcs.scene().ground(), {entity->position, entity->radius}, target));
}

int toward(lua_State* lua, Handle self) {
  const Vec2 target = targetAt(lua);
  const Entity* entity = walkerOf(lua, self);
  if (entity && hasSeat(*entity)) raiseText(lua, "toward is for the strategies of NPCs; use goTo");
  const Vec2 course = entity ? reachOf(lua).npcs->scene().crowd().courseToward(entity->id, target) : Vec2{};
  push(lua, course.x);
  return 1 + push(lua, course.y);
}

int stop(lua_State* lua, Handle self) {
  const Entity* entity = walkerOf(lua, self);
  if (entity && !hasSeat(*entity)) reachOf(lua).npcs->steer(entity->id, {});
  if (Pilot* pilot = RoomScript::of(lua).ledger.pilots.find(entityIdOf(self))) pilot->agent.stop();
  return 0;
}

NavStatus statusOf(lua_State* lua, Handle self) {
  const RoomScript& script = RoomScript::of(lua);
  if (const Pilot* pilot = script.ledger.pilots.find(entityIdOf(self))) return pilot->agent.status();
  const Npc* npc = script.reach.npcs ? script.reach.npcs->find(entityIdOf(self)) : nullptr;
  if (npc == nullptr) return NavStatus::idle;
  return script.strategyInHand() ? script.reach.npcs->scene().crowd().find(npc->entity)->agent.status() : npc->errand;
}

/// Calls `visit()` with each item of a list among the options on top of the stack. Returns whether there is that list.
bool eachItem(lua_State* lua, const char* key, auto visit) {
  const int type = lua_getfield(lua, 1, key);
  if (type != LUA_TNIL && type != LUA_TTABLE) raiseError(lua, "{} is a {}; use a list", key, luaL_typename(lua, -1));
  const int list = lua_gettop(lua);
  for (lua_Integer index = 1; type == LUA_TTABLE && lua_rawgeti(lua, list, index) != LUA_TNIL; ++index) {
    Machine::of(lua).charge(50);
    visit();
    lua_settop(lua, list);
  }
  lua_settop(lua, list - 1);
  return type == LUA_TTABLE;
}

int pushStep(lua_State* lua, const SeekerStep& step, Cell from, const SeekerMemory& memory) {
  const Cell next = step.direction ? neighbour(from, *step.direction) : from;
  lua_createtable(lua, 0, 8);
  put(lua, "direction", step.direction);
  put(lua, "x", next.column);
  put(lua, "y", next.row);
  put(lua, "stage", step.stage);
  put(lua, "alert", step.alert());
  put(lua, "ttl", memory.ttl);
  put(lua, "investigating", memory.investigating);
  if (memory.lastSeen) put(lua, "lastSeen", centreOf(*memory.lastSeen));
  return 1;
}

int seekStep(lua_State* lua, Handle self) {
  Npcs& npcs = gridFor(lua, "seek");
  Stage& stage = reachOf(lua).stage;
  checkOptions(lua, 1, words("visible", "lures", "legal", "difficulty", "pauseOnOverlapMs"));
  std::vector<Quarry> visible;
  eachItem(lua, "visible", [&] {
    const Entity* quarry = stage.world.find(entityAt(lua, -1));
    if (quarry && npcs.isOnFloor(quarry->position)) visible.push_back({quarry->id, cellAt(quarry->position)});
  });
  std::vector<Cell> lures;
  eachItem(lua, "lures", [&] {
    if (const Vec2 lure = vectorAt(lua, -1, "a lure"); npcs.isOnFloor(lure)) lures.push_back(cellAt(lure));
  });
  Directions legal;
  const bool limited = eachItem(
      lua, "legal", [&] { legal.add(static_cast<Direction>(choiceAt(lua, -1, "a legal step", allNames<Direction>))); });
  const auto difficulty = choiceIn<Difficulty>(lua, 1, "difficulty");
  const double pause = numberIn(lua, 1, "pauseOnOverlapMs", {0, 1e9}).value_or(0);

  const Entity* entity = entityOf(lua, self);
  if (!entity || !npcs.isOnFloor(entity->position)) raiseText(lua, "seek needs a living entity that is on the floor");
  const Board& board = npcs.plan().arena->board;
  const Cell cell = cellAt(entity->position);
  Directions open;
  for (const Direction direction : allDirections) {
    const bool allowed = !limited || legal.has(direction);
    if (allowed && npcs.scene().ground().isOpen(neighbour(cell, direction))) open.add(direction);
  }
  const auto isActive = [&](std::optional<EntityId> id) {
    const Entity* quarry = id ? stage.world.find(*id) : nullptr;
    return !id || (quarry && (quarry->inPlay || !hasSeat(*quarry)));
  };
  Machine::of(lua).charge(200 + (board.width() + board.height()) * (1 + std::ssize(lures)));
  SeekerMemory& memory = rowOf(RoomScript::of(lua).ledger.searchers, entity->id).memory;
  const SeekerSituation situation{.cell = cell,
                                  .difficulty = difficulty.value_or(stage.difficultyOf(*entity)),
                                  .visible = visible,
                                  .isActive = isActive,
                                  .lures = lures,
                                  .legal = open,
                                  .random = &stage.random,
                                  .pauseOnOverlapMs = static_cast<std::int64_t>(pause),
                                  .nowMs = stage.tick * 1000 / stage.tickRate};
  return pushStep(lua, seek(board, situation, memory), cell, memory);
}

constexpr std::array navTable{
    Member{"arrived", [](lua_State* lua, Handle self) { return push(lua, statusOf(lua, self) == NavStatus::arrived); }},
    Member{"status", [](lua_State* lua, Handle self) { return push(lua, statusOf(lua, self)); }},
    method("goTo", goTo),
    method("toward", toward),
    method("stop", stop),
    method("seek", seekStep),
};

}  // namespace

std::span<const Member> navMembers() { return navTable; }

}  // namespace gamekeeper::scripting
