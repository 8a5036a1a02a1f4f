// A room at one tick, and the bytes in which a store keeps it.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/content.hpp"

namespace gamekeeper {

/// Of checkpoints, and of the tables and keys that hold them.
inline constexpr int storeFormat = 1;

/// Of two copies of a room, the one with the higher fence is the room.
struct Fence {
  /// How often the room has been taken from a store to be run.
  std::int64_t takeovers = 0;
  std::string node;

  friend auto operator<=>(const Fence&, const Fence&) = default;
  void describe(Archive& archive) { archive(takeovers, node); }
};

struct RoundResult {
  std::string id;
  int round = 0;
  /// As the admin API gives it.
  std::string json;
};

struct Checkpoint {
  enum class Kind : std::uint8_t {
    /// The room runs on, so whoever restores this has lost some ticks.
    running,
    /// The room has stopped at this very tick, to go on elsewhere or later.
    handedOver,
    /// The room is over, and has no state.
    closed,
    /// The same for a restored room that nobody came back to. They may be playing on in the copy that it replaced.
    forsaken
  };

  std::string room;
  Fence fence;
  Kind kind = Kind::running;
  bool isPublic = false;
  std::string state;
  /// Not sealed in: the store keeps each version of a game once.
  ContentPtr content;
  /// Not sealed in: those since the room's last checkpoint, which are stored in one transaction with this one.
  std::vector<RoundResult> results;

  bool ends() const { return kind >= Kind::closed; }
};

/// With the format's number and a checksum.
std::string seal(const Checkpoint& checkpoint);
/// Gives it without its content. Fails with `newer_format` or `damaged`.
Result<Checkpoint> unseal(std::string_view bytes, std::string_view contentHash);

}  // namespace gamekeeper
