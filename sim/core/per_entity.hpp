// A system's own data about some of the world's entities.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "sim/core/archive.hpp"
#include "sim/core/ids.hpp"

namespace gamekeeper {

/// Rows in the order that they were added, each found from its entity in constant time. `Row` has a member
/// `EntityId entity`. References to rows last until the next add or remove.
template <class Row>
class PerEntity {
 public:
  Row& add(Row row) {
    rows_.push_back(std::move(row));
    indexFrom(rows_.size() - 1);
    return rows_.back();
  }

  void remove(EntityId entity) {
    const std::size_t index = indexOf(entity);
    if (index == rows_.size()) return;
    rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(index));
    indexFrom(index);
  }

  void removeIf(auto unwanted) {
    if (std::erase_if(rows_, unwanted) > 0) indexFrom(0);
  }

  void clear() { rows_.clear(); }
  /// Makes room for that many rows, of entities in the world's first `slots` slots.
  void reserve(std::size_t rows, std::size_t slots) {
    rows_.reserve(rows);
    rowOfSlot_.reserve(slots);
  }

  /// The row's place in the order, or `size()` if the entity has none.
  std::size_t indexOf(EntityId entity) const {
    if (entity.slot >= rowOfSlot_.size()) return rows_.size();
    const std::size_t index = rowOfSlot_[entity.slot];
    return index < rows_.size() && rows_[index].entity == entity ? index : rows_.size();
  }

  const Row* find(EntityId entity) const {
    const std::size_t index = indexOf(entity);
    return index < rows_.size() ? &rows_[index] : nullptr;
  }
  Row* find(EntityId entity) { return const_cast<Row*>(std::as_const(*this).find(entity)); }

  const Row& operator[](std::size_t index) const { return rows_[index]; }
  Row& operator[](std::size_t index) { return rows_[index]; }
  std::size_t size() const { return rows_.size(); }
  bool empty() const { return rows_.empty(); }
  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }
  auto begin() { return rows_.begin(); }
  auto end() { return rows_.end(); }

  void describe(Archive& archive) {
    archive(rows_);
    if (!archive.restoring()) return;
    constexpr std::uint32_t slotsInAnyWorld = 1U << 22;
    archive.require(std::ranges::all_of(rows_, [](const Row& row) { return row.entity.slot < slotsInAnyWorld; }));
    if (!archive.damaged()) indexFrom(0);
  }

 private:
  void indexFrom(std::size_t first) {
    for (std::size_t index = first; index < rows_.size(); ++index) {
      const std::uint32_t slot = rows_[index].entity.slot;
      if (slot >= rowOfSlot_.size()) rowOfSlot_.resize(std::size_t{slot} + 1);
      rowOfSlot_[slot] = static_cast<std::uint32_t>(index);
    }
  }

  std::vector<Row> rows_;
  std::vector<std::uint32_t> rowOfSlot_;
};

}  // namespace gamekeeper
