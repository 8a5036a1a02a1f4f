// What a seeker carries from one step to the next.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/ids.hpp"
#include "sim/grid/cell_set.hpp"
#include "sim/grid/route.hpp"

namespace gamekeeper {

/// Something that a seeker is after.
struct Quarry {
  EntityId id;
  Cell cell;

  friend bool operator==(Quarry, Quarry) = default;
  void describe(auto& archive) { archive(id, cell); }
};

/// Start with a default one. It is plain data, which the caller may read and change between steps.
struct SeekerMemory {
  /// The widest ring that any difficulty searches.
  static constexpr int widestRing = 3;

  /// A quarry that the seeker has stood on, and has not seen move since.
  struct Met {
    Quarry quarry;
    bool steppedOff = false;

    void describe(auto& archive) { archive(quarry, steppedOff); }
  };

  // The sighting.
  std::optional<Cell> lastSeen;
  std::optional<EntityId> lastSeenId;
  /// The decisions left to spend on it.
  int ttl = 0;
  /// The way that the quarry last moved.
  std::optional<Direction> heading;
  /// Whether the seeker has reached `lastSeen`, and is searching its ring.
  bool investigating = false;
  /// A bit for each cell of the ring.
  std::uint64_t searched = 0;

  /// When the present overlap began, in the caller's milliseconds, and with whom.
  std::optional<std::int64_t> overlapSince;
  EntityId overlapWith;
  std::vector<Met> met;
  std::vector<Cell> reachedLures;

  /// The cells visited in this sweep. It stays empty, and costs nothing, where a team shares a set.
  CellSet visited;
  /// The sweep has nothing left before this cell. With none, it is at its start.
  std::optional<Cell> sweptTo;
  /// How many random choices were made without a random source.
  std::uint32_t ownDraws = 0;

  /// Only saves time, so it is not saved.
  Route route;

  void forgetSighting();
  /// While `investigating`. Both take any cell; those beyond the widest ring count as searched.
  void markSearched(Cell cell) { searched |= ringBit(cell); }
  bool isSearched(Cell cell) const { return (~searched & ringBit(cell)) == 0; }

  void describe(Archive& archive);

 private:
  std::uint64_t ringBit(Cell cell) const {
    if (!lastSeen || chebyshev(cell, *lastSeen) > widestRing) return 0;
    const Cell place = cell - *lastSeen + Cell{widestRing, widestRing};
    return std::uint64_t{1} << (place.row * (2 * widestRing + 1) + place.column);
  }
};

}  // namespace gamekeeper
