// The sandbox and rail games, played by clients over real sockets.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"

namespace gamekeeper::testing {
namespace {

std::vector<Json> entitiesOfKind(const Client& client, const std::string& kind) {
  std::vector<Json> found;
  for (const Json& entity : client.state.at("entities")) {
    if (entity["kind"] == kind) found.push_back(entity);
  }
  return found;
}

bool hasHeard(const Client& client, const std::string& topic) { return std::ranges::count(client.topics(), topic) > 0; }

}  // namespace

TEST(AiGames, AClientOpensADoorTakesAGemAndIsCaughtByAGuardInTheSandbox) {
  const Server server({{"vault", R"({
    "rules": "sandbox", "map": ["P..D........", "####........"], "seats": 1, "tickRate": 50, "countdownSeconds": 0,
    "roundSeconds": 600, "speed": 10, "fog": true, "sight": 20, "pickups": [{"kind": "gem", "at": [5, 0], "points": 10}],
    "npcs": [{"kind": "guard", "at": [11, 0], "facing": "left", "strategy": {"type": "guard", "sight": 5},
              "touch": {"catch": true, "points": -3}}]})"_json}});
  Client client(server);
  client.enter(joinGame("vault", {{"subscribe", {"door.*", "pickup.*", "npc.*", "sandbox.*"}}})).untilPhase("playing");
  EXPECT_EQ(client.world["doors"]["points"], "[[3, 0, 0]]"_json);
  client.send(typed("input", {{"move", {5, 0}}}));
  client.until([&] { return client.me()["x"] == 2.2; });
  EXPECT_THAT(client.transcript, ::testing::Not(::testing::HasSubstr("guard")));

  EXPECT_EQ(client.outcomeOf(typed("action", {{"name", "door"}})), "ok");
  client.until([&] { return !entitiesOfKind(client, "guard").empty(); });
  EXPECT_EQ(entitiesOfKind(client, "guard")[0]["alert"], "calm");
  client.until([&] { return hasHeard(client, "sandbox.caught"); });
  EXPECT_THAT(client.topics(),
              ::testing::ElementsAre("door.opened", "pickup.taken", "npc.spotted", "npc.touched", "sandbox.caught"));
  EXPECT_EQ(client.me()["score"], 7);
  EXPECT_EQ(client.me()["x"], 0);
}

TEST(AiGames, AClientPlaysTheBundledSandboxToItsResults) {
  const Server server;
  Client client(server);
  client.enter(createGame("sandbox", {{"name", "Ada"}, {"options", {{"seats", 1}, {"roundSeconds", 1}}}}));
  const Json start = client.me();
  const std::vector<Json> hens = entitiesOfKind(client, "hen");
  client.send(typed("input", {{"move", {1, 0}}}));
  client.untilPhase("finished");
  EXPECT_NEAR(client.me()["x"].get<double>() - start["x"].get<double>(), 4, 0.01);
  EXPECT_NE(entitiesOfKind(client, "hen"), hens);
  EXPECT_THAT(client.state["results"], ::testing::SizeIs(3));
}

TEST(AiGames, AClientPlaysTheBundledRailGameAgainstItsBots) {
  const Server server;
  Client client(server);
  client.enter(createGame("rail", {{"subscribe", "rail.collected"}, {"options", {{"seats", 1}, {"tokensToWin", 1}}}}));
  const Json start = client.me();
  client.send(typed("input", {{"seq", 1}, {"turn", "left"}}));
  client.until([&] { return client.state["you"]["hud"].contains("turn"); });
  client.untilPhase("finished");
  EXPECT_NE(client.me(), start);
  ASSERT_THAT(client.topics(), ::testing::ElementsAre("rail.collected"));
  EXPECT_EQ(client.state["winner"], client.events[0]["entity"]);
}

}  // namespace gamekeeper::testing
