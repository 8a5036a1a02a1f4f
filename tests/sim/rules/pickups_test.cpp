#include "sim/rules/pickups.hpp"

#include <gtest/gtest.h>

#include "tests/sim/rules/stroll_room.hpp"

namespace gamekeeper::testing {
namespace {

std::ptrdiff_t lyingIn(const StrollRoom& room, const std::string& kind) {
  return std::ranges::count(room.match->stage().world.slots(), kind, &Entity::kind);
}

}  // namespace

TEST(Pickups, OneGivesItsPointsMultipliedAndIsGoneUntilTheNextRound) {
  const StrollRoom room(R"("roundSeconds": 2, "pickups": [{"kind": "coin", "at": [1, 0], "points": 50, "radius": 0.25}],
                           "modes": [{"id": "double", "at": 0, "effects": {"score": 2}}])");
  room.walk(1, {1, 0});
  room.play();
  EXPECT_EQ(room.state()["entities"]["1"]["kind"], "coin");
  const Json taken = {{"topic", "pickup.taken"}, {"tick", room.tick() + 8}, {"entity", room.idOf(1)},
                      {"pickup", "1"},           {"kind", "coin"},          {"points", 100}};
  EXPECT_EQ(room.step(20, "pickup.*"), std::vector<Json>{taken});
  EXPECT_EQ(room.walker().score, 140);
  EXPECT_EQ(lyingIn(room, "coin"), 0);
  stepUntil(*room.match, Phase::lobby);
  EXPECT_EQ(lyingIn(room, "coin"), 1);
}

TEST(Pickups, OneStartsABuffOnItsTakerForTheWholeDuration) {
  const StrollRoom room(R"("pickups": [{"at": [1, 0], "mode": "triple"}],
    "modes": [{"id": "triple", "scope": "entity", "duration": 1, "effects": {"score": 3}}])",
                        2);
  room.walk(2, {1, 0});
  room.play();
  room.step(30);
  EXPECT_EQ(room.walker(1).score, 30);
  EXPECT_EQ(room.walker(2).score, 50);
}

TEST(Pickups, OneCanStartAModeOfTheRoom) {
  const StrollRoom room(R"("pickups": [{"at": [0, 0], "mode": "alarm"}], "modes": [{"id": "alarm", "host": false}])");
  EXPECT_TRUE(withTopic(room.play(), "pickup.*").empty());
  room.step(1);
  EXPECT_EQ(room.state()["modes"]["alarm"]["status"], "running");
}

TEST(Pickups, OneComesBackAfterItsRespawnTime) {
  const StrollRoom room(R"("pickups": [{"at": [0, 0], "respawn": 1}, {"kind": "slow", "at": [0, 0], "respawn": 5}])");
  room.play();
  EXPECT_EQ(room.step(10, "pickup.taken").size(), 2);
  EXPECT_EQ(lyingIn(room, "pickup"), 0);
  room.step(1);
  EXPECT_EQ(lyingIn(room, "pickup"), 1);
  EXPECT_EQ(lyingIn(room, "slow"), 0);
  EXPECT_EQ(room.step(1, "pickup.taken").size(), 1);
}

TEST(Pickups, AFastEntityTakesAllThatItPassesInOrderButNoneBesideItsPath) {
  const StrollRoom room(R"("tickRate": 1, "modes": [{"id": "fast", "at": 0, "effects": {"speed": 10}}], "pickups": [
    {"kind": "far", "at": [7, 0]}, {"kind": "near", "at": [3, 0.3]}, {"kind": "beside", "at": [5, 0.5]}])");
  room.walk(1, {1, 0});
  room.play();
  const auto taken = room.step(1, "pickup.taken");
  ASSERT_EQ(taken.size(), 2);
  EXPECT_EQ(taken[0]["kind"], "near");
  EXPECT_EQ(taken[1]["kind"], "far");
}

TEST(Pickups, OfTwoWhoTouchOneInATickTheFirstTakesIt) {
  const StrollRoom room(R"("tickRate": 1, "pickups": [{"at": [0.8, 0]}])", 2);
  room.walk(1, {0.9, 0});
  room.walk(2, {1, 0});
  room.play();
  const auto taken = room.step(1, "pickup.taken");
  ASSERT_EQ(taken.size(), 1);
  EXPECT_EQ(taken[0]["entity"], room.idOf(2));
}

TEST(Pickups, OneForATeamIsLeftByTheOthers) {
  const StrollRoom room(R"("teams": true, "pickups": [{"at": [0, 0], "team": "blue"}])");
  room.play();
  EXPECT_TRUE(room.step(5, "pickup.taken").empty());
  room.join();
  EXPECT_EQ(room.step(1, "pickup.taken").at(0)["entity"], room.idOf(2));
}

TEST(Pickups, AGameMayHaveThousandsUpToTheLimit) {
  Json file = strollFile(R"("bots": 1, "pickups": [{"at": []}])");
  for (std::size_t index = 0; index < mostPickups; ++index)
    file["pickups"][0]["at"].push_back({1 + index % 100, index / 100});
  const auto match = matchOf(gameFrom(file));
  match->startWithBots();
  stepUntil(*match, Phase::playing);
  EXPECT_EQ(withTopic(stepTimes(*match, 53), "pickup.taken").size(), 5);
  file["pickups"].push_back({{"at", {0, 0}}});
  EXPECT_EQ(refusalOf(file), "test.json: pickups[1].at: a game may have at most 10000 pickups");
}

}  // namespace gamekeeper::testing
