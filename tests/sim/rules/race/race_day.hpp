// A race with people in it, as the tests drive it.
#pragma once

#include "tests/support/circuits.hpp"

namespace gamekeeper::testing {

/// The rows of the results, once bots have raced.
inline Json resultsOfBots(const GamePtr& game, std::uint64_t seed = 1) {
  const auto match = matchOf(game, seed);
  match->startWithBots();
  while (match->stage().phase != Phase::finished) match->step();
  return stateFor(*match)["results"];
}

/// One person, on the grid of a race that has just started. There are no bots unless `keys` asks for them.
struct RaceDay {
  explicit RaceDay(const Circuit& circuit, Json keys = Json::object()) : road(roadFrom({circuit})) {
    keys.emplace("bots", 0);
    match = matchOf(gameFrom(raceFile(circuit, keys)));
    person = *match->join({});
    EXPECT_TRUE(match->start());
    stepUntil(*match, Phase::playing);
  }

  /// Writable, as it is to a mode or a script.
  Entity& car(PlayerId player) const {
    return const_cast<Entity&>(match->stage().world[match->findPlayer(player)->entity]);
  }
  Entity& car() const { return car(person); }
  Json hud() const { return stateFor(*match, person)["you"]["hud"]; }
  Json shown() const { return stateFor(*match)["entities"][std::to_string(car().id.generation)]; }
  double s() const { return road.closest(car().position).s; }
  std::vector<Json> heard(const std::string& topic) const { return withTopic(events, topic); }

  void run(Tick ticks) { std::ranges::copy(stepTimes(*match, ticks), std::back_inserter(events)); }
  void runUntil(const std::function<bool()>& done) {
    for (int tick = 0; !done(); ++tick) {
      if (tick == 50'000) throw std::runtime_error("it never happened");
      run(1);
    }
  }
  void finish() {
    runUntil([&] { return match->stage().phase == Phase::finished; });
  }

  /// One tick toward a place, at about 12 metres a second.
  void headFor(Vec2 place) {
    const double error = wrapAngle(angleOf(place - car().position) - car().heading);
    match->steer(person, {.throttle = car().speed < 12 ? 1.0 : 0.0, .steer = std::clamp(2 * error, -1.0, 1.0)});
    run(1);
  }
  void cruise(Tick ticks, double way = 1) {
    for (Tick tick = 0; tick < ticks; ++tick) headFor(road.at(s() + 10 * way).position);
  }

  Road road;
  std::unique_ptr<Match> match;
  PlayerId person{};
  std::vector<Json> events;
};

}  // namespace gamekeeper::testing
