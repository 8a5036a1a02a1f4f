// A Lua state whose work and memory are counted, and which stops for good at its first failure.
#pragma once

#include <lua.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "sim/core/random.hpp"
#include "sim/core/result.hpp"
#include "sim/script/terms.hpp"

namespace gamekeeper::scripting {

/// Lua is compiled as C++, so its errors unwind our frames. Whatever may raise one runs inside `run`.
class Machine {
 public:
  /// It starts with the sandboxed standard library.
  Machine(ScriptLimits limits, ScriptHost host);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  static Machine& of(lua_State* lua) { return **static_cast<Machine**>(lua_getextraspace(lua)); }
  lua_State* lua() const { return lua_.get(); }
  const ScriptLimits& limits() const { return limits_; }
  std::size_t bytesInUse() const { return bytes_; }

  /// Calls `work()` with an empty stack, unless the machine has failed. Returns whether it is still sound. It may nest.
  template <class Work>
  bool run(Work work) {
    return protect([](void* erased) { (*static_cast<Work*>(erased))(); }, &work);
  }
  /// The first error that the script did not catch, or the limit that it met.
  const std::optional<std::string>& failure() const { return failure_; }

  /// Grants the steps of one tick or command.
  void refill();
  /// Counts no steps until the next refill, for work that runs none of the script's code.
  void stopCounting();
  /// For work that is about to be done.
  void charge(std::int64_t steps) {
    stepsLeft_ -= steps;
    if (stepsLeft_ < 0) stop(outOfSteps());
  }
  /// Raises an error that the script cannot catch.
  [[noreturn]] void stop(std::string_view reason);
  /// For whatever catches errors on the script's behalf: stops it if that status is one that must not be caught.
  void stopIfFatal(int status);

  /// Passes a line on, unless too many have been since the last `allowPrinting`.
  void print(std::string_view line);
  void allowPrinting() { linesLeft_ = mostPrintedLines; }

  /// Where `math.random` draws from. While there is none, it is an error.
  Random* random = nullptr;
  /// Whatever the bindings need to find.
  void* owner = nullptr;

  static constexpr int deepestCalls = 1000;
  static constexpr int mostPrintedLines = 50;
  static constexpr std::size_t longestPrintedLine = 1000;

 private:
  static void* allocate(void* self, void* block, std::size_t oldSize, std::size_t newSize);
  static void onCount(lua_State* lua, lua_Debug* place);
  static int onError(lua_State* lua);

  bool protect(void (*work)(void*), void* argument);
  void fail(std::string_view message);
  void checkTime();
  std::string outOfSteps() const;
  std::string outOfMemory() const;

  ScriptLimits limits_;
  ScriptHost host_;
  std::size_t bytes_ = 0;
  std::int64_t stepsLeft_ = 0;
  std::optional<double> startedAt_;
  int linesLeft_ = mostPrintedLines;
  std::optional<std::string> failure_;
  /// Last, since closing it calls `allocate`.
  std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
};

/// Raises an ordinary Lua error, at the script's current line.
[[noreturn]] void raiseText(lua_State* lua, std::string_view message);

template <class... Args>
[[noreturn]] void raiseError(lua_State* lua, fmt::format_string<Args...> message, Args&&... args) {
  raiseText(lua, fmt::format(message, std::forward<Args>(args)...));
}

/// It lasts as long as the Lua string.
inline std::string_view textAt(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

inline void pushText(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

}  // namespace gamekeeper::scripting
