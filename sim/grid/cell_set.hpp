// A set of a grid's cells, at one bit each.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/grid/cell.hpp"

namespace gamekeeper {

class Archive;

/// Cells given to it must be on the grid. A run may also reach into a margin around it.
class CellSet {
 public:
  static constexpr int margin = 8;

  /// Makes it an empty set for a grid of this size, unless it is for one already.
  void fit(int width, int height);

  bool contains(Cell cell) const { return (words_[bitOf(cell) / 64] >> (bitOf(cell) % 64) & 1) != 0; }
  void insert(Cell cell) { words_[bitOf(cell) / 64] |= std::uint64_t{1} << (bitOf(cell) % 64); }
  void erase(CellBox box);
  void clear() { std::ranges::fill(words_, 0); }

  /// The 16 cells from `first` rightward, with `first` in the lowest bit.
  std::uint16_t run(Cell first) const {
    const std::size_t bit = bitOf(first);
    return static_cast<std::uint16_t>(words_[bit / 64] >> (bit % 64) | words_[bit / 64 + 1] << 1 << (63 - bit % 64));
  }
  void insertRun(Cell first, std::uint16_t cells) {
    const std::size_t bit = bitOf(first);
    words_[bit / 64] |= std::uint64_t{cells} << (bit % 64);
    words_[bit / 64 + 1] |= std::uint64_t{cells} >> 1 >> (63 - bit % 64);
  }

  void describe(Archive& archive);

 private:
  /// One row's right margin is the next row's left.
  std::size_t bitOf(Cell cell) const {
    const int bit = (cell.row + margin) * (width_ + margin) + cell.column + margin;
    return static_cast<std::size_t>(bit);
  }
  std::size_t wordsNeeded() const { return width_ == 0 ? 0 : bitOf({0, height_ + margin}) / 64 + 2; }

  int width_ = 0;
  int height_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace gamekeeper
