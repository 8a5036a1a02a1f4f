#include "server/cli/findings.hpp"

#include <algorithm>
#include <map>

#include "sim/grid/regions.hpp"
#include "sim/rules/grid_map.hpp"

namespace gamekeeper {
namespace {

constexpr std::size_t mostRowsOfRole = 20;

void showGame(const Game& game, Facts& facts) {
  facts.text("game", game.name);
  facts.text("rules", game.rules);
  facts.integer("tickRate", game.tickRate);
  facts.integer("seats", game.outline().seats);
  facts.integer("bots", game.outline().bots);
  facts.integer("pickups", std::ssize(game.pickups.pickups));
  int npcs = 0;
  for (const Breed& breed : game.npcs.breeds) npcs += breed.count;
  facts.integer("npcs", npcs);
  const auto modes = facts.list("modes");
  for (const std::string_view id : game.modeIds()) facts.text({}, id);
}

void showLayers(const MapFile& map, Facts& facts) {
  const auto list = facts.list("layers");
  for (const LayerReport& layer : map.layers) {
    const auto row = facts.object();
    facts.text("name", layer.name);
    facts.integer(layer.holdsObjects ? Key("objects") : Key("tiles"), static_cast<std::int64_t>(layer.count));
    facts.integer("walls", static_cast<std::int64_t>(layer.walls));
    if (!layer.reason.empty()) facts.text("because", layer.reason);
  }
}

void showObjectRow(const MapObject& object, bool whole, Facts& facts) {
  const auto row = facts.object();
  facts.text("role", nameOf(object.role));
  facts.integer("id", object.id);
  facts.text("layer", object.layer);
  if (!object.kind.empty()) facts.text("kind", object.kind);
  if (object.rival) facts.flag("rival", true);
  if (whole) {
    showObject(object, facts);
    return;
  }
  if (!object.title().empty()) facts.text("name", object.title());
  const Vec2 place = object.cells.empty() ? object.shape.centre() : centreOf(object.cells.front());
  facts.text("at", fmt::format("{:.4g}, {:.4g}", place.x, place.y));
}

void showObjects(const MapFile& map, bool all, Facts& facts) {
  std::map<Role, std::vector<const MapObject*>> byRole;
  for (const MapObject& object : map.objects) byRole[object.role].push_back(&object);
  {
    const auto counts = facts.object("roles");
    for (const auto& [role, objects] : byRole) facts.integer(Key(nameOf(role)), std::ssize(objects));
  }
  const auto list = facts.list("objects");
  for (const auto& [role, objects] : byRole) {
    for (const MapObject* object :
         std::span(objects).first(all ? objects.size() : std::min(objects.size(), mostRowsOfRole))) {
      showObjectRow(*object, all, facts);
    }
  }
}

void showMap(const MapFile& map, bool forPrograms, Facts& facts) {
  const Grid& grid = map.grid;
  facts.integer("width", grid.width());
  facts.integer("height", grid.height());
  facts.integer("walls", static_cast<std::int64_t>(grid.count(Terrain::wall)));
  facts.integer("water", static_cast<std::int64_t>(grid.count(Terrain::water)));
  facts.integer("floor", static_cast<std::int64_t>(grid.count(Terrain::floor)));
  const Regions regions(grid);
  facts.integer("largestRegion",
                regions.largest() == Regions::none ? 0 : std::ssize(regions.cellsOf(regions.largest())));
  facts.integer("doors", std::ssize(map.doors));
  if (map.art) {
    showArt(*map.art, facts);
    showLayers(map, facts);
    showObjects(map, forPrograms, facts);
    return;
  }
  std::map<std::string_view, int> marks;
  for (const Mark& mark : map.marks) ++marks[{&mark.letter, 1}];
  const auto counts = facts.object("marks");
  for (const auto& [letter, count] : marks) facts.integer(Key(letter), count);
}

void showMeasures(const Road& road, Facts& facts) {
  const auto widthAt = [](const RoadPoint& point) { return point.left + point.right; };
  const auto [narrowest, widest] = std::ranges::minmax(road.samples(), {}, widthAt);
  const auto [lowest, highest] = std::ranges::minmax(road.samples(), {}, &RoadPoint::z);
  const double sharpest = std::abs(
      std::ranges::max(road.samples(), {}, [](const RoadPoint& at) { return std::abs(at.curvature); }).curvature);
  facts.hundredths("length", road.length());
  facts.flag("closed", road.closed());
  facts.hundredths("narrowest", widthAt(narrowest));
  facts.hundredths("widest", widthAt(widest));
  if (sharpest > 1 / longestRoadM) facts.hundredths("tightestRadius", 1 / sharpest);
  facts.hundredths("climb", highest.z - lowest.z);
  const auto gates = facts.list("gates");
  for (const Gate& gate : road.gates()) facts.text({}, gate.id);
}

/// A closed ring for an area.
std::vector<Vec2> outlineOf(const Shape& shape) {
  std::vector<Vec2> outline = shape.points;
  if (shape.form == Shape::Form::ellipse) {
    constexpr int sides = 48;
    const auto& box = shape.points;
    outline.clear();
    for (int corner = 0; corner < sides; ++corner) {
      const Vec2 turn = unitVector(tau * corner / sides) / 2;
      outline.push_back(shape.centre() + (box[1] - box[0]) * turn.x + (box[3] - box[0]) * turn.y);
    }
  }
  if (shape.hasArea()) outline.push_back(outline.front());
  return outline;
}

/// Draws each sort of thing in a colour of its own, and explains it in the key once.
class Marker {
 public:
  explicit Marker(Picture& picture) : picture_(picture) {}

