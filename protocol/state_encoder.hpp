// Encodes what changed in a match once per tick, and assembles it once per outlook.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/horizon.hpp"
#include "protocol/motion.hpp"
#include "sim/core/facts.hpp"
#include "sim/rules/match.hpp"

namespace gamekeeper {

/// Covers the state apart from `you`. What it gives are members or items, each followed by a comma. An entity that
/// nobody has in view costs nothing.
class StateEncoder {
 public:
  struct Changes {
    std::string patch;
    /// The items of the `motion` list, in the compact form.
    std::string motion;
  };

  explicit StateEncoder(const Match& match) : match_(match), horizon_(match) {}

  /// Speeds up an update that follows shortly.
  void prefetch() const;
  /// Call it after every step.
  void update();
  /// Those since the last step, after which this outlook must have been given its changes or a snapshot. They last
  /// until the next call.
  const Changes& changes(const Outlook& outlook, MotionForm form);
  void appendSnapshot(std::string& out, const Outlook& outlook);
  /// Whether an event of the last step may go to that outlook.
  bool sees(const Outlook& outlook, const Event& event);
  const Horizon& horizon() const { return horizon_; }

 private:
  /// Counts the updates.
  using Edition = std::int64_t;

  /// A place in `pieces_`.
  struct Piece {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
  };

  /// What was last shown of one of the world's slots.
  struct Slot {
    Edition shownIn = -1;
    std::uint32_t generation = 0;
    /// What has changed, apart from its motion.
    Piece traitChanges;
    /// Its whole member of a merge patch, once somebody has needed that.
    Piece member;
    Motion before;
    Motion motion;
    Facts traits;
  };

  struct Viewed {
    Outlook outlook;
    Edition listedIn = -1;
    /// The entities that its clients have, and had after the step before.
    std::vector<EntityId> now;
    std::vector<EntityId> before;
    /// By motion form.
    std::array<Edition, 2> assembledIn{-1, -1};
    std::array<Changes, 2> changes;
  };

  Viewed& listed(const Outlook& outlook);
  Slot& shown(EntityId entity);
  Piece pieceFrom(std::size_t start) const;
  std::string_view textOf(Piece piece) const { return {pieces_.data() + piece.start, piece.size}; }
  void appendEntityChanges(const Viewed& viewed, MotionForm form, Changes& changes);
  void appendMerged(std::string& out, Slot& slot);
  void appendCompact(Changes& changes, const Slot& slot, std::uint32_t& lastMoved) const;
  static void appendWhole(std::string& out, const Slot& slot);

  const Match& match_;
  Edition edition_ = 0;
  Facts room_;
  /// The text that this edition's outlooks share.
  std::string pieces_;
  Piece roomChanges_;
  std::vector<Slot> slots_;
  /// Sorted by outlook.
  std::vector<Viewed> views_;
  Horizon horizon_;
};

}  // namespace gamekeeper
