#include "sim/rules/grid_map.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace gamekeeper {
namespace {

std::optional<std::vector<std::string>> readNames(const Field& field) {
  constexpr std::size_t most = 1000;
  if (!field) return std::nullopt;
  if (!field.isText() && !field.isList()) field.refuse(R"(use a list of names, such as ["Trees", "Houses"])");
  std::vector<std::string> names;
  for (const Field& name : field.isList() ? field.items(most) : std::vector{field}) names.push_back(name.text(1024));
  return names;
}

MapFile readFromFile(const GameFile& file, const Field& reference, std::string_view markLetters) {
  const MapOptions options{.markLetters = markLetters,
                           .wallLayers = readNames(file.mapKey("wallLayers")),
                           .wallProperties = readNames(file.mapKey("wallProperties")),
                           .floorLayers = readNames(file.mapKey("floorLayers")),
                           .pickupKinds = kindsIn(file["pickups"]),
                           .npcKinds = kindsIn(file["npcs"]),
                           .snapSpawns = file.mapKey("snapSpawns").flag(false)};
  const auto [path, contents] = file.open(reference);
  MapFile map = reference.take(readMapFile(contents, path, file.files(), options));
  if (!map.art && options.namesWalls()) {
    reference.fail(
        fmt::format("{}: a text map has no layers; remove wallLayers, wallProperties and floorLayers", path));
  }
  const bool expectsWalls = !options.namesWalls() || !options.wallLayers.value_or(std::vector<std::string>{}).empty() ||
                            !options.wallProperties.value_or(std::vector<std::string>{}).empty();
  if (const auto missing = map.missingWalls(); missing && expectsWalls) reference.fail(path + ": " + *missing);
  return map;
}

/// Row by row, and each cell once. A rival's area gives one mark, since a mark asks for a bot.
std::vector<Mark> marksOfSpawns(const MapFile& map, char playerMark, char rivalMark) {
  std::vector<Mark> marks;
  for (const MapObject& object : map.objects) {
    if (object.startsPlayers()) {
      for (const Cell cell : object.cells) marks.push_back({playerMark, cell});
    } else if (object.rival && rivalMark != 0 && !object.cells.empty()) {
      marks.push_back({rivalMark, object.cells[object.cells.size() / 2]});
    }
  }
  std::ranges::sort(marks, {}, [&](Mark mark) { return std::pair(map.grid.indexOf(mark.cell), mark.letter); });
  marks.erase(std::ranges::unique(marks).begin(), marks.end());
  return marks;
}

MapFile readDrawing(const GameFile& file, std::string_view markLetters) {
  const Field map = file["map"];
  if (map.isText()) return readFromFile(file, map, markLetters);
  if (map.isObject() && map["file"]) return readFromFile(file, map["file"], markLetters);
  const Field list = map.isObject() ? map["rows"] : map;
  if (!list.isList()) {
    list.refuse(fmt::format(R"(use {}a list of rows such as ["####", "#..#", "####"])",
                            map.isObject() ? "" : "the name of a map file, or "));
  }
  std::vector<std::string> rows;
  for (const Field& row : list.items(longestGridSide)) rows.push_back(row.text(longestGridSide));
  return {list.take(readMapRows(rows, markLetters))};
}

}  // namespace

GridMap readGridMap(const GameFile& file, std::string_view markLetters, char rivalMark) {
  const auto map = std::make_shared<const MapFile>(readDrawing(file, markLetters));
  Regions regions(map->grid);
  if (regions.largest() == Regions::none) {
    file["map"].fail(map->art ? R"(every cell is a wall; run "gamekeeper check" on the map to see which layers make )"
                                R"(them, and name the right ones in "wallLayers")"
                              : "there is no floor; draw some with . or spaces");
  }
  Game& game = file.game();
  game.map = map;
  game.zones = ZonePlan(*map);
  for (const std::string& note : map->notes) game.notes.push_back(fmt::format("{}: {}", map->path, note));
  auto marks = map->art && !markLetters.empty() ? marksOfSpawns(*map, markLetters.front(), rivalMark) : map->marks;
  return {map->grid, std::move(marks), std::move(regions), map->doors, map->spaceAmongDots, map};
}

std::vector<Cell> GridMap::cellsMarked(char letter) const {
  std::vector<Cell> cells;
  for (const Mark& mark : marks) {
    if (mark.letter == letter) cells.push_back(mark.cell);
  }
  return cells;
}

Vec2 GridMap::readPlace(const Field& at) const {
  const Vec2 place = at.point();
  const Cell cell = cellAt(place);
  if (!grid.contains(cell)) {
    at.refuse(
        fmt::format("use a [column, row] on the map, from [0, 0] to [{}, {}]", grid.width() - 1, grid.height() - 1));
  }
  if (!grid.isOpen(cell))
    at.refuse(fmt::format("use a [column, row] on floor, since that is {}", nameOf(grid.at(cell))));
  return place;
}

Vec2 GridMap::readPlace(const Field& at, Cell start) const {
  const Vec2 place = readPlace(at);
  if (!regions.connected(cellAt(place), start)) {
    at.refuse(fmt::format("use a place that can be walked to from the spawn at [{}, {}]", start.column, start.row));
  }
  return place;
}

const MapObject& GridMap::readPatrol(const Field& field) const {
  const std::string wanted = field.isNumber() ? std::to_string(field.integer({0, 0x1p32})) : field.text(1024);
  std::vector<std::string_view> names;
  for (const MapObject& object : source->objects) {
    if (object.role != Role::patrol && (object.role != Role::npc || object.shape.form != Shape::Form::line)) continue;
    if (wanted == std::to_string(object.id) || findName(words(object.title()), wanted)) return object;
    names.emplace_back(object.title());
  }
  field.refuse(names.empty() ? "use a list of places, or draw a line of class patrol with that name on a Tiled map"
                             : suggestName(names, wanted));
}

void GridMap::show(Facts& facts) const { showGrid(*source, facts); }

void showArt(const MapArt& art, Facts& facts) {
  facts.text("orientation", art.isometric ? "isometric" : "orthogonal");
  for (const auto& [key, pixels] : {std::pair(Key("tileSize"), art.tileSize), {Key("origin"), art.origin}}) {
    const auto pair = facts.list(key);
    facts.hundredths({}, pixels.x);
    facts.hundredths({}, pixels.y);
  }
}

void showGrid(const MapFile& map, Facts& facts) {
  const Grid& grid = map.grid;
  const auto members = facts.object("grid");
  facts.integer("width", grid.width());
  facts.integer("height", grid.height());
  if (map.art) showArt(*map.art, facts);
  const auto rows = facts.list("rows");
  for (int row = 0; row < grid.height(); ++row) facts.text({}, rowAsText(grid, row));
}

Sight readSight(const Field& field, Sight usual) {
  constexpr Range cells{0, 2 * longestGridSide, "cells"};
  if (!field.isObject()) return {field.number(cells, usual.range), usual.angle};
  return {field["range"].number(cells, usual.range), field["angle"].number(above(0, 360, "degrees"), usual.angle)};
}

void showSight(Sight sight, Facts& facts) {
  const auto members = facts.object("sight");
  facts.hundredths("range", sight.range);
  facts.hundredths("angle", sight.angle);
}

}  // namespace gamekeeper
