// The types that name a moment, an entity and a player.
#pragma once

#include <compare>
#include <cstdint>

namespace gamekeeper {

/// Steps since the room opened.
using Tick = std::int64_t;

/// A handle to an entity. One kept past its entity's end finds nothing, even when the slot is in use again.
struct EntityId {
  /// Counts the world's spawns from 1, so it is unique by itself and is the id that clients see. 0 is no entity.
  std::uint32_t generation = 0;
  std::uint32_t slot = 0;

  explicit operator bool() const { return generation != 0; }
  friend auto operator<=>(EntityId, EntityId) = default;
  void describe(auto& archive) { archive(generation, slot); }
};

/// Counts a room's joins from 1.
enum class PlayerId : std::uint32_t { none };  // NOLINT(performance-enum-size): the values are not enumerated

}  // namespace gamekeeper
