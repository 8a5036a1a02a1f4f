#include "sim/grid/flood.hpp"

#include <cstdlib>
#include <new>

namespace gamekeeper {

void StepCounts::Free::operator()(std::uint32_t* counts) const { std::free(counts); }

/// `calloc` leaves a large block's pages untouched until they are used, so a short search on a huge board stays cheap.
void StepCounts::renew(std::size_t cells) {
  void* counts = std::calloc(cells, sizeof(std::uint32_t));
  if (counts == nullptr) throw std::bad_alloc();
  counts_.reset(static_cast<std::uint32_t*>(counts));
  size_ = cells;
  zero_ = highest_ = 1;
}

std::vector<Cell> nearestFirst(const Board& board, std::span<const Cell> starts) {
  std::vector<Cell> cells;
  cells.reserve(board.size());
  std::vector<bool> met(board.size());
  const auto meet = [&](Cell cell) {
    if (met[board.indexOf(cell)]) return;
    met[board.indexOf(cell)] = true;
    cells.push_back(cell);
  };
  for (const Cell start : starts) meet(start);
  for (std::size_t next = 0; next < cells.size(); ++next) {
    const Cell cell = cells[next];
    for (const Direction direction : allDirections) {
      if (board.exits(cell).has(direction)) meet(neighbour(cell, direction));
    }
  }
  return cells;
}

}  // namespace gamekeeper
