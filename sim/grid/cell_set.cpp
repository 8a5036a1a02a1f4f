#include "sim/grid/cell_set.hpp"

#include "sim/core/archive.hpp"
#include "sim/grid/grid.hpp"

namespace gamekeeper {

void CellSet::fit(int width, int height) {
  if (width == width_ && height == height_) return;
  width_ = width;
  height_ = height;
  words_.assign(wordsNeeded(), 0);
}

void CellSet::erase(CellBox box) {
  for (int row = box.first.row; row <= box.last.row; ++row) {
    const std::size_t end = bitOf({box.last.column + 1, row});
    for (std::size_t bit = bitOf({box.first.column, row}); bit < end;) {
      const std::size_t count = std::min(end - bit, 64 - bit % 64);
      words_[bit / 64] &= ~(~std::uint64_t{0} >> (64 - count) << (bit % 64));
      bit += count;
    }
  }
}

void CellSet::describe(Archive& archive) {
  archive(width_, height_, words_);
  archive.require(std::min(width_, height_) >= 0 && std::max(width_, height_) <= longestGridSide &&
                  words_.size() == wordsNeeded());
}

}  // namespace gamekeeper
