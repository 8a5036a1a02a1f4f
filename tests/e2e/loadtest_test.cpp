// `gamekeeper loadtest` against the real server. Nothing here depends on how fast the machine is.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "server/load/capacity.hpp"
#include "server/load/glance.hpp"
#include "server/load/guest.hpp"
#include "server/load/report.hpp"
#include "server/load/swarm.hpp"
#include "tests/e2e/access/issuer.hpp"
#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"
#include "tests/harness/ports.hpp"

namespace gamekeeper::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string loadUrl(std::uint16_t port) { return fmt::format("ws://127.0.0.1:{}", port); }

Words loadCommand(const std::string& url, Words flags, const Words& prefix = {}) {
  flags.insert(flags.begin(), {"loadtest", url, "--warmup", "1", "--duration", "2", "--json"});
  return gamekeeperWith(flags, prefix);
}

Outcome runLoad(const std::string& url, const Words& flags, const Words& prefix = {}) {
  return Process(loadCommand(url, flags, prefix)).wait();
}

Json loadReport(const Outcome& outcome) {
  if (outcome.out.empty()) throw std::runtime_error(outcome.err);
  return Json::parse(outcome.out);
}

Json soloRace() {
  return {{"rules", "race"},
          {"map", std::filesystem::absolute("server/games/race/heron-park.csv")},
          {"seats", 1},
          {"bots", 1},
          {"countdownSeconds", 0}};
}

/// A swarm inside the test, which can wait for what it wants.
struct LoadParty {
  LoadParty(std::uint16_t port, const std::string& game, Swarm::Habits habits = {})
      : outing{findEndpoint(loadUrl(port)).value(), game},
        swarm([this](std::size_t number) { return makeGuest(outing, number); }, habits) {}

  bool playUntil(const std::function<bool(const Readings&)>& test) {
    swarm.play(90s, [&] { return test(swarm.readings()); });
    return test(swarm.readings());
  }

  Outing outing;
  Swarm swarm;
};

}  // namespace

TEST(Loadtest, ReportsFramesAndAcksAndLeavesItsRooms) {
  const Server server({{"quiet", quietHunt({{"seats", 2}, {"tickRate", 20}})}});
  const Outcome outcome = runLoad(loadUrl(server.port()), {"--game", "quiet", "--players", "5"});
  const Json report = loadReport(outcome);
  EXPECT_EQ(report["seated"], 5);
  EXPECT_EQ(report["errors"], Json::object());
  EXPECT_GT(report["worstFrameRate"], 0);
  EXPECT_LE(report["gapMs"]["p50"], report["gapMs"]["max"]);
  EXPECT_GT(report["ackMs"]["p50"], 0);
  EXPECT_GT(report["bytesPerFrame"], 20);
  EXPECT_EQ(outcome.status, report["keptUp"] ? 0 : 1);
  EXPECT_THAT(outcome.err, HasSubstr("measuring"));
  // Seats that were dropped, and not left, would be held.
  for (const Json& room : server.rooms()) EXPECT_EQ(room["players"], 0);
}

TEST(Loadtest, FindsTheControlsOfEveryBundledGameAndMovesItsPlayers) {
  const Server server;
  std::vector<std::unique_ptr<LoadParty>> parties;
  const Json games = Json::parse(httpGet(server.port(), "/api/games").body).at("games");
  for (const Json& game : games) {
    LoadParty& party = *parties.emplace_back(std::make_unique<LoadParty>(server.port(), game.at("name")));
    party.swarm.resize(game.at("seats"), {});
  }
  const auto playing = [](const auto& party) {
    party->swarm.play(20ms);
    const Readings seen = party->swarm.readings();
    return seen.moved > seen.wanted / 2 && !seen.acks.empty();
  };
  for (const Time end = Clock::now() + 90s; std::ranges::count_if(parties, playing) < std::ssize(parties);)
    ASSERT_LT(Clock::now(), end);
  for (const auto& party : parties) EXPECT_EQ(party->swarm.troubles().total(), 0) << party->outing.game;
}

TEST(Loadtest, ItsPlayersDriveALapWithEitherFormOfMotion) {
  const Folder folder(FileTexts{{"ring.csv", "x,y,width\n0,0,12\n25,25,12\n0,50,12\n-25,25,12\n"}});
  Json game = soloRace();
  game.merge_patch(
      {{"map", folder / "ring.csv"}, {"laps", 1}, {"bots", 0}, {"raceSeconds", 600}, {"resultsSeconds", 600}});
  const Server server({{"solo", game}});
  LoadParty plain(server.port(), "solo");
  LoadParty compact(server.port(), "solo");
  compact.outing.compact = true;
  plain.swarm.resize(1, {});
  compact.swarm.resize(1, {});
  const auto finished = [](const Json& room) { return room["phase"] == "finished"; };
  for (const Time end = Clock::now() + 120s; std::ranges::count_if(server.rooms(), finished) < 2;) {
    ASSERT_LT(Clock::now(), end);
    for (LoadParty* party : {&plain, &compact}) party->swarm.play(20ms);
  }
}

