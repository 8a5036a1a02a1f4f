#include "sim/grid/dead_ends.hpp"

#include "sim/grid/flood.hpp"

namespace gamekeeper {
namespace {

/// The cells that a depth-first search met from `first` up to, but not including, `end`.
struct Stretch {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

/// Hopcroft and Tarjan's search for the cells whose removal cuts a region in two.
class CutSearch {
 public:
  explicit CutSearch(const Board& board) : board_(board), rank_(board.size(), unmet) {}

  /// Searches the region of `root`, unless that has been done, and adds its cells that are in no dead end.
  void addThoroughfares(Cell root, std::vector<Cell>& thoroughfares) {
    if (!board_.isOpen(root) || rank_[board_.indexOf(root)] != unmet) return;
    search(root);
    // What is cut off and holds over half the region is the main part, and the root's side is the dead end.
    const auto half = static_cast<std::uint32_t>(met_.size() / 2);
    Stretch main{0, static_cast<std::uint32_t>(met_.size())};
    std::vector<std::uint32_t> skipTo(met_.size());
    for (const Stretch cut : cutOff_) {
      if (cut.end - cut.first <= half) skipTo[cut.first] = cut.end;
      if (cut.end - cut.first > half && cut.first > main.first) main = cut;
    }
    if (main.first > 0) thoroughfares.push_back(met_[parentRank_[main.first]]);
    for (std::uint32_t rank = main.first; rank < main.end; rank = std::max(rank + 1, skipTo[rank])) {
      if (skipTo[rank] == 0) thoroughfares.push_back(met_[rank]);
    }
  }

 private:
  static constexpr std::uint32_t unmet = ~std::uint32_t{0};

  struct Visit {
    std::uint32_t rank = 0;
    /// The lowest rank that this cell, or one found through it, is next to.
    std::uint32_t lowest = 0;
    std::uint8_t tried = 0;
  };

  void search(Cell root) {
    met_.clear();
    parentRank_.clear();
    cutOff_.clear();
    meet(root, 0);
    while (!visits_.empty()) {
      Visit& visit = visits_.back();
      if (visit.tried == allDirections.size()) {
        leave();
        continue;
      }
      const Direction direction = allDirections[visit.tried++];
      if (!board_.exits(met_[visit.rank]).has(direction)) continue;
      const Cell next = neighbour(met_[visit.rank], direction);
      visit.lowest = std::min(visit.lowest, rank_[board_.indexOf(next)]);
      if (rank_[board_.indexOf(next)] == unmet) meet(next, visit.rank);
    }
  }

  void meet(Cell cell, std::uint32_t parent) {
    const auto rank = static_cast<std::uint32_t>(met_.size());
    rank_[board_.indexOf(cell)] = rank;
    met_.push_back(cell);
    parentRank_.push_back(parent);
    visits_.push_back({rank, rank});
  }

  void leave() {
    const Visit done = visits_.back();
    visits_.pop_back();
    if (visits_.empty()) return;
    Visit& parent = visits_.back();
    parent.lowest = std::min(parent.lowest, done.lowest);
    if (done.lowest >= parent.rank) cutOff_.push_back({done.rank, static_cast<std::uint32_t>(met_.size())});
  }

  const Board& board_;
  /// For each cell, its place in `met_` when its region was searched.
  std::vector<std::uint32_t> rank_;
  std::vector<Cell> met_;
  std::vector<std::uint32_t> parentRank_;
  std::vector<Visit> visits_;
  std::vector<Stretch> cutOff_;
};

std::vector<Cell> thoroughfaresOf(const Board& board) {
  std::vector<Cell> thoroughfares;
  CutSearch search(board);
  for (Cell cell; cell.row < board.height(); ++cell.row) {
    for (cell.column = 0; cell.column < board.width(); ++cell.column) search.addThoroughfares(cell, thoroughfares);
  }
  return thoroughfares;
}

}  // namespace

DeadEnds::DeadEnds(const Board& board) : width_(board.width()), depths_(board.size()) {
  Flood flood;
  for (const Flood::Reached& place : flood.from(board, thoroughfaresOf(board)).fill()) {
    depths_[board.indexOf(place.cell)] = static_cast<std::uint8_t>(std::min(place.steps, 255));
  }
}

}  // namespace gamekeeper
