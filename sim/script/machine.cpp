#include "sim/script/machine.hpp"

#include <cstdlib>
#include <limits>
#include <new>
#include <utility>

#include "sim/script/library.hpp"
#include "sim/script/utf8.hpp"

namespace gamekeeper::scripting {
namespace {

constexpr int instructionsPerCount = 1000;
constexpr double mostSecondsPerStep = 250e-9;

/// Only what Lua allocates whatever its history: short strings are shared, and tables grow as they were filled.
std::int64_t stepsToMake(std::size_t type, std::size_t size) {
  constexpr std::size_t largestSharedString = 128;
  if (type == LUA_TTABLE || type == LUA_TFUNCTION) return 16;
  return type == LUA_TSTRING && size > largestSharedString ? static_cast<std::int64_t>(size / 16) : 0;
}

/// "rules.lua:12: " for the innermost of the script's own functions, or nothing outside them.
std::string currentLine(lua_State* lua) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline > 0) return fmt::format("{}:{}: ", std::string_view(frame.short_src), frame.currentline);
  }
  return {};
}

/// Built outside the Lua heap, which may be full.
std::string traceback(lua_State* lua) {
  constexpr int mostFrames = 20;
  std::string lines;
  lua_Debug frame;
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    if (level == mostFrames) {
      lines += "\n\t...";
      break;
    }
    lua_getinfo(lua, "Sln", &frame);
    if (frame.currentline <= 0) continue;
    lines += fmt::format("\n\t{}:{}: in ", std::string_view(frame.short_src), frame.currentline);
    if (frame.name != nullptr) {
      lines += fmt::format("function '{}'", frame.name);
    } else {
      lines += frame.linedefined == 0 ? "main chunk" : fmt::format("the function at line {}", frame.linedefined);
    }
  }
  return lines.empty() ? lines : "\nstack traceback:" + lines;
}

}  // namespace

Machine::Machine(ScriptLimits limits, ScriptHost host)
    : limits_(limits), host_(std::move(host)), lua_(nullptr, lua_close) {
  stopCounting();
  lua_.reset(lua_newstate(allocate, this));
  if (!lua_) throw std::bad_alloc();
  *static_cast<Machine**>(lua_getextraspace(lua())) = this;
  run([&] { openLibrary(lua()); });
  refill();
}

void* Machine::allocate(void* self, void* block, std::size_t oldSize, std::size_t newSize) {
  Machine& machine = *static_cast<Machine*>(self);
  // For a new block, Lua passes the type of the object in place of a size.
  if (block == nullptr) machine.stepsLeft_ -= stepsToMake(std::exchange(oldSize, 0), newSize);
  if (newSize == 0) {
    std::free(block);
    machine.bytes_ -= oldSize;
    return nullptr;
  }
  if (newSize > oldSize) {
    // Small blocks pass, so that the next count stops the script with its traceback.
    const bool unpaid = newSize > 4096 && machine.stepsLeft_ < 0;
    if (unpaid || newSize - oldSize > machine.limits_.bytes - machine.bytes_) return nullptr;
  }
  void* moved = std::realloc(block, newSize);
  if (moved != nullptr) machine.bytes_ += newSize - oldSize;
  if (machine.stepsLeft_ < 0) lua_sethook(machine.lua(), onCount, LUA_MASKCOUNT, 1);
  return moved;
}

void Machine::refill() {
  stepsLeft_ = limits_.steps;
  startedAt_.reset();
  // This also restarts Lua's own count, which a restore would not bring back.
  lua_sethook(lua(), onCount, LUA_MASKCOUNT, instructionsPerCount);
}

void Machine::stopCounting() { stepsLeft_ = std::numeric_limits<std::int64_t>::max(); }

void Machine::onCount(lua_State* lua, lua_Debug* /*place*/) {
  Machine& machine = of(lua);
  if (machine.failure_) machine.stop({});
  machine.charge(instructionsPerCount);
  lua_Debug frame;
  if (lua_getstack(lua, deepestCalls, &frame) != 0) {
    machine.stop(fmt::format("calls nest more than {} deep; look for a recursion that does not end", deepestCalls));
  }
  machine.checkTime();
}

void Machine::checkTime() {
  if (!host_.cpuSeconds) return;
  const double now = host_.cpuSeconds();
  if (!startedAt_) startedAt_ = now;
  const double allowed = static_cast<double>(std::max(limits_.steps, ScriptLimits{}.steps)) * mostSecondsPerStep;
  if (now - *startedAt_ > allowed) {
    stop(fmt::format("the script took more than {} s in one tick; look for an endless loop", allowed));
  }
}

std::string Machine::outOfSteps() const {
  return fmt::format(
      "the script used more than its {} steps in one tick; look for an endless loop, or raise scriptLimits.steps",
      limits_.steps);
}

std::string Machine::outOfMemory() const {
  return fmt::format("the script needs more than its {} MB of memory; keep less, or raise scriptLimits.megabytes",
                     limits_.bytes >> 20);
}

void Machine::fail(std::string_view message) {
  if (!failure_) failure_ = asUtf8(message);
  // From now on every instruction raises an error, so no `__close` or outer call gets any further.
  lua_sethook(lua(), onCount, LUA_MASKCOUNT, 1);
}

void Machine::stop(std::string_view reason) {
  if (!failure_) fail(currentLine(lua()).append(reason).append(traceback(lua())));
  lua_pushnil(lua());
  lua_error(lua());
  std::unreachable();
}

void Machine::stopIfFatal(int status) {
  if (failure_ || stepsLeft_ < 0) stop(outOfSteps());
  if (status != LUA_OK && status != LUA_ERRRUN) stop(outOfMemory());
}

int Machine::onError(lua_State* lua) {
  constexpr std::size_t longestMessage = 2000;
  std::string message = lua_type(lua, 1) == LUA_TSTRING ? std::string(textAt(lua, 1).substr(0, longestMessage))
                                                        : fmt::format("{}an error was raised with a {} value",
                                                                      currentLine(lua), luaL_typename(lua, 1));
  of(lua).fail(message.append(traceback(lua)));
  return 1;
}

bool Machine::protect(void (*work)(void*), void* argument) {
  if (failure_) return false;
  struct Call {
    void (*work)(void*);
    void* argument;
  } call{work, argument};
  const lua_CFunction enter = [](lua_State* state) {
    const Call& asked = *static_cast<Call*>(lua_touserdata(state, 1));
    lua_pop(state, 1);
    asked.work(asked.argument);
    return 0;
  };
  const int top = lua_gettop(lua());
  int status = LUA_ERRMEM;
  if (lua_checkstack(lua(), 3) != 0) {
    lua_pushcfunction(lua(), onError);
    lua_pushcfunction(lua(), enter);
    lua_pushlightuserdata(lua(), &call);
    if (host_.noteCall) host_.noteCall(true);
    status = lua_pcall(lua(), 1, 0, top + 1);
    if (host_.noteCall) host_.noteCall(false);
  }
  lua_settop(lua(), top);
  // Lua calls no handler when an allocation is refused.
  if (status != LUA_OK) fail(stepsLeft_ < 0 ? outOfSteps() : outOfMemory());
  return !failure_;
}

void Machine::print(std::string_view line) {
  if (!host_.print || linesLeft_ < 0) return;
  host_.print(linesLeft_-- > 0 ? asUtf8(line.substr(0, longestPrintedLine))
                               : "(the script prints too much; lines are dropped)");
}

void raiseText(lua_State* lua, std::string_view message) {
  pushText(lua, currentLine(lua).append(message));
  lua_error(lua);
  std::unreachable();
}

}  // namespace gamekeeper::scripting
