#include "sim/content/tiled/roles.hpp"

#include <algorithm>
#include <utility>

#include "sim/content/tiled/naming.hpp"
#include "sim/grid/regions.hpp"

namespace gamekeeper::tiled {
namespace {

/// A larger area gives an even sample.
constexpr std::size_t mostSpawnCells = 256;
/// A region with fewer cells is a gap between walls, unless the map has none larger.
constexpr std::size_t smallestRoomCells = 16;

Cell cellNear(const Grid& grid, Vec2 place) {
  return cellAt({std::clamp<double>(place.x, -1, grid.width()), std::clamp<double>(place.y, -1, grid.height())});
}

/// A line becomes a strip one cell wide between its ends.
Shape thickened(const Shape& shape) {
  if (shape.form != Shape::Form::line) return shape;
  const Vec2 from = shape.points.front();
  const Vec2 to = shape.points.back();
  const Vec2 side = leftOf(normalised(to - from)) / 2;
  return {Shape::Form::polygon, {from + side, to + side, to - side, from - side}};
}

/// Those that it covers, or else the one under its middle.
std::vector<Cell> cellsUnder(const Shape& shape, const Grid& grid) {
  std::vector<Cell> cells;
  for (const auto& [row, first, last] : thickened(shape).runsOn(grid)) {
    for (int column = first; column <= last; ++column) cells.push_back({column, row});
  }
  if (const Cell middle = cellNear(grid, shape.centre()); cells.empty() && grid.contains(middle)) cells = {middle};
  return cells;
}

/// Whether the cells have floor on two opposite sides, as a doorway has and the picture of a door on a house has not.
bool leadsThrough(const std::vector<Cell>& cells, const Grid& grid) {
  const auto opensTo = [&](Direction side) {
    return std::ranges::any_of(cells, [&](Cell cell) { return grid.isOpen(neighbour(cell, side)); });
  };
  return (opensTo(Direction::up) && opensTo(Direction::down)) ||
         (opensTo(Direction::left) && opensTo(Direction::right));
}

Result<> hangDoors(MapFile& map) {
  std::vector<bool> taken(map.grid.size());
  std::size_t total = 0;
  for (MapObject& object : map.objects) {
    if (object.role != Role::door) continue;
    std::vector<Cell> cells = cellsUnder(object.shape, map.grid);
    const bool cutsWalls = leadsThrough(cells, map.grid);
    std::erase_if(cells,
                  [&](Cell cell) { return taken[map.grid.indexOf(cell)] || (!cutsWalls && !map.grid.isOpen(cell)); });
    if (cells.empty()) {
      object.role = Role::zone;
      map.notes.push_back(
          fmt::format("The door, {}, has no floor of its own to open on to, so it is a zone.", object.label()));
      continue;
    }
    total += cells.size();
    if (total > mostDoorCells) {
      return failure("bad_file", "{}: doors may cover at most {} cells in all", object.label(), mostDoorCells);
    }
    for (const Cell cell : cells) {
      taken[map.grid.indexOf(cell)] = true;
      map.grid.set(cell, Terrain::floor);
    }
    map.doors.push_back({cells, object.props.isTrue("open")});
    object.cells = std::move(cells);
  }
  return {};
}

/// Finds the part of the floor where the game is played, and places on it.
class Floor {
 public:
  Floor(const Grid& grid, const Painted& painted) : grid_(grid), regions_(grid) {
    for (std::size_t index = 0; index < grid.size(); ++index) {
      const Regions::Id region = regions_.of(grid.cellOf(index));
      if (region >= tallies_.size()) tallies_.resize(region + 1);
      if (region == Regions::none) continue;
      ++tallies_[region].cells;
      if (painted[index]) ++tallies_[region].painted;
    }
  }

  /// The region with the most spawns, or else the most painted floor, since the void round a dungeon is floor too.
  void choose(const std::vector<MapObject*>& spawns) {
    for (const MapObject* spawn : spawns) {
      const Regions::Id region = spawn->cells.empty() ? Regions::none : regions_.of(spawn->cells.front());
      if (tallies_[region].cells >= smallestRoomCells) ++tallies_[region].spawns;
    }
    played_ = static_cast<Regions::Id>(std::ranges::max_element(tallies_) - tallies_.begin());
  }

  bool isPlayed(Cell cell) const { return regions_.of(cell) == played_; }
  bool playsOnLargest() const { return played_ == regions_.largest(); }
  bool isEmpty() const { return regions_.largest() == Regions::none; }

  /// The nearest cell that is played on, or if `anywhere`, that is floor.
  Cell nearest(Vec2 place, bool anywhere) const {
    const Cell middle = cellNear(grid_, place);
    std::pair<double, Cell> best{HUGE_VAL, {}};
    const auto weigh = [&](Cell cell) {
      const double distance = length(centreOf(cell) - centreOf(middle)) + length(centreOf(cell) - place) / 1024;
      if (distance < best.first && (anywhere ? grid_.isOpen(cell) : isPlayed(cell))) best = {distance, cell};
    };
    for (int ring = 0; ring <= best.first && ring <= grid_.width() + grid_.height(); ++ring) {
      for (int along = -ring; along <= ring; ++along) {
        for (const Cell step : {Cell{along, -ring}, {along, ring}, {-ring, along}, {ring, along}}) weigh(middle + step);
      }
    }
    return best.second;
  }

 private:
  struct Tally {
    std::size_t spawns = 0;
    std::size_t painted = 0;
    std::size_t cells = 0;

    friend auto operator<=>(const Tally&, const Tally&) = default;
  };

