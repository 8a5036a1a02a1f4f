// A railway to test on, which writes down what happens.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/rail/rail_bots.hpp"
#include "tests/sim/rail/tracks.hpp"

namespace gamekeeper::testing {

/// Carriages are numbered from 0. A tick is a twentieth of a second.
struct Yard final : RailwayObserver {
  Yard(const TrackRows& rows, Cell token, CarriageModel model = {}, std::uint64_t seed = 1)
      : track(trackFrom(rows)), landmarks(track, model), random(seed), railway(track, model, random) {
    railway.placeToken(track.tileAt(token));
  }

  Carriage& add(Cell cell, Direction heading, std::optional<Difficulty> level = {}) {
    const auto number = static_cast<std::uint32_t>(levels.size());
    levels.push_back(level);
    memories.emplace_back();
    visits.emplace_back();
    return railway.add({number + 1, number}, track.tileAt(cell), heading, random);
  }

  Carriage& operator[](std::uint32_t number) { return *railway.find({number + 1, number}); }
  Vec2 positionOf(std::uint32_t number) { return (*this)[number].position(track); }

  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) railway.step(0.05, random, *this);
  }
  /// Gives the next thing that happens, or "nothing" after a minute.
  std::string runToNews() {
    const std::size_t known = news.size();
    for (int tick = 0; tick < 1200 && news.size() == known; ++tick) run(1);
    return news.size() > known ? news[known] : "nothing";
  }
  /// Gives the number of the carriage that takes the next token, or -1 after a minute.
  int runToToken() {
    lastTaker = -1;
    for (int tick = 0; tick < 1200 && lastTaker < 0; ++tick) run(1);
    return lastTaker;
  }

  void atWaypoint(Carriage& carriage) override {
    const std::uint32_t number = carriage.entity.slot;
    visits[number].push_back(track.cellOf(carriage.to.tile));
    if (levels[number]) carriage.choice = bots.choose(carriage, *levels[number], memories[number], random);
  }
  void crashed(const Carriage& carriage, CrashCause cause, EntityId /*other*/) override {
    const Cell cell = track.cellOf(carriage.tile());
    news.push_back(fmt::format("{} hit {} at {},{}", carriage.entity.slot, nameOf(cause), cell.column, cell.row));
  }
  void collected(const Carriage& carriage) override {
    lastTaker = static_cast<int>(carriage.entity.slot);
    news.push_back(fmt::format("{} collected", lastTaker));
  }

  Track track;
  Landmarks landmarks;
  Random random;
  Railway railway;
  RailBots bots{railway, landmarks};
  std::vector<std::optional<Difficulty>> levels;
  std::vector<RailBotMemory> memories;
  /// The waypoints that each carriage has come to.
  std::vector<std::vector<Cell>> visits;
  std::vector<std::string> news;
  int lastTaker = -1;
};

}  // namespace gamekeeper::testing
