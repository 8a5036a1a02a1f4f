#include "sim/grid/regions.hpp"

#include <algorithm>

namespace gamekeeper {
namespace {

/// Runs of open cells along a row, numbered from 1, and which are joined to which.
class Runs {
 public:
  Regions::Id add() { return earlier_.emplace_back(static_cast<Regions::Id>(earlier_.size())); }

  void join(Regions::Id a, Regions::Id b) {
    a = firstJoinedTo(a);
    b = firstJoinedTo(b);
    earlier_[std::max(a, b)] = std::min(a, b);
  }

  /// Each run's region.
  std::vector<Regions::Id> regions() && {
    Regions::Id count = 0;
    for (Regions::Id run = 1; run < earlier_.size(); ++run) {
      earlier_[run] = earlier_[run] == run ? ++count : earlier_[earlier_[run]];
    }
    return std::move(earlier_);
  }

 private:
  Regions::Id firstJoinedTo(Regions::Id run) {
    while (earlier_[run] != run) run = earlier_[run] = earlier_[earlier_[run]];
    return run;
  }

  /// An earlier run that each is joined to, or itself.
  std::vector<Regions::Id> earlier_{Regions::none};
};

}  // namespace

/// Two passes in the order of memory, which on a large grid is many times as fast as flooding it.
Regions::Regions(const Grid& grid, Walkability rule) : width_(grid.width()), height_(grid.height()), ids_(grid.size()) {
  Runs runs;
  for (Cell cell; cell.row < height_; ++cell.row) {
    Id run = none;
    Id joined = none;
    for (cell.column = 0; cell.column < width_; ++cell.column) {
      if (!grid.isOpen(cell, rule)) {
        run = joined = none;
        continue;
      }
      if (run == none) run = runs.add();
      ids_[grid.indexOf(cell)] = run;
      const Id above = of(neighbour(cell, Direction::up));
      if (above != none && std::exchange(joined, above) != above) runs.join(run, above);
    }
  }
  const std::vector<Id> regionOfRun = std::move(runs).regions();
  std::vector<std::uint32_t> sizes(std::size_t{std::ranges::max(regionOfRun)} + 1);
  for (Id& id : ids_) {
    id = regionOfRun[id];
    ++sizes[id];
  }
  sizes[none] = 0;
  largest_ = static_cast<Id>(std::ranges::max_element(sizes) - sizes.begin());
}

std::size_t Regions::sizeOf(Id region) const { return static_cast<std::size_t>(std::ranges::count(ids_, region)); }

Cell Regions::firstOf(Id region) const {
  const auto index = static_cast<int>(std::ranges::find(ids_, region) - ids_.begin());
  return {index % width_, index / width_};
}

std::vector<Cell> Regions::cellsOf(Id region) const {
  std::vector<Cell> cells;
  cells.reserve(sizeOf(region));
  for (int row = 0; row < height_; ++row) {
    for (int column = 0; column < width_; ++column) {
      if (of({column, row}) == region) cells.push_back({column, row});
    }
  }
  return cells;
}

}  // namespace gamekeeper
