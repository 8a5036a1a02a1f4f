#include "protocol/horizon.hpp"

#include <gmock/gmock.h>

#include <map>

#include "sim/rules/show.hpp"
#include "tests/protocol/studio.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

GamePtr strollWithin(double radius, Json file = Json::object()) {
  file.merge_patch({{"rules", "stroll"}, {"viewRadius", radius}, {"countdownSeconds", 0}, {"lobbySeconds", 0}});
  return gameFrom(file);
}

double distanceFromViewer(const Match& match, PlayerId viewer, const Entity& entity) {
  const Player* player = match.findPlayer(viewer);
  const Entity* centre = player ? match.stage().world.find(player->entity) : nullptr;
  const auto standings = match.rules().standings();
  if (centre == nullptr && !standings.empty()) centre = &match.stage().world[standings.front().entity];
  return centre ? length(entity.position - centre->position) : 1e300;
}

/// Looks at every entity. `had` are the listener's entities on the tick before, if it got a patch since.
void checkHorizon(const Match& match, const Listener& listener, const std::optional<Json>& had) {
  const double radius = *match.game().viewRadius;
  Json due = stateFor(match, listener.feed.player());
  for (const Entity& entity : match.stage().world.slots()) {
    const std::string id = std::to_string(entity.id.generation);
    const double away = distanceFromViewer(match, listener.feed.player(), entity);
    const bool isOnEdge = std::abs(away - radius) < 1e-9 || std::abs(away - radius * 1.1) < 1e-9;
    const bool lingers = (had && !isOnEdge ? *had : listener.state["entities"]).contains(id);
    if (away > (lingers ? radius * 1.1 + 1e-9 : radius - 1e-9)) due["entities"].erase(id);
  }
  const Player* player = match.findPlayer(listener.feed.player());
  for (const Standing& standing : match.rules().standings()) {
    if (player && standing.entity == player->entity) due["you"]["place"] = standing.place;
  }
  RC_ASSERT(Json::diff(listener.state, due).dump() == "[]");
}

}  // namespace

class ViewRadiusIn : public ::testing::TestWithParam<const char*> {};

TEST_P(ViewRadiusIn, AClientHasWhatIsNearAndKeepsItUntilATenthFurther) {
  Json file = Json::parse(GetParam());
  file.merge_patch(R"({"tickRate": 10, "lobbySeconds": 0.5, "countdownSeconds": 0.3, "resultsSeconds": 0.5})"_json);
  const GamePtr game = gameFrom(file);
  checkProperty(3, [&](std::uint64_t seed) {
    Random random(seed);
    Studio studio(game, seed);
    for (int tick = 0; tick < 120; ++tick) {
      meddle(studio, random);
      std::map<const Listener*, std::pair<int, Json>> before;
      for (Listener& each : studio.listeners) before[&each] = {each.snapshots, each.state["entities"]};
      studio.tick();
      for (const Listener& listener : studio.listeners) {
        if (listener.away || listener.backedUp) continue;
        const auto& [snapshots, had] = before[&listener];
        checkHorizon(*studio.match, listener, snapshots == listener.snapshots ? std::optional(had) : std::nullopt);
      }
    }
  });
}

INSTANTIATE_TEST_SUITE_P(
    EachRuleSet, ViewRadiusIn,
    ::testing::Values(
        R"({"rules": "stroll", "viewRadius": 1, "bots": 9, "roundSeconds": 6, "lateJoin": false})",
        R"({"rules": "hunt", "viewRadius": 3.5, "bots": 2, "roundSeconds": 6, "map": ["H.....#.....", ".##.#...##..", "....#.~.#...", ".##...#....S"]})",
        R"({"rules": "sandbox", "viewRadius": 2, "bots": 2, "roundSeconds": 6, "map": ["P.....#.....", ".##.#...##..", "....#.~.#...", ".##........P"],
            "pickups": [{"at": [[3, 0], [9, 2]], "respawn": 1}], "npcs": [{"strategy": "flee", "count": 8, "touch": {"vanish": 1}}]})",
        R"({"rules": "race", "viewRadius": 20, "seats": 3, "bots": 7, "map": [[0, 0], [-160, 0], [-320, 0]]})"),
    [](const auto& each) { return Json::parse(each.param)["rules"].template get<std::string>(); });

TEST(ViewRadius, AnEventReachesOnlyThoseWhoHaveItsEntityAndAdmins) {
  Studio studio(strollWithin(1, {{"seats", 3}}));
  Listener& waver = studio.join();
  Listener& near = studio.join();
  Listener& far = studio.join();
  Listener& admin = studio.add(PlayerId::none);
  admin.feed.showEverything();
  studio.match->steer(far.feed.player(), {.course = {1, 0}});
  studio.tick(40);
  for (const Listener* listener : {&waver, &far}) ASSERT_TRUE(studio.match->act(listener->feed.player(), "wave"));
  studio.tick();
  EXPECT_THAT(near.topics(), ::testing::Contains("stroll.waved").Times(1));
  EXPECT_EQ(near.events.back()["entity"], waver.state["you"]["entity"]);
  EXPECT_THAT(far.topics(), ::testing::Contains("stroll.waved").Times(1));
  EXPECT_THAT(admin.topics(), ::testing::Contains("stroll.waved").Times(2));
  EXPECT_EQ(admin.state["entities"].size(), 3);
}

TEST(ViewRadius, APlayersBytesDoNotGrowWithTheRoom) {
  const auto bytesAmong = [](int others) {
    Studio studio(strollWithin(1, {{"seats", others + 1}}));
    for (int other = 0; other < others; ++other) {
      studio.match->steer(studio.match->join({}).value(), {.course = {1, 0}});
    }
    Listener& listener = studio.join();
    studio.tick(40);
    EXPECT_EQ(listener.state["players"].size(), others + 1);
    EXPECT_EQ(listener.state["standings"].size(), mostStandingRowsInRadius);
    EXPECT_GT(listener.state["you"]["place"], 0);
    return listener.last.dump().size();
  };
  EXPECT_LE(bytesAmong(300), bytesAmong(30) + 2);
}

TEST(ViewRadius, MustBeAtLeastOne) {
  EXPECT_THAT(refusalOf({{"rules", "stroll"}, {"viewRadius", 0}}), ::testing::HasSubstr("viewRadius is 0"));
}

}  // namespace gamekeeper::testing
