// What a room's script keeps: finding it, checking it, saving it, and handing it to a newer script.
#include <algorithm>

#include "sim/rules/script/bindings.hpp"
#include "sim/rules/script/script_plan.hpp"
#include "sim/script/constants.hpp"
#include "sim/script/saved_data.hpp"

namespace gamekeeper::scripting {
namespace {

/// For the room, its players and its entities together.
constexpr std::size_t mostShownBytes = std::size_t{1} << 20;

/// Their addresses are the registry's keys: for each store, and last for the table that holds them all.
constexpr std::array<char, allNames<Store>.size() + 1> storeKeys{};

std::size_t bytesShown(const Ledger& ledger) {
  std::size_t bytes = ledger.custom.bytes();
  for (const Role& role : ledger.roles) bytes += role.custom.bytes();
  for (const PlayerDisplays& displays : ledger.players) bytes += displays.custom.bytes() + displays.hud.bytes();
  return bytes;
}

}  // namespace

void RoomScript::pushStore(Store store) const {
  lua_rawgetp(lua(), LUA_REGISTRYINDEX, &storeKeys[static_cast<std::size_t>(store)]);
}

void RoomScript::pushKept(Store store, Handle owner) const {
  pushStore(store);
  pushHandle(lua(), owner);
  if (lua_rawget(lua(), -2) != LUA_TTABLE) {
    lua_pop(lua(), 1);
    lua_newtable(lua());
    pushHandle(lua(), owner);
    lua_pushvalue(lua(), -2);
    lua_rawset(lua(), -4);
  }
  lua_replace(lua(), -2);
}

void RoomScript::forget(Store store, Handle owner) const {
  pushStore(store);
  pushHandle(lua(), owner);
  lua_pushnil(lua());
  lua_rawset(lua(), -3);
  lua_pop(lua(), 1);
}

const PlayerDisplays* RoomScript::displaysOf(PlayerId player) const {
  const auto found = std::ranges::lower_bound(ledger.players, player, {}, &PlayerDisplays::player);
  return found != ledger.players.end() && found->player == player ? &*found : nullptr;
}

void RoomScript::showMind(const Entity& entity, Mind& mind) const {
  if (const Role* role = ledger.roles.find(entity.id); role && role->behaviour) {
    mind.behaviour = program_->behaviours[*role->behaviour].name;
    if (mind.brain.empty()) {
      mind.brain = "script";
      mind.state = "scripted";
    }
  }
  const Pilot* pilot = ledger.pilots.find(entity.id);
  if (pilot && pilot->agent.status() == NavStatus::moving) showErrand(pilot->agent, mind);
  if (const Searcher* searcher = ledger.searchers.find(entity.id); searcher && !mind.lastSeen)
    mind.recall(searcher->memory);
}

PlayerDisplays& RoomScript::displaysFor(PlayerId player) {
  const auto found = std::ranges::lower_bound(ledger.players, player, {}, &PlayerDisplays::player);
  return displaysOf(player) ? *found : *ledger.players.insert(found, {player});
}

void RoomScript::forgetTheGone() {
  const auto gone = [&](const auto& row) { return !reach.stage.world.alive(row.entity); };
  ledger.pilots.removeIf(gone);
  ledger.searchers.removeIf(gone);
  if (std::ranges::none_of(ledger.roles, gone)) return;
  program_->machine.run([&] {
    for (Role& role : ledger.roles) {
      if (!gone(role)) continue;
      role.custom.clear(retired);
      for (const Store store : {Store::entities, Store::props, Store::strategies}) {
        forget(store, handleOf(Kind::entity, role.entity));
      }
    }
  });
  ledger.roles.removeIf(gone);
}

/// Gives a program this room, and saved data unless that is empty.
void RoomScript::adopt(Program& program, std::string_view data) {
  Machine& machine = program.machine;
  machine.owner = this;
  machine.random = &reach.stage.random;
  machine.stopCounting();
  machine.run([&] {
    lua_State* state = machine.lua();
    data.empty() ? lua_newtable(state) : restoreData(state, data);
    for (std::size_t store = 0; store < allNames<Store>.size(); ++store) {
      luaL_getsubtable(state, 1, std::string(allNames<Store>[store]).c_str());
      lua_rawsetp(state, LUA_REGISTRYINDEX, &storeKeys[store]);
    }
    lua_rawsetp(state, LUA_REGISTRYINDEX, &storeKeys.back());
  });
}

std::string RoomScript::audit() {
  std::string data;
  program_->machine.stopCounting();
  program_->machine.run([&] {
    checkConstants(lua());
    if (bytesShown(ledger) > mostShownBytes) {
      raiseError(lua(), "the script shows clients more than {} KB in all; show less", mostShownBytes >> 10);
    }
    lua_rawgetp(lua(), LUA_REGISTRYINDEX, &storeKeys.back());
    data = saveData(lua(), -1);
  });
  return data;
}

bool RoomScript::isSound() const {
  const auto isRole = [&](const Role& role) {
    return (!role.behaviour || *role.behaviour < program_->behaviours.size()) && role.pace >= 0 &&
           role.pace <= speedFactors.most;
  };
  const auto isPilot = [&](const Pilot& pilot) {
    const Entity* entity = reach.stage.world.find(pilot.entity);
    return reach.rules.walkingSpeed() > 0 && (entity == nullptr || hasSeat(*entity));
  };
  return std::ranges::all_of(ledger.roles, isRole) && std::ranges::all_of(ledger.pilots, isPilot) &&
         std::ranges::is_sorted(ledger.players, {}, &PlayerDisplays::player);
}

void RoomScript::describe(Archive& archive) {
  std::string data = archive.restoring() ? "" : audit();
  std::optional<std::string> failure = program_->machine.failure();
  archive.modest(data, failure, ledger, touches_, lobbyDue_, met_);
  if (!archive.restoring() || archive.damaged()) return;
  adopt(*program_, data);
  archive.require(!program_->machine.failure() && isSound());
  if (failure) program_->machine.run([&] { program_->machine.stop(*failure); });
}

Result<> RoomScript::replace(const Game& newer) {
  if (!newer.script) return failure("bad_script", "the new version has no script, and a running room needs its own");
  const ScriptPlan& plan = *newer.script;
  const auto lacks = [&](std::string_view section, std::string_view name) {
    return failure("bad_script", "{}: game.{}.{} is gone, and the room still uses it", plan.source.name, section, name);
  };
  const auto has = [](const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::binary_search(names, name);
  };
  for (const std::string& name : reach.match.game().script->strategies) {
    if (!has(plan.strategies, name)) return lacks("strategies", name);
  }
  for (const Breed& breed : reach.match.game().npcs.breeds) {
    if (!breed.behaviour.empty() && !has(plan.behaviours, breed.behaviour)) return lacks("behaviours", breed.behaviour);
  }
  for (const Role& role : ledger.roles) {
    if (role.behaviour && !has(plan.behaviours, plan_->behaviours[*role.behaviour])) {
      return lacks("behaviours", plan_->behaviours[*role.behaviour]);
    }
  }

  const std::string data = audit();
  if (program_->machine.failure()) return failure("bad_script", "{}", *program_->machine.failure());
  auto program = std::make_unique<Program>(plan, reach.match.game(), host_);
  adopt(*program, data);
  if (program->machine.failure()) return failure("bad_script", "{}", *program->machine.failure());

  for (Role& role : ledger.roles) {
    if (!role.behaviour) continue;
    const auto renamed = std::ranges::find(plan.behaviours, plan_->behaviours[*role.behaviour]);
    role.behaviour = static_cast<std::uint32_t>(renamed - plan.behaviours.begin());
  }
  program_ = std::move(program);
  plan_ = newer.script;
  return {};
}

}  // namespace gamekeeper::scripting
