// Values by which a script refers to things outside Lua, and the members that it can reach through them.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "sim/script/machine.hpp"

namespace gamekeeper::scripting {

/// It is a light userdata, so it takes no memory, equals any other for the same thing, and is saved as a number.
struct Handle {
  /// From 1, in the order given to `defineHandles`. Kind 0 is for the operators that `prepareSource` puts in.
  std::uint8_t kind = 0;
  /// The id that it is shown with.
  std::uint32_t number = 0;
  /// Below 2^24.
  std::uint32_t detail = 0;

  std::uint64_t bits() const { return std::uint64_t{kind} << 56 | std::uint64_t{detail} << 32 | number; }
  static Handle fromBits(std::uint64_t bits) {
    return {static_cast<std::uint8_t>(bits >> 56), static_cast<std::uint32_t>(bits),
            static_cast<std::uint32_t>(bits >> 32) & 0xffffff};
  }
  friend auto operator<=>(Handle, Handle) = default;
};

/// Returns how many values it pushed.
using Binding = int (*)(lua_State* lua, Handle self);

struct Member {
  const char* name = nullptr;
  Binding get = nullptr;
  /// The new value is at index 3.
  Binding set = nullptr;
  /// For a method, whose arguments start at index 1 whether it is called with a dot or a colon.
  Binding call = nullptr;
};

constexpr Member method(const char* name, Binding call) { return {.name = name, .call = call}; }

struct HandleKind {
  const char* name = nullptr;
  std::span<const Member> members;
};

/// Call it once, before any script runs. The kinds outlive the machine.
void defineHandles(lua_State* lua, std::span<const HandleKind> kinds);

void pushHandle(lua_State* lua, Handle handle);
std::optional<Handle> handleAt(lua_State* lua, int index);
/// Such as "Entity 7".
std::string describeHandle(lua_State* lua, Handle handle);

}  // namespace gamekeeper::scripting
