// The command line, the logs and HTTP.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::HasSubstr;

Words gameNamesOn(std::uint16_t port) {
  const Json listed = Json::parse(httpGet(port, "/api/games").body);
  Words names;
  for (const Json& game : listed.at("games")) names.push_back(game.at("name"));
  return names;
}

/// What `serve` says as it refuses a folder with these files.
std::string refusalToServe(const std::map<std::string, std::string>& files) {
  const Folder folder(files);
  const Outcome outcome = runGamekeeper({"serve", "--port", "0", folder / ""});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  return outcome.err;
}

}  // namespace

TEST(Serve, WithNoPathItServesTheBundledGamesFromAnyFolder) {
  const Server server;
  const Words names = gameNamesOn(server.port());
  EXPECT_THAT(names, ::testing::IsSupersetOf({"hunt", "race"}));
  for (const std::string& name : names) EXPECT_FALSE(Client(server).enter(joinGame(name)).me().empty());
}

TEST(Serve, AFolderGivesItsGameFilesAndGameFoldersAndNoOtherJson) {
  const std::string game = quietHunt().dump();
  const Folder folder({{"one.json", game}, {"two/game.json", game}, {"package.json", "{}"}, {"notes.txt", "rules"}});
  Process server(gamekeeperWith({"serve", folder / ""}, {"GAMEKEEPER_PORT=0"}));
  const std::uint16_t port = awaitPort(server);
  EXPECT_NE(port, 7350);
  EXPECT_EQ(gameNamesOn(port), (Words{"one", "two"}));
}

TEST(Serve, ABadGameFileStopsItBeforeItListensNamingTheFileFieldAndRemedy) {
  EXPECT_THAT(
      refusalToServe({{"bad.json", quietHunt(R"({"modes": [{"id": "a"}, {"id": "b", "duration": -5}]})"_json).dump()}}),
      HasSubstr("bad.json: modes[1].duration is -5; use a number of seconds above 0"));
  EXPECT_THAT(refusalToServe({{"bad.json", quietHunt({{"tickrate", 20}}).dump()}}),
              HasSubstr(R"(bad.json: unknown key "tickrate"; did you mean "tickRate"?)"));
  EXPECT_THAT(refusalToServe({{"bad.json", quietHunt({{"map", "gone.txt"}}).dump()}}),
              HasSubstr("gone.txt: cannot be read"));
  EXPECT_THAT(refusalToServe({{"bad.json", "{\"rules\": \"hunt\",\n}"}}), HasSubstr("line 2"));
  EXPECT_THAT(refusalToServe({{"a.json", quietHunt().dump()}, {"a/game.json", quietHunt().dump()}}),
              HasSubstr("already named"));
  EXPECT_THAT(refusalToServe({}), HasSubstr("has no games"));
}

TEST(Serve, APortInUseIsSaidPlainly) {
  const Server server({{"quiet", quietHunt()}});
  const std::string port = std::to_string(server.port());
  const Outcome outcome = runGamekeeper({"serve", "--port", port});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("port " + port + " is already in use"));
}

TEST(Serve, ItsLogIsJsonLinesThatHoldNoSecret) {
  Server server({{"qu\"iet", quietHunt()}}, {"--log-level", "debug"});
  const Json welcome = Client(server).enter(createGame("qu\"iet")).welcome;
  const Outcome outcome = server.process().stop();
  EXPECT_EQ(outcome.status, 0);
  Words messages;
  std::istringstream lines(outcome.err);
  for (std::string line; std::getline(lines, line);) messages.push_back(Json::parse(line).at("message"));
  EXPECT_THAT(messages, ::testing::IsSupersetOf({"listening", "room opened", "stopping", "stopped"}));
  EXPECT_FALSE(outcome.err.contains(welcome["room"].get<std::string>()));
}

