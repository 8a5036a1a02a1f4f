// Whole rounds, played by clients over real sockets.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "server/load/pilot.hpp"
#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::ElementsAre;

/// Answers each tick with an input, until the test holds.
void driveUntil(Client& client, const std::function<bool()>& test) {
  const Pilot pilot(client.world);
  std::size_t near = Pilot::unplaced;
  for (int seq = 1; !test(); ++seq) {
    const Json& car = client.me();
    const Input input = pilot.drive({{car["x"], car["y"]}, car["heading"], car["speed"]}, near);
    client.send(
        typed("input", {{"seq", seq}, {"throttle", input.throttle}, {"brake", input.brake}, {"steer", input.steer}}));
    client.nextOf("tick");
  }
}

int countOfKind(const Client& client, const std::string& kind) {
  const Json& entities = client.state.at("entities");
  return static_cast<int>(
      std::count_if(entities.begin(), entities.end(), [&](const Json& each) { return each["kind"] == kind; }));
}

void walkUntil(Client& client, const std::string& move, const std::function<bool()>& test) {
  client.send(typed("input", {{"move", move}}));
  client.until(test);
  client.send(typed("input", {{"move", "none"}}));
  client.catchUp();
}

}  // namespace

TEST(Play, ASeekerBotCatchesAHiderAndTheNextRoundBegins) {
  const Server server({{"short", quietHunt({{"map", {"H.......S"}},
                                            {"bots", 1},
                                            {"lobbySeconds", 0.2},
                                            {"countdownSeconds", 0.1},
                                            {"resultsSeconds", 0.2}})}});
  Client hider(server);
  hider.enter(joinGame("short", {{"name", "Ada"}, {"subscribe", {"round.*", "hunt.caught"}}}));
  hider.untilPhase("finished");
  EXPECT_EQ(hider.state["winner"], "seekers");
  EXPECT_THAT(hider.state["results"],
              ::testing::Contains(::testing::Truly([](const Json& row) { return row.value("name", "") == "Ada"; })));
  hider.until([&] { return hider.state["round"] == 2; });
  EXPECT_THAT(hider.topics(), ElementsAre("round.lobby", "round.countdown", "round.started", "hunt.caught",
                                          "round.finished", "round.lobby"));
  EXPECT_FALSE(hider.state.contains("results"));
  EXPECT_EQ(hider.me()["x"], 0);
}

TEST(Play, HidersWhoOutlastTheRoundWin) {
  const Server server(
      {{"short",
        quietHunt({{"map", {"H" + std::string(60, '.') + "S"}}, {"bots", 1}, {"seats", 1}, {"roundSeconds", 1}})}});
  Client hider(server);
  hider.enter(joinGame("short")).untilPhase("playing");
  const std::int64_t endsAt = hider.state["phaseEndsAt"];
  EXPECT_EQ(hider.outcomeOf(typed("action", {{"name", "lure"}})), "ok");
  hider.until([&] { return countOfKind(hider, "lure") == 1; });
  hider.untilPhase("finished");
  EXPECT_EQ(hider.tick, endsAt);
  EXPECT_EQ(hider.state["winner"], "hiders");
}

TEST(Play, ATapThatIsReleasedBeforeTheTickMovesOneCell) {
  const Server server({{"quiet", quietHunt({{"seats", 1}})}});
  Client hider(server);
  hider.enter(joinGame()).untilPhase("playing");
  hider.sendBytes(clientFrame(Opcode::text, R"({"type":"input","seq":1,"move":"right"})") +
                  clientFrame(Opcode::text, R"({"type":"input","seq":2,"move":"none"})"));
  hider.until([&] { return hider.me()["x"] == 1; });
  for (const std::int64_t later = hider.tick + 50; hider.request(typed("ping"))["tick"] < later;) {
  }
  EXPECT_EQ(hider.ack, 2);
  EXPECT_EQ(hider.me()["x"], 1);
}

