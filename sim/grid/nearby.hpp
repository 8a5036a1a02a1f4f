// Finds the things near a cell without looking at them all.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/grid/cell.hpp"

namespace gamekeeper {

/// `Item` has a member `Cell cell`. Filling it takes time in proportion to the items, whatever the map's size, since
/// its buckets repeat across the map like tiles.
template <class Item>
class Nearby {
 public:
  /// Empties it, to take about that many items.
  void reset(std::size_t expected) {
    side_ = expected <= fewItems ? 1 : 1 << (std::bit_width(expected) + 1) / 2;
    items_.clear();
    items_.reserve(expected);
    older_.clear();
    older_.reserve(expected);
    newest_.assign(static_cast<std::size_t>(side_) * static_cast<std::size_t>(side_), none);
  }

  void add(const Item& item) {
    std::uint32_t& newest = newest_[bucketAt(item.cell.column >> bucketShift, item.cell.row >> bucketShift)];
    older_.push_back(std::exchange(newest, static_cast<std::uint32_t>(items_.size())));
    items_.push_back(item);
  }

  /// In the order that they were added.
  std::span<const Item> all() const { return items_; }

  /// Whether `test(item)` holds for any item within `radius` king's moves. The order depends only on what was added.
  bool any(Cell centre, int radius, auto test) const {
    const int left = (centre.column - radius) >> bucketShift;
    const int top = (centre.row - radius) >> bucketShift;
    const int right = std::min((centre.column + radius) >> bucketShift, left + side_ - 1);
    const int bottom = std::min((centre.row + radius) >> bucketShift, top + side_ - 1);
    for (int row = top; row <= bottom; ++row) {
      for (int column = left; column <= right; ++column) {
        for (std::uint32_t index = newest_[bucketAt(column, row)]; index != none; index = older_[index]) {
          if (chebyshev(items_[index].cell, centre) <= radius && test(items_[index])) return true;
        }
      }
    }
    return false;
  }

  void each(Cell centre, int radius, auto visit) const {
    any(centre, radius, [&](const Item& item) {
      visit(item);
      return false;
    });
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  /// A bucket is 8 cells square.
  static constexpr int bucketShift = 3;
  /// So few are quicker to scan than to sort.
  static constexpr std::size_t fewItems = 8;

  std::size_t bucketAt(int column, int row) const {
    const int bucket = (row & (side_ - 1)) * side_ + (column & (side_ - 1));
    return static_cast<std::size_t>(bucket);
  }

  /// Buckets along each axis: a power of two.
  int side_ = 1;
  std::vector<Item> items_;
  /// Each bucket's newest item, and for each item the one before it in its bucket.
  std::vector<std::uint32_t> newest_{none};
  std::vector<std::uint32_t> older_;
};

}  // namespace gamekeeper
