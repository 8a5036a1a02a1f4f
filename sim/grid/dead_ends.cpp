#include "sim/grid/dead_ends.hpp"

#include <ranges>
#include <span>

namespace gamekeeper {
namespace {

/// Also the depth of a cell in a dead end until it is measured.
constexpr std::uint8_t deepest = 255;

/// The cells that a depth-first search met from `first` up to, but not including, `end`.
struct Stretch {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  /// The rank of the cell that they were met through.
  std::uint32_t through = 0;
};

std::uint32_t indexBeside(const Board& board, std::uint32_t index, Direction direction) {
  return index + static_cast<std::uint32_t>(offsetOf(direction).row * board.width() + offsetOf(direction).column);
}

/// Hopcroft and Tarjan's search for the cells whose removal cuts a region in two.
class CutSearch {
 public:
  explicit CutSearch(const Board& board) : board_(board), rank_(board.size(), unmet) {
    // Pages that are never used cost nothing, while growing would hold two copies.
    met_.reserve(board.size());
    visits_.reserve(board.size());
  }

  /// Searches the region of `root`, unless that has been done, and makes the cells of its dead ends `deepest`.
  void markDeadEnds(Cell root, std::span<std::uint8_t> depths) {
    if (!board_.isOpen(root) || rank_[board_.indexOf(root)] != unmet) return;
    search(root);
    const auto mark = [&](std::uint32_t first, std::uint32_t end) {
      for (std::uint32_t rank = first; rank < end; ++rank) depths[met_[rank]] = deepest;
    };
    // What is cut off and holds over half the region is the main part, and the root's side is the dead end.
    const auto size = static_cast<std::uint32_t>(met_.size());
    Stretch main{0, size};
    std::uint32_t markedFrom = size;
    // Backward, a stretch comes before those within it.
    for (const Stretch cut : std::views::reverse(cutOff_)) {
      if (cut.end - cut.first > size / 2) {
        main = cut;
      } else if (cut.first < markedFrom) {
        mark(cut.first, cut.end);
        markedFrom = cut.first;
      }
    }
    mark(0, main.first);
    mark(main.end, size);
    depths[met_[main.through]] = 0;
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
    cutOff_.clear();
    meet(static_cast<std::uint32_t>(board_.indexOf(root)));
    while (!visits_.empty()) {
      Visit& visit = visits_.back();
      if (visit.tried == allDirections.size()) {
        leave();
        continue;
      }
      const Direction direction = allDirections[visit.tried++];
      if (!board_.exitsAt(met_[visit.rank]).has(direction)) continue;
      const std::uint32_t next = indexBeside(board_, met_[visit.rank], direction);
      visit.lowest = std::min(visit.lowest, rank_[next]);
      if (rank_[next] == unmet) meet(next);
    }
  }

  void meet(std::uint32_t index) {
    const auto rank = static_cast<std::uint32_t>(met_.size());
    rank_[index] = rank;
    met_.push_back(index);
    visits_.push_back({rank, rank});
  }

  void leave() {
    const Visit done = visits_.back();
    visits_.pop_back();
    if (visits_.empty()) return;
    Visit& parent = visits_.back();
    parent.lowest = std::min(parent.lowest, done.lowest);
    if (done.lowest >= parent.rank)
      cutOff_.push_back({done.rank, static_cast<std::uint32_t>(met_.size()), parent.rank});
  }

  const Board& board_;
  /// For each cell, its place in `met_` when its region was searched.
  std::vector<std::uint32_t> rank_;
  /// The cells, by their indexes.
  std::vector<std::uint32_t> met_;
  std::vector<Visit> visits_;
  std::vector<Stretch> cutOff_;
};

void markDeadEnds(const Board& board, std::span<std::uint8_t> depths) {
  CutSearch search(board);
  for (Cell cell; cell.row < board.height(); ++cell.row) {
    for (cell.column = 0; cell.column < board.width(); ++cell.column) search.markDeadEnds(cell, depths);
  }
}

}  // namespace

DeadEnds::DeadEnds(const Board& board) : width_(board.width()), depths_(board.size()) {
  markDeadEnds(board, depths_);
  // A breadth-first search that starts just inside the dead ends, and so never visits the rest.
  std::vector<std::uint32_t> inside;
  const auto eachBeside = [&](std::uint32_t index, auto visit) {
    for (const Direction direction : allDirections) {
      if (board.exitsAt(index).has(direction)) visit(indexBeside(board, index, direction));
    }
  };
  const auto reach = [&](std::uint32_t index, int depth) {
    if (depth >= depths_[index]) return;
    depths_[index] = static_cast<std::uint8_t>(depth);
    inside.push_back(index);
  };
  for (std::uint32_t index = 0; index < depths_.size(); ++index) {
    if (depths_[index] != deepest) continue;
    eachBeside(index, [&](std::uint32_t other) {
      if (depths_[other] == 0) reach(index, 1);
    });
  }
  for (std::size_t next = 0; next < inside.size(); ++next) {
    const int depth = depths_[inside[next]] + 1;
    eachBeside(inside[next], [&](std::uint32_t other) { reach(other, depth); });
  }
}

}  // namespace gamekeeper