TEST(Play, EachSideIsSentOnlyTheOpponentsThatItSees) {
  const Json sides = R"({"seats": {"hiders": 1, "seekers": 1}, "map": ["H#########", "..........", "#########S"],
    "hiders": {"speed": 10, "sight": {"range": 20}}, "seekers": {"speed": 5, "sight": {"range": 3, "angle": 360}}})"_json;
  const Server server({{"fog", quietHunt(sides)}});
  Client hider(server);
  Client seeker(server);
  Client spectator(server);
  hider.enter(createGame("fog", {{"team", "hiders"}, {"subscribe", "*"}}));
  spectator.enter(toRoomOf(hider, "watch", {{"subscribe", "*"}}));
  seeker.enter(toRoomOf(hider, "join", {{"team", "seekers"}, {"subscribe", "*"}})).untilPhase("playing");
  walkUntil(seeker, "up", [&] { return seeker.me()["y"] == 1; });
  hider.request(typed("action", {{"name", "lure"}}));
  hider.catchUp();
  EXPECT_FALSE(hider.transcript.contains(R"("kind":"seeker")"));

  // Down the corridor the hider now watches a seeker that does not see it.
  walkUntil(hider, "down", [&] { return countOfKind(hider, "seeker") == 1; });
  seeker.catchUp();
  EXPECT_FALSE(seeker.transcript.contains(R"("kind":"hider")"));

  walkUntil(seeker, "left", [&] { return countOfKind(seeker, "hider") == 1; });
  walkUntil(seeker, "right", [&] { return countOfKind(seeker, "hider") == 0; });
  spectator.catchUp();
  EXPECT_FALSE(spectator.transcript.contains(R"("x":)"));
}

TEST(Play, AClientRacesBotsOverTheLineToTheResults) {
  const Server server(
      {{"sprint", R"({"rules": "race", "map": [[0, 0], [50, 0], [100, 15], [150, 15]], "seats": 1, "bots": 2,
    "countdownSeconds": 0.2, "car": {"acceleration": 20, "grip": 40, "braking": 40},
    "modes": [{"id": "double-score", "at": 0.5, "duration": 1, "effects": {"score": 2}}]})"_json}});
  Client driver(server);
  driver.enter(joinGame("sprint", {{"subscribe", {"mode.*", "race.finished"}}})).untilPhase("playing");
  driveUntil(driver, [&] { return driver.state["phase"] == "finished"; });
  EXPECT_THAT(driver.topics(),
              ElementsAre("mode.started", "mode.completed", "race.finished", "race.finished", "race.finished"));
  EXPECT_EQ(driver.events[1]["tick"].get<int>() - driver.events[0]["tick"].get<int>(), 20);
  ASSERT_EQ(driver.state["results"].size(), 3);
  for (std::size_t row = 0; row < 3; ++row) {
    EXPECT_EQ(driver.state["results"][row]["finished"], true);
    EXPECT_EQ(driver.state["results"][row]["entity"], driver.events[2 + row]["entity"]);
  }
}

TEST(Play, AClientDrivesOnMonzaThroughItsFirstCheckpoint) {
  const auto monza = testData("circuits/tracks/Monza.csv");
  if (!monza) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  const Json car{{"acceleration", 60}, {"grip", 200}, {"braking", 200}, {"topSpeed", 140}};
  const Server server({{"monza",
                        {{"rules", "race"},
                         {"map", *monza},
                         {"seats", 1},
                         {"bots", 3},
                         {"tickRate", 60},
                         {"countdownSeconds", 0},
                         {"car", car}}}});
  Client driver(server);
  driver.enter(joinGame("monza")).untilPhase("playing");
  EXPECT_NEAR(driver.world["road"]["length"].get<double>(), 5793, 5793 * 0.003);
  EXPECT_EQ(driver.world["road"]["closed"], true);
  driveUntil(driver, [&] { return driver.state["you"]["hud"]["checkpoint"] == 2; });
  EXPECT_GT(std::hypot(driver.me()["x"].get<double>(), driver.me()["y"].get<double>()), 1000);
  EXPECT_EQ(driver.state["standings"].size(), 4);
}

TEST(Play, TheLargestMapArrivesInParts) {
  const std::string wall(4096, '#');
  std::string map;
  for (int row = 0; row < 4095; ++row) map.append(wall) += '\n';
  const Folder folder(FileTexts{{"vast.txt", map + "H..S"}});
  const Server server({{"vast", quietHunt({{"map", folder / "vast.txt"}})}});
  Client client(server);
  client.enter(joinGame("vast"));
  const Json& rows = client.world["grid"]["rows"];
  ASSERT_EQ(rows.size(), 4096);
  EXPECT_EQ(std::count(rows.begin(), rows.end(), Json(wall)), 4095);
  EXPECT_EQ(rows[4095], "...." + wall.substr(4));
  EXPECT_EQ(client.me()["y"], 4095);
}

}  // namespace gamekeeper::testing
