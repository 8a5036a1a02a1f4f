#include "sim/nav/doorways.hpp"

namespace gamekeeper {
namespace {

std::pair<int, int> rowByRow(Cell cell) { return {cell.row, cell.column}; }

}  // namespace

Doorways::Doorways(const Grid& closed, std::span<const Door> doors) : doorCount_(doors.size()), zones_(closed) {
  for (DoorId door = 0; door < doors.size(); ++door) {
    for (const Cell cell : doors[door].cells) sills_.push_back({cell, door});
  }
  std::ranges::sort(sills_, {}, [](const Sill& sill) { return rowByRow(sill.cell); });

  for (const Sill& sill : sills_) {
    for (const Direction direction : allDirections) zonesAtDoors_.push_back(zones_.of(neighbour(sill.cell, direction)));
  }
  std::erase(zonesAtDoors_, Regions::none);
  std::ranges::sort(zonesAtDoors_);
  zonesAtDoors_.erase(std::ranges::unique(zonesAtDoors_).begin(), zonesAtDoors_.end());

  for (Place from = 0; from < sills_.size(); ++from) {
    for (const Direction direction : allDirections) {
      const auto to = placeOf(neighbour(sills_[from].cell, direction));
      if (to && *to > from) links_.push_back({from, *to, sills_[from].door});
    }
  }
}

std::optional<Doorways::Place> Doorways::sillAt(Cell cell) const {
  const auto found =
      std::ranges::lower_bound(sills_, rowByRow(cell), {}, [](const Sill& sill) { return rowByRow(sill.cell); });
  if (found == sills_.end() || found->cell != cell) return std::nullopt;
  return static_cast<Place>(found - sills_.begin());
}

std::optional<DoorId> Doorways::doorAt(Cell cell) const {
  const auto sill = sillAt(cell);
  return sill ? std::optional(sills_[*sill].door) : std::nullopt;
}

std::optional<Doorways::Place> Doorways::placeOf(Cell cell) const {
  const Regions::Id zone = zones_.of(cell);
  if (zone == Regions::none) return sillAt(cell);
  const auto found = std::ranges::lower_bound(zonesAtDoors_, zone);
  if (found == zonesAtDoors_.end() || *found != zone) return std::nullopt;
  return static_cast<Place>(sills_.size()) + static_cast<Place>(found - zonesAtDoors_.begin());
}

void Doorways::group(OpenDoors open, std::vector<Place>& groups) const {
  groups.resize(sills_.size() + zonesAtDoors_.size());
  for (Place place = 0; place < groups.size(); ++place) groups[place] = place;
  const auto rootOf = [&](Place place) {
    while (groups[place] != place) place = groups[place] = groups[groups[place]];
    return place;
  };
  for (const Link& link : links_) {
    if (open[link.door] == 0) continue;
    const Place from = rootOf(link.from);
    const Place to = rootOf(link.to);
    groups[std::max(from, to)] = std::min(from, to);
  }
  // Each place points to an earlier one, which by now points to their root.
  for (Place& group : groups) group = groups[group];
}

}  // namespace gamekeeper
