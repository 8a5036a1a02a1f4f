#include "sim/grid/door.hpp"

namespace gamekeeper {

std::vector<Door> joinIntoDoors(std::span<const DoorCell> cells) {
  std::vector<Door> doors;
  std::vector<bool> taken(cells.size());
  const auto take = [&](Cell cell, Door& door) {
    const auto found = std::ranges::lower_bound(cells, std::pair(cell.row, cell.column), {}, [](const DoorCell& each) {
      return std::pair(each.cell.row, each.cell.column);
    });
    const auto index = static_cast<std::size_t>(found - cells.begin());
    if (found == cells.end() || found->cell != cell || taken[index]) return;
    taken[index] = true;
    door.cells.push_back(cell);
    door.startsOpen = door.startsOpen && found->open;
  };
  for (std::size_t first = 0; first < cells.size(); ++first) {
    if (taken[first]) continue;
    Door& door = doors.emplace_back(Door{.startsOpen = true});
    take(cells[first].cell, door);
    for (std::size_t next = 0; next < door.cells.size(); ++next) {
      for (const Cell step : kingSteps) take(door.cells[next] + step, door);
    }
  }
  return doors;
}

}  // namespace gamekeeper
