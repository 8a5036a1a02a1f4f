#include "sim/rules/hunt/settings.hpp"

#include <algorithm>
#include <utility>

namespace gamekeeper::hunt {
namespace {

constexpr auto teamNames = words("hiders", "seekers");
constexpr int usualSeats = 4;
constexpr int usualHiderBots = 3;

/// Where a side's `seats` or `bots` is given, and whether it counts as 0 when it is not.
struct Headcount {
  Field field;
  bool leftOut = false;
};

/// Three forms mean the same: `"seats": 4` for the `usualTeam`, `"seats": {"hiders": 4}` and `"hiders": {"seats": 4}`.
Headcount findHeadcount(const GameFile& file, std::string_view key, Team team, Team usualTeam) {
  const Field inSide = file[teamNames[team]][key];
  const bool perTeam = file[key].isObject();
  if (!perTeam && team != usualTeam) return {inSide};
  const Field atTop = perTeam ? file[key][teamNames[team]] : file[key];
  if (atTop && inSide) inSide.fail(fmt::format("is also set by {}; keep one", atTop.path()));
  return {inSide ? inSide : atTop, perTeam};
}

/// Enough to keep a hider on its toes, and one for each mark.
int usualSeekerBots(const GridMap& map, const Spawns& spawns) {
  constexpr std::size_t cellsEach = 200;
  constexpr std::size_t most = 32;
  const std::size_t cells = map.regions.sizeOf(map.regions.of(spawns.cells.front()));
  return static_cast<int>(std::clamp<std::size_t>(std::max(cells / cellsEach, map.cellsMarked('S').size()), 1, most));
}

SideSettings readSide(const GameFile& file, Team team, SideSettings usual, int usualBots) {
  const Field field = file[teamNames[team]];
  const Headcount seats = findHeadcount(file, "seats", team, hiders);
  const Headcount bots = findHeadcount(file, "bots", team, seekers);
  SideSettings side;
  side.seats = seats.field.count(0, mostSeats, seats.leftOut ? 0 : usual.seats);
  // Bots stand in for a side that people cannot join, and otherwise seek unless the file lists the bots by team.
  const bool needsBots = side.seats == 0 || (team == seekers && !bots.leftOut);
  side.bots = readBots(bots.field, mostBots, needsBots ? usualBots : 0);
  if (field["difficulty"]) side.difficulty = field["difficulty"].choice<Difficulty>();
  side.speed = field["speed"].number({0, topSpeed, "cells a second"}, usual.speed);
  side.sight = readSight(field["sight"], usual.sight);
  return side;
}

LureSettings readLure(const Field& field) {
  constexpr LureSettings usual;
  constexpr Range wait{0, mostSeconds, "seconds"};
  return {.cooldownSeconds = field["cooldown"].number(wait, usual.cooldownSeconds),
          .durationSeconds = field["duration"].number(above(0, mostSeconds, "seconds"), usual.durationSeconds),
          .range = field["range"].count(0, 2 * longestGridSide, usual.range),
          .holdSeconds = field["hold"].number(wait, usual.holdSeconds)};
}

Outline outlineOf(const GameFile& file, const std::array<SideSettings, 2>& sides) {
  Outline outline{.controls = Controls::move,
                  .actions = {"lure"},
                  .topics = {"hunt.caught", "hunt.spotted", "hunt.lure", "hunt.lured"}};
  for (const Team team : {hiders, seekers}) {
    outline.teams.push_back({teamNames[team], sides[team].seats, static_cast<int>(sides[team].bots.size())});
    outline.seats += outline.teams.back().seats;
    outline.bots += outline.teams.back().bots;
  }
  if (outline.seats > mostSeats) {
    file["seats"].fail(fmt::format("the sides have {} together; use at most {}", outline.seats, mostSeats));
  }
  if (outline.bots > mostBots) {
    file["bots"].fail(fmt::format("the sides have {} together; use at most {}", outline.bots, mostBots));
  }
  return outline;
}

}  // namespace

Settings::Settings(GameFile& file)
    : map(readGridMap(file, "HS", 'S')),
      ground(map.grid),
      spawns(chooseSpawns(ground, map.cellsMarked('H'), map.cellsMarked('S'))),
      beats(board(), spawns[seekers].cells),
      sides{readSide(file, hiders, {.seats = usualSeats, .speed = 4, .sight = {10, 360}}, usualHiderBots),
            readSide(file, seekers, {.speed = 4.4, .sight = {7, 120}}, usualSeekerBots(map, spawns[seekers]))},
      seekerCones(sides[seekers].sight.angle),
      lure(readLure(file["lure"])),
      fog(file["fog"].flag(true)),
      outline(outlineOf(file, sides)) {
  constexpr Range points{0, 1e6, "points"};
  survivalPoints = file["points"]["second"].number(points, survivalPoints);
  catchPoints = file["points"]["catch"].number(points, catchPoints);
  constexpr Range round = above(0, mostSeconds, "seconds");
  roundSeconds = file.offer({"roundSeconds", round, file["roundSeconds"].number(round, 90)});
}

}  // namespace gamekeeper::hunt
