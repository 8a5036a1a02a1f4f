// Encodes what changed in a match once per tick, and assembles it once per view.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/facts.hpp"
#include "sim/rules/match.hpp"

namespace gamekeeper {

/// Covers the state apart from `you`. What it gives are members, each followed by a comma.
class StateEncoder {
 public:
  explicit StateEncoder(const Match& match) : match_(match) {}

  /// Call it after every step.
  void update();
  /// The patch since the last tick, on which this view must have been asked for its patch or snapshot.
  std::string_view patch(View view) { return refreshed(view).patch; }
  void appendSnapshot(std::string& out, View view);

 private:
  /// What was last shown of one of the world's slots.
  struct Slot {
    std::uint32_t generation = 0;
    /// Where this tick's change is in `fragments_`.
    std::uint32_t fragmentStart = 0;
    std::uint32_t fragmentSize = 0;
    Facts facts;
  };

  struct Viewed {
    View view{};
    Tick tick = -1;
    /// For each slot, the generation of the entity that this view's clients have, or 0.
    std::vector<std::uint32_t> known;
    std::string patch;
  };

  void updateSlot(Slot& slot, const Entity& entity);
  Viewed& refreshed(View view);
  void appendEntityChanges(Viewed& viewed);

  const Match& match_;
  Facts room_;
  std::string roomPatch_;
  std::vector<Slot> slots_;
  std::string fragments_;
  /// Sorted by view.
  std::vector<Viewed> views_;
  Facts nextRoom_;
  Facts nextEntity_;
};

}  // namespace gamekeeper
