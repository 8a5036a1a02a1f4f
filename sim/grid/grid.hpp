// A board of floor, wall and water, and the rule for what can be walked on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "sim/grid/cell.hpp"

namespace gamekeeper {

/// The most columns, and the most rows.
inline constexpr int longestGridSide = 4096;

/// Only walls block sight.
enum class Terrain : std::uint8_t { floor, wall, water };
constexpr auto namesOf(Terrain /*tag*/) { return words("floor", "wall", "water"); }

/// The types of cell that somebody can walk on: by default, floor.
class Walkability {
 public:
  static constexpr Walkability allExcept(std::initializer_list<Terrain> barred) {
    Walkability rule;
    rule.allowed_ = ~0U;
    for (const Terrain terrain : barred) rule.allowed_ &= ~bitOf(terrain);
    return rule;
  }

  constexpr bool allows(Terrain terrain) const { return (allowed_ & bitOf(terrain)) != 0; }

 private:
  static constexpr unsigned bitOf(Terrain terrain) { return 1U << std::to_underlying(terrain); }

  unsigned allowed_ = 1U << std::to_underlying(Terrain::floor);
};

class Grid {
 public:
  Grid() = default;
  /// Each side is at most `longestGridSide`.
  Grid(int width, int height, Terrain fill = Terrain::floor)
      : width_(width),
        height_(height),
        cells_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), fill) {}

  friend bool operator==(const Grid&, const Grid&) = default;

  int width() const { return width_; }
  int height() const { return height_; }
  /// The number of cells.
  std::size_t size() const { return cells_.size(); }
  bool contains(Cell cell) const {
    return cell.column >= 0 && cell.column < width_ && cell.row >= 0 && cell.row < height_;
  }

  /// Counts row by row from 0. For a cell on the grid.
  std::size_t indexOf(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(cell.column);
  }
  Cell cellOf(std::size_t index) const { return {static_cast<int>(index) % width_, static_cast<int>(index) / width_}; }

  /// Everything off the grid is wall.
  Terrain at(Cell cell) const { return contains(cell) ? cells_[indexOf(cell)] : Terrain::wall; }
  /// For a cell on the grid.
  void set(Cell cell, Terrain terrain) { cells_[indexOf(cell)] = terrain; }
  /// Nothing off the grid is open, whatever the rule.
  bool isOpen(Cell cell, Walkability rule = {}) const { return contains(cell) && rule.allows(cells_[indexOf(cell)]); }
  std::size_t count(Terrain terrain) const { return static_cast<std::size_t>(std::ranges::count(cells_, terrain)); }

 private:
  int width_ = 0;
  int height_ = 0;
  std::vector<Terrain> cells_;
};

}  // namespace gamekeeper
