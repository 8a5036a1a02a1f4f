// The plainest way to find 8-way distances, to check the fast ones against.
#pragma once

#include <numbers>
#include <queue>
#include <vector>

#include "sim/nav/ground.hpp"

namespace gamekeeper::testing {

inline constexpr double noWay = 1e18;

inline bool isLegalStep(const Ground& ground, Cell from, Cell to) {
  return chebyshev(from, to) == 1 && ground.isOpen(to) && ground.isOpen({from.column, to.row}) &&
         ground.isOpen({to.column, from.row});
}

inline double stepLength(Cell from, Cell to) { return manhattan(from, to) == 2 ? std::numbers::sqrt2 : 1; }

/// Dijkstra's search: the distance to each cell, by its index.
inline std::vector<double> distancesFrom(const Ground& ground, Cell start) {
  const Grid& grid = ground.map().grid();
  std::vector<double> distances(grid.size(), noWay);
  std::priority_queue<std::pair<double, std::size_t>> waiting;
  if (ground.isOpen(start)) waiting.emplace(0, grid.indexOf(start));
  while (!waiting.empty()) {
    const auto [negated, index] = waiting.top();
    waiting.pop();
    if (distances[index] != noWay) continue;
    distances[index] = -negated;
    const Cell from = grid.cellOf(index);
    for (const Cell step : kingSteps) {
      if (!isLegalStep(ground, from, from + step) || distances[grid.indexOf(from + step)] != noWay) continue;
      waiting.emplace(negated - stepLength(from, from + step), grid.indexOf(from + step));
    }
  }
  return distances;
}

/// The length of a path's steps, or `noWay` if any of them is illegal.
inline double walkedLength(const Ground& ground, const Path& path) {
  std::vector<Cell> cells;
  path.listCells(cells);
  double walked = 0;
  for (std::size_t index = 1; index < cells.size(); ++index) {
    if (!isLegalStep(ground, cells[index - 1], cells[index])) return noWay;
    walked += stepLength(cells[index - 1], cells[index]);
  }
  return walked;
}

}  // namespace gamekeeper::testing
