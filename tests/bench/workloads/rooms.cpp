// Other kinds of room: hunts against races, and an audience against the floor.
#include <fmt/core.h>

#include "tests/bench/workloads/floor.hpp"
#include "tests/bench/workloads/workloads.hpp"
#include "tests/harness/wire.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {
namespace {

Sample sampleOf(const Rig& rig, Contender contender, std::size_t clients) {
  Bout bout(rig, std::move(contender));
  bout.mustGather(clients);
  return bout.measure();
}

nlohmann::json huntGame() {
  // When the last hider is caught the next round starts at once, so that the rooms are always at play.
  auto game = R"({"rules": "hunt", "tickRate": 20, "seats": 4, "bots": 32, "difficulty": "smart",
    "roundSeconds": 3600, "countdownSeconds": 0, "resultsSeconds": 0})"_json;
  game["map"] = rowsOf(generatedGrid(Landscape::rooms, 64, 64, 1));
  return game;
}

/// One full race, whose players come first, and its spectators.
Sample watchRace(const Rig& rig, std::size_t spectators) {
  Contender server = startGamekeeper(rig, raceGame(rig));
  Outing stands = *server.outing;
  server.casting = [&stands, players = server.casting](std::size_t number) {
    return number < raceSeats ? players(number) : makeGuest(stands, number);
  };
  server.warmUp = std::chrono::milliseconds(500);
  Bout bout(rig, std::move(server));
  bout.mustGather(raceSeats);
  stands.watch = nlohmann::json::parse(httpGet(bout.contender().port, "/api/rooms").body).at("rooms").at(0).at("room");
  bout.mustGather(raceSeats + spectators);
  return bout.measure();
}

}  // namespace

Rows hunt(Bench& bench) {
  const Rig& rig = bench.rig;
  std::size_t players = bench.ourPlayers / 2 / raceSeats * raceSeats;
  Samples hunts;
  Samples races = bench.ourRaces;
  while (hunts.size() < rig.runs) {
    hunts.push_back(Bout(rig, startGamekeeper(rig, huntGame())).measureWellLoaded(players));
    if (races.size() < hunts.size())
      races.push_back(Bout(rig, startGamekeeper(rig, raceGame(rig))).measureWellLoaded(bench.ourPlayers));
  }
  Row row = costRow("us of CPU per frame", hunts, "race", races);
  row.target = atMost(1.5);
  const auto moved = [](const Sample& sample) { return static_cast<double>(sample.readings.moved) / sample.clients(); };
  const auto bytes = [](const Sample& sample) { return sample.readings.bytesPerFrame(); };
  row.notes.push_back(fmt::format("{:.0f}% of the hiders moved, and a frame had {:.0f} bytes",
                                  100 * median(figuresOf(hunts, moved)), median(figuresOf(hunts, bytes))));
  return {row};
}

Rows audience(Bench& bench) {
  const Rig& rig = bench.rig;
  const std::size_t spectators = rig.scaled(2000);
  Samples ours;
  Samples floors;
  Samples silentFloors;
  while (ours.size() < rig.runs) {
    ours.push_back(watchRace(rig, spectators));
    const auto frameBytes = static_cast<std::size_t>(ours.back().readings.bytesPerFrame());
    floors.push_back(sampleOf(rig, startFloor(rig, frameBytes, true), spectators));
    silentFloors.push_back(sampleOf(rig, startFloor(rig, frameBytes, false), spectators));
  }
  Rows rows{costRow("us of CPU per frame", ours, "floor", floors),
            costRow("the same, against a floor with no recv", ours, "send only", silentFloors)};
  rows[0].target = atMost(1.2);
  return rows;
}

}  // namespace gamekeeper::testing