TEST(Loadtest, AGlanceFindsItsOwnEntityInPatchesStepsAndParts) {
  Glance glance(true);
  glance.read(R"({"type":"snapshot","state":{"players":{"7":{"name":"x"}},"entities":{"17":{"x":9,"y":9},)"
              R"("7":{"x":1.5,"y":-2,"heading":0.25,"speed":3}}},"more":true})");
  glance.read(R"({"type":"snapshot","state":{"you":{"player":"7","entity":"7","hud":{"entity":"17"}}}})");
  EXPECT_FALSE(glance.read(R"({"type":"tick","patch":{"entities":{"7":{"speed":4},"17":{"x":8}}}})"));
  glance.read(R"({"type":"tick","motion":[3,1,1,1,1,4,50],"more":true})");
  EXPECT_TRUE(glance.read(R"({"type":"tick","motion":[-100,250,100,10,1,1,1,1]})"));
  EXPECT_EQ(glance.view().position, (Vec2{2, -3}));
  EXPECT_EQ(glance.view().heading, 0.5);
  EXPECT_EQ(glance.view().speed, 5);
}

TEST(Loadtest, TicksWithNothingToSayCountAsServed) {
  const Server server({{"quiet", quietHunt()}});
  LoadParty party(server.port(), "quiet", {.inputsPerSecond = 5});
  party.swarm.resize(1, {});
  EXPECT_TRUE(party.playUntil([](const Readings& seen) { return seen.frames > 5 && seen.quietTicks > seen.frames; }));
}

TEST(Loadtest, PlayersWhoStayBrieflyLeaveAndJoinAgain) {
  const Server server({{"quiet", quietHunt()}});
  LoadParty party(server.port(), "quiet", {.stay = 100ms});
  party.swarm.resize(3, {});
  EXPECT_TRUE(party.playUntil([](const Readings& seen) { return seen.joins >= 20; }));
  EXPECT_EQ(party.swarm.troubles().total(), 0);
}

TEST(Loadtest, ExplainsTheLimitOnAnAddress) {
  const Server server({{"quiet", quietHunt()}}, {"--max-per-address", "2"});
  const Outcome outcome = runLoad(loadUrl(server.port()), {"--game", "quiet", "--players", "4"});
  const Json report = loadReport(outcome);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(report["seated"], 2);
  EXPECT_EQ(report["limit"], "address");
  EXPECT_GE(report["errors"]["too_many_connections"]["count"], 2);
  EXPECT_THAT(report["advice"].get<std::string>(), HasSubstr("--max-per-address 0"));
}

TEST(Loadtest, AWrongUrlOrGameIsOneClearError) {
  Server server({{"quiet", quietHunt()}});
  const std::string url = loadUrl(server.port());
  const auto errorOf = [](const std::string& address, const std::string& game) {
    const Outcome outcome = runLoad(address, {"--game", game});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, IsEmpty());
    return outcome.err;
  };
  EXPECT_THAT(errorOf(url, "quite"), HasSubstr("unknown_game"));
  EXPECT_THAT(errorOf(url + "/elsewhere", "quiet"), HasSubstr("404"));
  EXPECT_THAT(errorOf("ftp" + url.substr(2), "quiet"), HasSubstr("use one such as ws://"));
  EXPECT_THAT(errorOf("wss" + url.substr(2), "quiet"), HasSubstr("use ws://"));
}

TEST(Loadtest, GivesEachPlayerItsOwnToken) {
  const Issuer issuer;
  const Server server({{"quiet", quietHunt()}}, {"--jwt-secret", issuer.key});
  const std::string url = loadUrl(server.port());
  const std::string first = issuer.sign(claimsOf("ada"));
  const Folder folder({{"tokens", first + '\n' + issuer.sign(claimsOf("bo")) + '\n'}});
  EXPECT_THAT(runLoad(url, {"--game", "quiet"}).err, HasSubstr("--auth"));
  EXPECT_THAT(runLoad(url, {"--game", "quiet", "--players", "2", "--auth", first}).err, HasSubstr("need 2 JWTs"));
  const Json report = loadReport(runLoad(url, {"--game", "quiet", "--players", "2", "--auth-file", folder / "tokens"}));
  EXPECT_EQ(report["seated"], 2);
  EXPECT_EQ(report["errors"], Json::object());
}

