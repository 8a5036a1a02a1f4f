#include "sim/rules/grid_map.hpp"

#include <string>
#include <utility>

namespace gamekeeper {
namespace {

TextMap readDrawing(const GameFile& file, std::string_view markLetters) {
  const Field map = file["map"];
  if (map.isText()) {
    const auto [path, contents] = file.open(map);
    return map.take(readTextMap(contents, path, markLetters));
  }
  const Field list = map.isObject() ? map["rows"] : map;
  if (!list.isList()) {
    list.refuse(fmt::format(R"(use {}a list of rows such as ["####", "#..#", "####"])",
                            map.isObject() ? "" : "the name of a map file, or "));
  }
  std::vector<std::string> rows;
  for (const Field& row : list.items(longestGridSide)) rows.push_back(row.text(longestGridSide));
  return list.take(readMapRows(rows, markLetters));
}

}  // namespace

GridMap readGridMap(const GameFile& file, std::string_view markLetters) {
  auto [grid, marks, doors, spaceAmongDots] = readDrawing(file, markLetters);
  Regions regions(grid);
  if (regions.largest() == Regions::none) file["map"].fail("there is no floor; draw some with . or spaces");
  return {std::move(grid), std::move(marks), std::move(regions), std::move(doors), spaceAmongDots};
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

void GridMap::show(Facts& facts) const {
  const auto members = facts.object("grid");
  facts.integer("width", grid.width());
  facts.integer("height", grid.height());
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
