// All the nearby cells that can be seen from one, found at once.
#pragma once

#include <array>
#include <cstdint>

#include "sim/grid/cell_set.hpp"
#include "sim/grid/sight.hpp"

namespace gamekeeper {

/// Some of the cells within `reach` of a centre, by their offsets from it.
class Glimpse {
 public:
  static constexpr int reach = 7;
  static constexpr int side = 2 * reach + 1;

  /// Those for which `holds(offset)` does.
  static Glimpse where(auto holds) {
    Glimpse glimpse;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        if (!holds(Cell{column - reach, row - reach})) continue;
        glimpse.rows_[static_cast<std::size_t>(row)] |= static_cast<std::uint16_t>(1U << column);
      }
    }
    return glimpse;
  }

  /// Those that `lineOfSight` reaches from `centre`, a cell on the grid, leaving out the walls themselves.
  static Glimpse from(const CellSet& walls, Cell centre);

  bool contains(Cell offset) const {
    const int row = offset.row + reach;
    return chebyshev(offset, {}) <= reach && (rows_[static_cast<std::size_t>(row)] >> (offset.column + reach) & 1) != 0;
  }
  void addTo(CellSet& set, Cell centre) const;

  friend Glimpse operator&(Glimpse a, const Glimpse& b) {
    for (std::size_t row = 0; row < a.rows_.size(); ++row) a.rows_[row] &= b.rows_[row];
    return a;
  }

 private:
  /// The leftmost cell is the lowest bit. A spare row rounds it up to whole vector registers.
  std::array<std::uint16_t, side + 1> rows_{};
};

/// The cells that block sight, as `Glimpse::from` takes them.
CellSet wallsOf(const Grid& grid);

/// The offsets that a view of some angle covers, for each way that it can face and any range.
class GlimpseCones {
 public:
  explicit GlimpseCones(double degrees);
  Glimpse facing(Direction direction, double range) const;

 private:
  std::array<Glimpse, allDirections.size()> wedges_;
};

}  // namespace gamekeeper
