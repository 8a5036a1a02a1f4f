#include "sim/nav/nav_map.hpp"

namespace gamekeeper {

using namespace routing;

namespace {

/// Only floor and wall, with every door closed.
Grid closedUp(const Grid& grid, std::span<const Door> doors, Walkability rule) {
  Grid closed(grid.width(), grid.height());
  for (Cell cell; cell.row < grid.height(); ++cell.row) {
    for (cell.column = 0; cell.column < grid.width(); ++cell.column) {
      if (!grid.isOpen(cell, rule)) closed.set(cell, Terrain::wall);
    }
  }
  for (const Door& door : doors) {
    for (const Cell cell : door.cells) closed.set(cell, Terrain::wall);
  }
  return closed;
}

/// Enough to finish all but noisy maps.
std::int64_t contractionBudget(const Grid& grid) {
  constexpr std::int64_t perCell = 270;
  return std::clamp<std::int64_t>(perCell * static_cast<std::int64_t>(grid.size()), 70'000'000, 500'000'000);
}

}  // namespace

NavMap::NavMap(Grid grid, std::vector<Door> doors, Preparation preparation, Walkability rule)
    : NavMap(closedUp(grid, doors, rule), std::move(grid), std::move(doors), preparation) {}

NavMap::NavMap(const Grid& closed, Grid&& grid, std::vector<Door>&& doors, Preparation preparation)
    : grid_(std::move(grid)), doors_(std::move(doors)), doorways_(closed, doors_), subgoals_(closed, doors_) {
  if (preparation == Preparation::full) hierarchy_ = Hierarchy::build(subgoals_, doorways_, contractionBudget(grid_));
}

void NavMap::findPath(Cell from, Cell to, OpenDoors open, Path& path) const {
  if (subgoals_.stepsAreClear(from, to)) {
    path.waypoints.push_back(from);
    for (const Cell next : {bendBetween(from, to), to}) {
      if (next != path.waypoints.back()) path.waypoints.push_back(next);
    }
    path.cost = octile(from, to);
    path.work = chebyshev(from, to);
    return;
  }

  static thread_local Search kept;
  Search& search = kept;
  search.begin(from, to, subgoals_.size());
  const auto linkIn = [&](Cell end, Labels& labels) {
    const auto label = [&](Node node) {
      labels.improve(hierarchy_ ? hierarchy_->rankOf(node) : node, {octile(end, subgoals_.cellOf(node))});
    };
    if (const Node own = subgoals_.nodeAt(end); own != noNode) {
      label(own);
    } else {
      search.work += subgoals_.eachLink(end, label);
    }
  };
  linkIn(from, search.forward);
  linkIn(to, search.backward);
  if (hierarchy_) {
    hierarchy_->finish(search, open, path.waypoints);
  } else {
    searchSubgoals(search, open, path.waypoints);
  }
  path.cost = search.best;
  path.work = search.work;
}

/// Finds each subgoal's links as it gets there.
void NavMap::searchSubgoals(Search& search, OpenDoors open, std::vector<Cell>& waypoints) const {
  const auto cellOf = [&](Node node) { return subgoals_.cellOf(node); };
  const auto eachLink = [&](Node node, auto follow) {
    const Cell cell = cellOf(node);
    const int looks = subgoals_.eachLink(cell, [&](Node to) { follow(Link{octile(cell, cellOf(to)), to}); });
    search.work += looks;
    subgoals_.eachDoorStep(cell, [&](Cell to, Cell doorCell) {
      if (open[*doorways_.doorAt(doorCell)] != 0) follow(Link{octile(cell, to), subgoals_.nodeAt(to)});
    });
  };
  search.pressOn(0, [&](Node node) { return octile(cellOf(node), search.goal); }, eachLink);
  search.trace(waypoints, cellOf, [&](Node /*from*/, Node /*via*/, Node to) { waypoints.push_back(cellOf(to)); });
}

}  // namespace gamekeeper