TEST(CommandLine, WrongUsageExitsWithTwo) {
  for (const Words& arguments : std::vector<Words>{{},
                                                   {"serv"},
                                                   {"serve", "--port", "70000"},
                                                   {"serve", "--threads", "0"},
                                                   {"simulate"},
                                                   {"simulate", "hunt", "--seed", "-1"}}) {
    const Outcome outcome = runGamekeeper(arguments);
    EXPECT_EQ(outcome.status, 2) << outcome.err;
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_EQ(Process(gamekeeperWith({"serve"}, {"GAMEKEEPER_PORT=many"})).wait().status, 2);
  EXPECT_EQ(runGamekeeper({"--help"}).status, 0);
  EXPECT_EQ(runGamekeeper({"simulate", "nothing"}).status, 1);
}

TEST(Simulate, TheSeedDecidesTheMatch) {
  const auto play = [](const std::string& seed) {
    return Json::parse(runGamekeeper({"simulate", "hunt", "--seed", seed, "--json"}).out);
  };
  const Json first = play("1");
  EXPECT_EQ(first, play("1"));
  EXPECT_NE(first["hash"], play("18446744073709551615")["hash"]);
  EXPECT_TRUE(first["hash"].is_string());
  EXPECT_GT(first["ticks"], 0);
  EXPECT_EQ(first["standings"][0]["place"], 1);
}

TEST(Simulate, ARacesRowsHaveItsFiguresAsJsonAndAsATable) {
  const Json result = Json::parse(runGamekeeper({"simulate", "race", "--json"}).out);
  const std::string table = runGamekeeper({"simulate", "race"}).out;
  for (const std::string key : {"place", "laps", "bestLap", "barrierHits", "offRoadTicks"}) {
    EXPECT_TRUE(result["standings"][0][key].is_number()) << key;
    EXPECT_THAT(table, HasSubstr(key));
  }
  EXPECT_THAT(table, HasSubstr("hash: " + result["hash"].get<std::string>()));
}

TEST(Simulate, ManyMatchesGiveTheSameReportOnAnyNumberOfThreads) {
  const Folder folder(FileTexts{
      {"duel.json",
       R"({"rules": "race", "map": [[0, 0], [300, 0], [400, 200]], "bots": [{"difficulty": "dumb"}, {"difficulty": "smart"}]})"}});
  const auto report = [&](const std::string& threads) {
    return runGamekeeper(
        {"simulate", folder / "duel.json", "--matches", "12", "--rotate", "--threads", threads, "--json"});
  };
  const Outcome outcome = report("3");
  EXPECT_EQ(outcome.out, report("1").out);
  EXPECT_THAT(outcome.err, HasSubstr("12/12"));
  const Json result = Json::parse(outcome.out);
  EXPECT_EQ(
      result["groups"][0]["wins"].get<int>() + result["groups"][1]["wins"].get<int>() + result["draws"].get<int>(), 12);
  std::vector<double> meanGridSlots;
  for (const Json& figure : result["figures"]) {
    if (figure["figure"] == "grid") meanGridSlots.push_back(figure["mean"]);
  }
  EXPECT_EQ(meanGridSlots, (std::vector{1.5, 1.5}));
}

TEST(Simulate, ItDrawsTrailsWithTheUsersTextAsText) {
  const Folder folder({{"a<b>&c.json", quietHunt({{"bots", 1}, {"roundSeconds", 5}}).dump()}});
  EXPECT_EQ(runGamekeeper({"simulate", folder / "a<b>&c.json", "--svg", folder / "out.svg"}).status, 0);
  const std::string svg = Process({"cat", folder / "out.svg"}).wait().out;
  EXPECT_THAT(svg,
              ::testing::AllOf(HasSubstr("<polyline"), HasSubstr("normal seeker"), HasSubstr("a&#60;b&#62;&#38;c")));
  EXPECT_THAT(runGamekeeper({"simulate", "hunt", "--svg", folder / "no/out.svg"}).err,
              HasSubstr("out.svg: cannot be written"));
}

TEST(Http, TheOpenRoutesAnswerAnyOriginAndOthersSayWhyNot) {
  const Server server({{"quiet", quietHunt()}});
  for (const std::string path :
       {"/asyncapi.json", "/openapi.json", "/healthz", "/readyz", "/api/games", "/api/rooms?any=1"}) {
    const HttpReply reply = httpGet(server.port(), path);
    EXPECT_EQ(reply.status, 200) << path;
    EXPECT_THAT(reply.head, HasSubstr("Access-Control-Allow-Origin: *"));
    EXPECT_TRUE(Json::accept(reply.body));
  }
  EXPECT_EQ(httpGet(server.port(), "/nowhere").status, 404);
  EXPECT_EQ(httpGet(server.port(), "/ws").status, 426);
  EXPECT_EQ(httpExchange(server.port(), "POST /healthz HTTP/1.0\r\n\r\n").status, 405);
  EXPECT_EQ(httpExchange(server.port(), "HEAD /healthz HTTP/1.0\r\n\r\n").body, "");
  EXPECT_EQ(httpExchange(server.port(), "nonsense\r\n\r\n").status, 400);
  EXPECT_EQ(
      httpExchange(server.port(), "GET /ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
          .status,
      400);
  EXPECT_THAT(httpExchange(server.port(), "GET /healthz HTTP/1.1\r\n\r\nGET /api/rooms HTTP/1.0\r\n\r\n").body,
              HasSubstr("rooms"));
}

TEST(Docs, TheQuickStartsClientPlaysTheBundledHunt) {
  const Server server;
  Process client({"node", std::filesystem::absolute("docs/examples/client.mjs"),
                  "ws://127.0.0.1:" + std::to_string(server.port()) + "/ws"});
  EXPECT_THAT(client.awaitOutput("round.started"), HasSubstr(R"("kind":"hider")"));
}

}  // namespace gamekeeper::testing
