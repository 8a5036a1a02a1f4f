#include "sim/rules/script/program.hpp"

#include <algorithm>

#include "sim/rules/script/bindings.hpp"
#include "sim/rules/script/script_plan.hpp"
#include "sim/script/constants.hpp"
#include "sim/script/tables.hpp"

namespace gamekeeper::scripting {
namespace {

/// Reads the table `game`, with errors that name the script and the member.
class Definitions {
 public:
  Definitions(lua_State* lua, std::string_view script) : lua_(lua), script_(script) {}

  [[noreturn]] void refuse(std::string_view path, std::string_view problem) const {
    raiseError(lua_, "{}: {} {}", script_, path, problem);
  }

  /// Calls `visit(name, path)` with each member of the table on top of the stack pushed in turn.
  void eachMember(const std::string& path, auto visit) const {
    if (!lua_istable(lua_, -1)) refuse(path, fmt::format("is a {}; use a table", luaL_typename(lua_, -1)));
    const int table = lua_gettop(lua_);
    for (const TableKey& key : sortedKeys(lua_, table)) {
      const auto* name = std::get_if<std::string_view>(&key);
      if (name == nullptr) refuse(path + describeKey(lua_, key), "has no name; use strings as keys");
      pushKey(lua_, key);
      lua_rawget(lua_, table);
      visit(*name, path + describeKey(lua_, key));
      lua_settop(lua_, table);
    }
  }

  /// The one on top of the stack.
  Function function(const std::string& path) const {
    if (!lua_isfunction(lua_, -1)) refuse(path, fmt::format("is a {}; use a function", luaL_typename(lua_, -1)));
    lua_pushvalue(lua_, -1);
    return {luaL_ref(lua_, LUA_REGISTRYINDEX)};
  }

  std::size_t indexOf(Names names, std::string_view name, const std::string& path) const {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    refuse(path, "is not known; " + (names.empty() ? "the game file has none" : suggestName(names, name)));
  }

  /// A table of functions, in the order of `names`.
  std::vector<Function> functions(Names names, const std::string& path) const {
    std::vector<Function> found(names.size());
    eachMember(path, [&](std::string_view name, const std::string& member) {
      const std::size_t index = indexOf(names, name, member);
      found[index] = function(member);
    });
    return found;
  }

  /// Each is a table, or a function that is its `update`.
  std::vector<Program::Routine> routines(Names names, const std::string& path) const {
    std::vector<Program::Routine> found;
    eachMember(path, [&](std::string_view name, const std::string& member) {
      auto parts = lua_isfunction(lua_, -1) ? std::vector{{}, function(member)} : functions(names, member);
      parts.resize(3);
      found.push_back({std::string(name), parts[0], parts[1], parts[2]});
    });
    return found;
  }

  void addHandlers(std::vector<Program::Handler>& handlers, const std::string& path, bool anytime) const {
    eachMember(path, [&](std::string_view name, const std::string& member) {
      const auto place = std::ranges::lower_bound(handlers, name, {}, &Program::Handler::name);
      if (place != handlers.end() && place->name == name) refuse(member, "is also among game.actions; keep one");
      handlers.insert(place, {std::string(name), function(member), anytime});
    });
  }

 private:
  lua_State* lua_;
  std::string_view script_;
};

void readSection(Program& program, const Definitions& script, std::string_view section, const Game& game) {
  const std::string path = fmt::format("game.{}", section);
  if (section == "behaviours") {
    program.behaviours = script.routines(words("init", "update", "touch"), path);
  } else if (section == "strategies") {
    program.strategies = script.routines(words("init", "update"), path);
  } else if (section == "modes") {
    script.eachMember(path, [&](std::string_view id, const std::string& member) {
      const std::size_t mode = script.indexOf(game.modeIds(), id, member);
      program.modes[mode] = script.functions(allNames<ModeHook>, member);
    });
  } else {
    script.addHandlers(section == "events" ? program.events : program.actions, path, section == "anytimeActions");
  }
}

/// The stack holds what the main chunk returned.
void readGame(Program& program, const Definitions& script, const Game& game) {
  lua_State* lua = program.machine.lua();
  std::vector<std::string_view> known(allNames<Hook>.begin(), allNames<Hook>.end());
  known.insert(known.end(), gameSections.begin(), gameSections.end());
  lua_pushglobaltable(lua);
  for (const std::string_view name :
       words("init", "update", "onLobby", "onRoundStart", "onTick", "onJoin", "onTouch")) {
    pushText(lua, name);
    if (lua_rawget(lua, -2) == LUA_TFUNCTION) {
      script.refuse(name, fmt::format("is a global, which is never called; define it as game.{}{}, or make it local",
                                      name.starts_with("on") ? "" : "behaviours.NAME.", name));
    }
    lua_pop(lua, 1);
  }
  lua_getfield(lua, -1, "game");
  if (!lua_isnil(lua, 1) && lua_rawequal(lua, 1, -1) == 0) {
    script.refuse("what it returns", "is not used; put your functions in the global table game, as game.onTick");
  }
  script.eachMember("game", [&](std::string_view name, const std::string& path) {
    const std::size_t index = script.indexOf(known, name, path);
    if (index < program.hooks.size()) {
      program.hooks[index] = script.function(path);
    } else {
      readSection(program, script, name, game);
    }
  });
}

}  // namespace

Program::Program(const ScriptPlan& plan, const Game& game, ScriptHost host)
    : machine(plan.limits, std::move(host)),
      hooks(allNames<Hook>.size()),
      modes(game.modes.set.size(), std::vector<Function>(allNames<ModeHook>.size())) {
  machine.stopCounting();
  machine.run([&] {
    lua_State* lua = machine.lua();
    defineHandles(lua, handleKinds());
    lua_newtable(lua);
    for (const std::string_view section : gameSections) {
      pushText(lua, section);
      lua_newtable(lua);
      lua_rawset(lua, -3);
    }
    lua_setglobal(lua, "game");
    runSource(lua, plan.source);
    machine.stopCounting();
    readGame(*this, Definitions(lua, plan.source.name), game);
    fixConstants(lua);
    lua_gc(lua, LUA_GCCOLLECT);
  });
}

}  // namespace gamekeeper::scripting