TEST(Loadtest, PlaysOverTlsOnlyWithATrustedCertificateForTheHost) {
  const Server server({{"quiet", quietHunt()}});
  const Folder folder;
  ASSERT_EQ(Process({"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-addext",
                     "subjectAltName=DNS:localhost", "-keyout", folder / "key", "-out", folder / "cert"})
                .wait()
                .status,
            0);
  Process proxy({"node", std::filesystem::absolute("tests/e2e/tls_proxy.mjs"), std::to_string(server.port()),
                 folder / "key", folder / "cert"});
  const std::string port = std::to_string(awaitPort(proxy));
  const Words flags{"--game", "quiet", "--players", "3"};
  const Words trusting{"SSL_CERT_FILE=" + (folder / "cert")};
  EXPECT_THAT(runLoad("wss://localhost:" + port, flags).err, HasSubstr("bad_certificate"));
  EXPECT_THAT(runLoad("wss://127.0.0.1:" + port, flags, trusting).err, HasSubstr("bad_certificate"));
  const Json report = loadReport(runLoad("https://localhost:" + port, flags, trusting));
  EXPECT_EQ(report["seated"], 3);
  EXPECT_EQ(report["errors"], Json::object());
}

TEST(Loadtest, SpectatorsFollowARedirectToTheNodeThatHasTheRoom) {
  const std::string redisPort = std::to_string(freePort());
  Process redis({"redis-server", "--bind", "127.0.0.1", "--port", redisPort, "--save", ""});
  redis.awaitOutput("Ready to accept connections");
  const Folder games({{"solo.json", soloRace().dump()}});
  const auto startNode = [&](std::uint16_t port) {
    auto node = std::make_unique<Process>(
        gamekeeperWith({"serve", games / "solo.json", "--port", std::to_string(port), "--redis",
                        "redis://127.0.0.1:" + redisPort, "--public-url", loadUrl(port)}));
    awaitPort(*node);
    return node;
  };
  const std::uint16_t homePort = freePort();
  const auto home = startNode(homePort);
  LoadParty players(homePort, "solo");
  players.swarm.resize(1, {});
  Json rooms;
  ASSERT_TRUE(players.playUntil([&](const Readings& /*seen*/) {
    return !(rooms = Json::parse(httpGet(homePort, "/api/rooms").body)["rooms"]).empty();
  }));

  const std::uint16_t otherPort = freePort();
  const auto other = startNode(otherPort);
  LoadParty spectators(otherPort, "");
  spectators.outing.watch = rooms[0].at("room");
  spectators.swarm.resize(3, {});
  EXPECT_TRUE(spectators.playUntil([](const Readings& seen) { return seen.worstFrameRate > 0; }));
  EXPECT_EQ(spectators.swarm.troubles().total(), 0);
}

TEST(Loadtest, AnInterruptedTestReportsAndLeaves) {
  const Server server({{"quiet", quietHunt()}});
  Process load(gamekeeperWith(
      {"loadtest", loadUrl(server.port()), "--game", "quiet", "--players", "2", "--warmup", "0", "--duration", "120"}));
  load.awaitLog("measuring");
  const Outcome outcome = load.stop();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("until interrupted"));
  for (const Json& room : server.rooms()) EXPECT_EQ(room["players"], 0);
}

TEST(Loadtest, TheSearchNeverClaimsMoreThanTheServerSeats) {
  const Server server({{"quiet", quietHunt()}}, {"--max-per-address", "1"});
  const Json report = loadReport(runLoad(loadUrl(server.port()), {"--game", "quiet", "--capacity", "--players", "2"}));
  EXPECT_LE(report.at("capacity"), 1);
  EXPECT_TRUE(report["errors"].contains("too_many_connections"));
}

TEST(Loadtest, TheSearchEndsWithinItsPrecisionOfAnyCapacity) {
  for (std::size_t truth = 0; truth < 3000; truth += 1 + truth / 9) {
    for (const CapacitySearch search : {CapacitySearch{100, 2000}, CapacitySearch{800, 2000, 8, 1.1}}) {
      int trials = 0;
      const std::size_t found = findCapacity(search, [&](std::size_t players) {
        EXPECT_TRUE(players > 0 && players <= search.most && players % search.unit == 0) << players;
        ++trials;
        return players <= truth ? Trial::passed : Trial::failed;
      });
      EXPECT_LE(found, truth);
      EXPECT_GE(found + found / 20 + search.unit, std::min(truth, search.most));
      EXPECT_LT(trials, 40);
    }
  }
}

TEST(Loadtest, BlamesItselfOnlyWhenItWasShortOfTime) {
  EXPECT_EQ(LoadReport::blame({.seconds = 10, .busySeconds = 5}, {}), "server");
  EXPECT_EQ(LoadReport::blame({.seconds = 10, .busySeconds = 9.5}, {}), "generator");
  EXPECT_EQ(LoadReport::blame({.seconds = 10, .busySeconds = 1, .stalledSeconds = 1}, {}), "generator");
}

TEST(Loadtest, PercentilesAreRightToATenthOfAMillisecond) {
  Delays delays;
  for (int each = 1; each < 1000; ++each) delays.add(each * 1ms);
  delays.add(1min);
  EXPECT_NEAR(delays.percentile(0.5), 500, 0.11);
  EXPECT_NEAR(delays.percentile(0.99), 990, 0.11);
  EXPECT_EQ(delays.percentile(1), 60'000);
}

}  // namespace gamekeeper::testing