  const Grid& grid_;
  Regions regions_;
  std::vector<Tally> tallies_;
  Regions::Id played_ = Regions::none;
};

/// A point that was snapped to the grid lies on the corner of four cells, and any of them will do.
std::vector<Cell> floorUnder(const Shape& shape, const Grid& grid) {
  std::vector<Cell> cells = cellsUnder(shape, grid);
  std::erase_if(cells, [&](Cell cell) { return !grid.isOpen(cell); });
  for (const Vec2 nudge : {Vec2{0, 0.01}, {0.01, 0}, {0.01, 0.01}}) {
    const Cell beside = cellNear(grid, shape.centre() - nudge);
    if (cells.empty() && grid.isOpen(beside)) cells = {beside};
  }
  std::vector<Cell> sample(std::min(cells.size(), mostSpawnCells));
  for (std::size_t index = 0; index < sample.size(); ++index)
    sample[index] = cells[index * cells.size() / sample.size()];
  return sample;
}

std::vector<MapObject*> spawnsOf(MapFile& map) {
  std::vector<MapObject*> spawns;
  const auto isPlayers = [](const MapObject& object) { return object.role == Role::spawn && !object.rival; };
  const bool hasOwn = std::ranges::any_of(map.objects, isPlayers);
  for (MapObject& object : map.objects) {
    if (object.role != Role::spawn && (hasOwn || object.role != Role::zone || !marksStart(object))) continue;
    object.cells = floorUnder(object.shape, map.grid);
    if (object.role == Role::zone && object.cells.empty()) continue;
    if (object.role == Role::zone)
      map.notes.push_back(fmt::format("There is no spawn, so players start on {}.", object.label()));
    spawns.push_back(&object);
  }
  return spawns;
}

Result<> settleSpawn(MapObject& spawn, const Floor& floor, const MapOptions& options, MapFile& map) {
  const bool onFloor = !spawn.cells.empty();
  if (onFloor && spawn.props.isTrue("fixed")) return {};
  std::erase_if(spawn.cells, [&](Cell cell) { return !floor.isPlayed(cell); });
  if (!spawn.cells.empty()) return {};
  const Cell at = cellNear(map.grid, spawn.shape.centre());
  const Cell moved = floor.nearest(spawn.shape.centre(), false);
  spawn.cells = {moved};
  const std::string_view offFloor = map.grid.contains(at) ? "in a wall" : "off the map";
  const std::string problem =
      fmt::format("spawn, {}, is {} at [{}, {}]", spawn.label(), onFloor ? "walled off" : offFloor, at.column, at.row);
  if (!onFloor && !options.snapSpawns) {
    return failure("bad_file",
                   R"(the {}; move it on to floor, or add "snapSpawns": true to the game file to use [{}, {}])",
                   problem, moved.column, moved.row);
  }
  map.notes.push_back(fmt::format(
      "The {}, and was moved to [{}, {}]. {}", problem, moved.column, moved.row,
      onFloor ? "To keep it there, give it the property fixed." : R"(A game does that only with "snapSpawns": true.)"));
  return {};
}

/// None may be in a wall. An NPC may be behind one on purpose, but a pickup is there to be reached.
void settleOther(MapObject& object, const Floor& floor, MapFile& map) {
  const Shape& shape = object.shape;
  const bool isRoute = object.role == Role::patrol || (object.role == Role::npc && shape.form == Shape::Form::line);
  bool moved = false;
  for (Vec2 place : isRoute ? shape.points : std::vector{shape.centre()}) {
    // An area's corner belongs to the cell inside it.
    if (shape.hasArea()) place += capped(shape.centre() - place, 0.01);
    const Cell cell = floor.nearest(place, object.role != Role::pickup || object.props.isTrue("fixed"));
    moved = moved || length(centreOf(cell) - place) > 0.75;
    if (object.cells.empty() || object.cells.back() != cell) object.cells.push_back(cell);
  }
  if (!moved) return;
  map.notes.push_back(fmt::format("The {}, {}, {} out of reach, and was moved to the nearest floor.",
                                  nameOf(object.role), object.label(), isRoute ? "has a point that is" : "is"));
}

/// The rule sets start on the largest region unless they are told, and that may be the void outside.
void addSpawnInside(const Floor& floor, MapFile& map) {
  const Cell cell = floor.nearest(centreOf({map.grid.width() / 2, map.grid.height() / 2}), false);
  map.objects.push_back({.shape = {.points = {centreOf(cell)}}, .role = Role::spawn, .cells = {cell}});
  map.notes.push_back(fmt::format(
      "There is no spawn, so players start at [{}, {}], where most of the floor is painted.", cell.column, cell.row));
}

}  // namespace

Result<> placeObjects(const Map& source, const MapOptions& options, const Painted& painted, MapFile& map) {
  for (const Layer& layer : source.layers) {
    const bool isGround = drawsGround(layer, options);
    for (const MapObject& object : layer.objects) {
      auto [role, kind, rival] = castAs(object, options, isGround);
      if (isGround && role == Role::zone) continue;
      MapObject& placed = map.objects.emplace_back(object);
      placed.role = role;
      placed.kind = std::move(kind);
      placed.rival = rival;
    }
  }
  if (auto hung = hangDoors(map); !hung) return hung;
  Floor floor(map.grid, painted);
  if (floor.isEmpty()) return {};
  const std::vector<MapObject*> spawns = spawnsOf(map);
  floor.choose(spawns);
  for (MapObject* spawn : spawns) {
    if (auto settled = settleSpawn(*spawn, floor, options, map); !settled) return settled;
  }
  for (MapObject& object : map.objects) {
    if (object.role == Role::patrol || object.role == Role::pickup || object.role == Role::npc) {
      settleOther(object, floor, map);
    }
  }
  if (spawns.empty() && !floor.playsOnLargest()) addSpawnInside(floor, map);
  return {};
}

}  // namespace gamekeeper::tiled
