#include "sim/nav/path.hpp"

namespace gamekeeper {

std::vector<Cell> Path::turns() const {
  std::vector<Cell> cells;
  listCells(cells);
  std::vector<Cell> kept;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const bool isEnd = index == 0 || index + 1 == cells.size();
    if (isEnd || cells[index] - cells[index - 1] != cells[index + 1] - cells[index]) kept.push_back(cells[index]);
  }
  return kept;
}

void Path::listCells(std::vector<Cell>& cells) const {
  std::size_t count = waypoints.empty() ? 0 : 1;
  for (std::size_t leg = 1; leg < waypoints.size(); ++leg) {
    count += static_cast<std::size_t>(chebyshev(waypoints[leg - 1], waypoints[leg]));
  }
  cells.resize(count);
  if (count == 0) return;
  auto next = cells.begin();
  Cell at = *next++ = waypoints.front();
  const auto runTo = [&](Cell end) {
    const Cell step = stepToward(at, end);
    for (int left = chebyshev(at, end); left > 0; --left) *next++ = at = at + step;
  };
  for (const Cell waypoint : waypoints) {
    runTo(bendBetween(at, waypoint));
    runTo(waypoint);
  }
}

}  // namespace gamekeeper
