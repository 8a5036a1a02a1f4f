#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "tests/support/allocations.hpp"
#include "tests/support/circuits.hpp"
#include "tests/support/games.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::IsSupersetOf;

/// Plays half a minute to warm the match and the thread up, and then five minutes in which no step within a round may
/// allocate, nor any save. Returns the topics of those steps' events.
std::set<std::string> playWithoutAllocating(Match& match, const std::function<void()>& command) {
  std::set<std::string> topics;
  std::string bytes;
  bytes.reserve(1 << 20);
  for (int tick = -600; tick < 6000; ++tick) {
    command();
    const bool wasPlaying = match.stage().phase == Phase::playing;
    const std::size_t allocations = allocationsIn([&] { match.step(); });
    if (tick < 0 || !wasPlaying || match.stage().phase != Phase::playing) continue;
    EXPECT_EQ(allocations, 0) << "on tick " << match.stage().tick;
    for (const Event& event : match.events()) topics.insert(event.topic);
    if (tick % 20 != 0) continue;
    bytes.clear();
    EXPECT_EQ(allocationsIn([&] { Archive{bytes}(match); }), 0);
  }
  return topics;
}

Json huntOn(Landscape landscape) {
  Json file = R"({"rules": "hunt", "seats": 4, "bots": {"hiders": 4, "seekers": 32}, "difficulty": "smart",
    "countdownSeconds": 0, "resultsSeconds": 0,
    "modes": [{"id": "dusk", "duration": 4, "every": 10, "effects": {"sight": 0.6}}]})"_json;
  file["map"] = rowsOf(generatedGrid(landscape, 64, 64, 1));
  return file;
}

}  // namespace

TEST(SteadyStep, TheCountSeesAnAllocation) {
  const GamePtr game = bundledGame("race");
  EXPECT_GT(allocationsIn([&] { matchOf(game); }), 0);
}

TEST(SteadyStep, ARaceAllocatesNothingThroughLapsPickupsAndModes) {
  const Json keys = R"({"seats": 1, "bots": [{"count": 8, "difficulty": "dumb"}, {"count": 8, "difficulty": "smart"}],
    "laps": 50, "modes": [
      {"id": "double-score", "duration": 3, "cooldown": 2, "every": 7, "effects": {"score": 2}},
      {"id": "boost", "scope": "entity", "duration": 3, "effects": {"speed": 1.2}}],
    "pickups": [{"kind": "boost", "at": {"s": 600}, "radius": 5, "mode": "boost", "respawn": 1}]})"_json;
  const auto match = matchOf(gameFrom(raceFile(generatedCircuit(1), keys)));
  const PlayerId player = match->join({}).value();
  Random random(1);
  const auto topics = playWithoutAllocating(*match, [&] {
    if (random.chance(0.05)) match->steer(player, {.throttle = 1, .steer = random.between(-1, 1)});
  });
  EXPECT_THAT(topics, IsSupersetOf({"race.lap", "race.offRoad", "race.barrier", "race.wrongWay", "pickup.taken",
                                    "mode.started", "mode.completed", "mode.ready"}));
  EXPECT_GT(match->rules().standings().front().entity.slot, 7) << "a smart bot has passed all the dumb ones";
}

TEST(SteadyStep, AHuntAllocatesNothingThroughChasesLuresAndModes) {
  for (const Landscape landscape : {Landscape::rooms, Landscape::caves, Landscape::maze, Landscape::ruins}) {
    SCOPED_TRACE(nameOf(landscape));
    const auto match = matchOf(gameFrom(huntOn(landscape)));
    for (int seat = 0; seat < 4; ++seat) ASSERT_TRUE(match->join({}));
    Random random(1);
    const auto topics = playWithoutAllocating(*match, [&] {
      for (const Player& player : match->players()) {
        if (random.chance(0.05)) match->steer(player.id, {.move = allDirections[random.below(4)]});
        if (random.chance(0.01)) std::ignore = match->act(player.id, "lure");
      }
    });
    EXPECT_THAT(topics, IsSupersetOf({"hunt.spotted", "hunt.caught", "hunt.lure", "hunt.lured", "mode.started",
                                      "mode.completed"}));
  }
}

}  // namespace gamekeeper::testing