  void object(const MapObject& object, bool labelled) {
    const std::string_view colour =
        colourOf(object.rival ? "rival spawn" : nameOf(object.startsPlayers() ? Role::spawn : object.role));
    std::vector<Vec2> cells(object.cells.size());
    std::ranges::transform(object.cells, cells.begin(), centreOf);
    picture_.line(outlineOf(object.shape), colour, 2, object.role == Role::zone ? 0.9 : 0.4);
    if (object.role == Role::patrol || object.role == Role::npc) picture_.line(cells, colour, 3);
    if (cells.empty() && object.shape.form == Shape::Form::point) cells = object.shape.points;
    for (const Vec2 cell : cells) picture_.dot(cell, colour, 12);
    if (labelled && !object.name.empty()) picture_.label(cells.empty() ? object.shape.centre() : cells[0], object.name);
  }

  void road(const PlannedRoad& planned) {
    const Road& road = planned.road;
    const auto across = [&](double s, const std::string& sort, std::string_view label) {
      const RoadPoint point = road.at(s);
      const double beyond = 6 * picture_.pixel();
      const std::array ends{road.transform().toWorld(point.beside(-point.right - beyond)),
                            road.transform().toWorld(point.beside(point.left + beyond))};
      picture_.line(ends, colourOf(sort), 3);
      picture_.label(ends[0], label);
    };
    for (const Gate& gate : road.gates()) across(gate.s, &gate == road.gates().data() ? "start line" : "gate", gate.id);
    if (road.gates().empty()) across(0, "start line", planned.id);
    // An arrow, the way that it is driven.
    const RoadPoint ahead = road.at(road.startLine() + 24 * picture_.pixel());
    const Vec2 tip = road.transform().toWorld(ahead.position);
    const Vec2 back = road.transform().turned(ahead.tangent) * (-7 * picture_.pixel());
    picture_.line(std::array{tip + back + leftOf(back), tip, tip + back - leftOf(back)}, colourOf("start line"), 2);
  }

  void spot(Vec2 place, std::string_view sort) { picture_.dot(place, colourOf(sort), 12); }

 private:
  std::string_view colourOf(std::string_view sort) {
    const auto [entry, isNew] = colours_.try_emplace(std::string(sort), Picture::colour(colours_.size()));
    if (isNew) picture_.explain(entry->second, sort);
    return entry->second;
  }

  Picture& picture_;
  std::map<std::string, std::string_view> colours_;
};

void markMap(const MapFile& map, Marker& marker) {
  // More labels than this hide the map.
  constexpr int mostLabels = 30;
  const auto isNamedZone = [](const MapObject& object) { return object.role == Role::zone && !object.name.empty(); };
  const bool labelsZones = std::ranges::count_if(map.objects, isNamedZone) <= mostLabels;
  for (const MapObject& object : map.objects) marker.object(object, labelsZones || object.role != Role::zone);
  for (const Mark& mark : map.marks) marker.spot(centreOf(mark.cell), fmt::format("mark {}", mark.letter));
}

void markGame(const Game& game, Marker& marker) {
  for (const PlannedPickup& pickup : game.pickups.pickups) marker.spot(pickup.disc.centre, nameOf(Role::pickup));
  for (const Breed& breed : game.npcs.breeds) {
    for (const Vec2 place : breed.places) marker.spot(place, nameOf(Role::npc));
  }
}

}  // namespace

void Findings::show(bool forPrograms, Facts& facts) const {
  const std::string_view bareType = map ? "map" : "track";
  facts.text("type", game ? "game" : bareType);
  if (game) showGame(*game, facts);
  if (map) showMap(*map, forPrograms, facts);
  const bool onTrack = !map && !roads.empty();
  if (onTrack) showMeasures(roads.front().road, facts);
  if (const auto others = std::span(roads).subspan(onTrack ? 1 : 0); !others.empty()) {
    const auto list = facts.list("roads");
    for (const auto& [id, road] : others) {
      const auto row = facts.object();
      facts.text("id", id);
      showMeasures(road, facts);
    }
  }
  if (!forPrograms) return;
  const auto list = facts.list("notes");
  for (const std::string& note : notes) facts.text({}, note);
}

Picture Findings::draw() const {
  Facts world;
  if (game) {
    game->showWorld(world);
  } else if (map) {
    showGrid(*map, world);
  } else {
    const auto members = world.object("road");
    showRoad(roads.front().id, roads.front().road, world);
  }
  Picture picture(world);
  Marker marker(picture);
  if (map) markMap(*map, marker);
  if (game) markGame(*game, marker);
  for (const PlannedRoad& road : roads) marker.road(road);
  return picture;
}

}  // namespace gamekeeper
