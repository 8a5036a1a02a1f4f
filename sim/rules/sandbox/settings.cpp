#include "sim/rules/sandbox/settings.hpp"

#include <algorithm>
#include <map>

namespace gamekeeper::sandbox {
namespace {

constexpr Range anyTime{0, mostSeconds, "seconds"};
constexpr Range someTime = above(0, mostSeconds, "seconds");

/// The marks, or else some cells around the middle of the largest region.
std::vector<Cell> chooseSpawns(const GridMap& map) {
  std::vector<Cell> cells;
  cells.reserve(map.marks.size());
  for (const Mark& mark : map.marks) cells.push_back(mark.cell);
  if (!cells.empty()) return cells;

  Grid shut = map.grid;
  for (const Door& door : map.doors) {
    for (const Cell cell : door.cells) shut.set(cell, Terrain::wall);
  }
  const Regions zones(shut);
  const Regions& regions = zones.largest() == Regions::none ? map.regions : zones;
  cells = regions.cellsOf(regions.largest());
  const Cell middle{map.grid.width() / 2, map.grid.height() / 2};
  const auto order = [&](Cell cell) {
    return std::pair(lengthSquared(centreOf(cell - middle)), map.grid.indexOf(cell));
  };
  const auto kept = std::min<std::ptrdiff_t>(std::ssize(cells), 16);
  std::ranges::partial_sort(cells, cells.begin() + kept, {}, order);
  return {cells.begin(), cells.begin() + kept};
}

/// The modes are read after the rule set, and keep the file's order.
std::size_t readRoomMode(const Field& field, const GameFile& file) {
  const std::vector<Field> modes = file["modes"].items(mostModes);
  std::vector<std::string> ids;
  ids.reserve(modes.size());
  for (const Field& mode : modes) ids.push_back(mode["id"].name());
  const auto index = static_cast<std::size_t>(std::ranges::find(ids, field.name()) - ids.begin());
  if (index == ids.size())
    field.refuse(suggestName(std::vector<std::string_view>(ids.begin(), ids.end()), field.name()));
  if (modes[index]["scope"].choice(ModeScope::room) != ModeScope::room) field.refuse("use a mode of the whole room");
  return index;
}

DoorRule readDoorRule(const Field& field, const GameFile& file) {
  DoorRule rule{
      .id = field["id"].name(""), .locked = field["locked"].flag(false), .automatic = field["auto"].flag(false)};
  if (field["closeAfter"] || rule.automatic) rule.closeAfterSeconds = field["closeAfter"].number(someTime, 1);
  if (const Field mode = field["openWhile"]) {
    rule.openWhile = readRoomMode(mode, file);
    rule.locked = true;
    if (field["closeAfter"]) field["closeAfter"].refuse("leave it out, since the door closes when its mode ends");
  }
  if (rule.locked && rule.automatic) field["auto"].refuse("leave it out, since players cannot open this door");
  return rule;
}

std::vector<DoorRule> readDoors(const GameFile& file, const GridMap& map) {
  std::map<std::size_t, std::size_t> doorOfCell;
  for (std::size_t door = 0; door < map.doors.size(); ++door) {
    for (const Cell cell : map.doors[door].cells) doorOfCell[map.grid.indexOf(cell)] = door;
  }
  std::vector<DoorRule> rules(map.doors.size());
  std::vector<bool> given(rules.size());
  for (const Field& field : file["doors"].items(mostDoorCells)) {
    const auto found = doorOfCell.find(map.grid.indexOf(cellAt(map.readPlace(field["at"]))));
    if (found == doorOfCell.end()) field["at"].refuse("use the [column, row] of a door, which the map draws as D or d");
    if (given[found->second]) field["at"].refuse("use another door, since an earlier item is about this one");
    given[found->second] = true;
    rules[found->second] = readDoorRule(field, file);
  }
  return rules;
}

LureSettings readLure(const Field& field) {
  constexpr LureSettings usual;
  return {.cooldownSeconds = field["cooldown"].number(anyTime, usual.cooldownSeconds),
          .durationSeconds = field["duration"].number(someTime, usual.durationSeconds),
          .distance = field["distance"].number({0, 100, "cells"}, usual.distance)};
}

}  // namespace

Settings::Settings(GameFile& file)
    : map(readGridMap(file, "PS")),
      spawns(chooseSpawns(map)),
      doors(readDoors(file, map)),
      bots(readBots(file["bots"], mostBots, 0)),
      speed(file["speed"].number({0, 100, "cells a second"}, 4)),
      fog(file["fog"].flag(false)),
      sight(readSight(file["sight"], {.range = 10, .angle = 360})),
      cone(sight),
      lure(readLure(file["lure"])),
      safeSeconds(file["safeSeconds"].number(anyTime, 2)),
      roundSeconds(file.offer({"roundSeconds", someTime, file["roundSeconds"].number(someTime, 300)})),
      outline{.controls = Controls::course,
              .seats = file["seats"].count(0, mostSeats, 8),
              .bots = static_cast<int>(bots.size()),
              .actions = {allNames<Action>.begin(), allNames<Action>.end()},
              .topics = {caughtTopic, lureTopic, doorOpenedTopic, doorClosedTopic}} {
  if (outline.seats + outline.bots == 0) file["seats"].refuse("use at least 1, or add bots");
}

}  // namespace gamekeeper::sandbox
