// What the operator's tokens and a room's code keep closed, and how fast they can be guessed.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/e2e/access/issuer.hpp"
#include "tests/e2e/access/requests.hpp"
#include "tests/server/metrics/samples.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// A server whose tokens are its own, fetched as an operator would.
struct Locked {
  explicit Locked(const Words& flags = {}) : server({{"quiet", quietHunt()}}, withData(flags)) {}

  Words withData(Words flags) const {
    flags.insert(flags.end(), {"--data", data / "data"});
    return flags;
  }

  std::string printed(const Words& command) const {
    std::string token = runGamekeeper(withData(command)).out;
    std::erase(token, '\n');
    return token;
  }

  Folder data;
  Server server;
  std::string admin = printed({"token"});
  std::string read = printed({"token", "--read"});
};

Words adminOnlyRoutes(const std::string& code) {
  const std::string room = " /api/admin/rooms/" + code;
  return {"GET /api/admin/rooms",
          "POST /api/admin/rooms",
          "GET" + room,
          "DELETE" + room,
          "DELETE" + room + "/players/1",
          "POST" + room + "/mode",
          "POST" + room + "/difficulty",
          "POST" + room + "/start",
          "POST" + room + "/pause",
          "POST" + room + "/resume",
          "POST" + room + "/step",
          "DELETE /api/admin/results?through=1",
          "GET /api/admin/recordings",
          "GET /api/admin/recordings/a",
          "GET /api/admin/nodes",
          "POST /api/admin/nodes/a/drain"};
}

}  // namespace

TEST(Credentials, ByDefaultNoAdminRouteOpensWithoutItsToken) {
  const Locked locked;
  Client host(locked.server);
  const std::string code = host.enter(createGame()).welcome.at("room");
  for (const std::string& route : adminOnlyRoutes(code)) {
    for (const std::string& headers :
         {std::string(), bearing(""), bearing(locked.admin.substr(1)), bearing(host.welcome.at("token"))})
      EXPECT_EQ(ask(locked.server, route, headers, "{}").status, 401) << route;
    EXPECT_EQ(ask(locked.server, route, bearing(locked.read), "{}").status, 403) << route;
  }
  for (const std::string route : {"GET /metrics", "GET /api/admin/results"}) {
    EXPECT_EQ(ask(locked.server, route).status, 401) << route;
    EXPECT_EQ(ask(locked.server, route, bearing(locked.read)).status, 200) << route;
    EXPECT_EQ(ask(locked.server, route, "authorization: bearer " + locked.admin + "\r\n").status, 200) << route;
  }
  EXPECT_THAT(ask(locked.server, "GET /api/admin/rooms", bearing(locked.admin)).body, HasSubstr(code));
  host.catchUp();
  EXPECT_EQ(host.state.at("phase"), "lobby");
}

TEST(Credentials, NoOtherSpellingOfAPathGetsRoundTheLock) {
  const Locked locked;
  Client host(locked.server);
  const std::string code = host.enter(createGame()).welcome.at("room");
  for (const std::string path :
       {"/api/rooms", "/api/%61dmin/rooms", "/api%2Fadmin%2Frooms", "//api/admin/rooms", "/api/rooms/../admin/rooms",
        "/API/ADMIN/rooms", "/api/admin/results/../rooms", "/api/admin/rooms?/api/admin/results", "/metrics"}) {
    for (const std::string& headers : {std::string(), bearing(locked.read)})
      EXPECT_THAT(ask(locked.server, "GET " + path, headers).body, Not(HasSubstr(code))) << path;
  }
  for (const std::string name : {"../admin-token", "..%2Fadmin-token", "%2E%2E%2Fadmin-token%00.gz"})
    EXPECT_EQ(ask(locked.server, "GET /api/admin/recordings/" + name, bearing(locked.admin)).status, 404) << name;
  Client stranger(locked.server);
  EXPECT_NE(stranger.enter(joinGame()).welcome.at("room"), code);
}

TEST(Credentials, OnlyAWatcherWithTheAdminTokenSeesWhatFogHides) {
  const Locked locked;
  Client hider(locked.server);
  hider.enter(createGame()).request(typed("start"));
  hider.untilPhase("playing");
  const std::string entity = hider.state.at("you").at("entity");
  Client watcher(locked.server);
  for (const std::string& wrong : {locked.read, hider.welcome.at("token").get<std::string>()})
    EXPECT_EQ(watcher.outcomeOf(toRoomOf(hider, "watch", {{"admin", wrong}})), "bad_auth");
  watcher.enter(toRoomOf(hider, "watch"));
  EXPECT_NE(watcher.outcomeOf(typed("minds", {{"on", true}})), "ok");
  watcher.catchUp();
  EXPECT_THAT(watcher.transcript, Not(HasSubstr(R"("kind":"hider")")));
  Client admin(locked.server);
  admin.enter(toRoomOf(hider, "watch", {{"admin", locked.admin}}));
  EXPECT_EQ(admin.state.at("entities").at(entity).at("kind"), "hider");
}

TEST(Credentials, TheTokensAreForTheOwnerAloneAndOutliveARestart) {
  Locked locked;
  for (const std::string name : {"data/admin-token", "data/read-token"})
    EXPECT_EQ(std::filesystem::status(locked.data / name).permissions(), std::filesystem::perms{0600});
  locked.server.process().stop();
  const Server again({{"quiet", quietHunt()}}, locked.withData({}));
  EXPECT_EQ(ask(again, "GET /api/admin/rooms", bearing(locked.admin)).status, 200);
}

TEST(Credentials, NoSecretIsLoggedEvenAtDebugLevel) {
  const Issuer issuer;
  Locked locked({"--log-level", "debug", "--jwt-secret", issuer.key});
  const std::string jwt = issuer.sign(claimsOf("ada"));
  Client host(locked.server);
  const Json welcome = host.enter(createGame("quiet", {{"auth", jwt}})).welcome;
  Client other(locked.server);
  other.request(joinGame("quiet", {{"auth", jwt + "A"}}));
  other.request(toRoomOf(host, "watch", {{"auth", jwt}, {"admin", locked.read}}));
  other.request(host.resumption());
  for (const std::string& route : adminOnlyRoutes(welcome.at("room"))) {
    if (!route.ends_with("drain")) ask(locked.server, route, bearing(locked.admin), "{}");
    ask(locked.server, route, bearing(locked.read + "A"), "{}");
  }
  const Outcome outcome = locked.server.process().stop();
  EXPECT_THAT(outcome.err, HasSubstr(R"("level":"debug")"));
  for (const std::string& secret :
       Words{locked.admin, locked.read, issuer.key, jwt, welcome.at("token"), welcome.at("room")})
    EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr(secret)));
}

TEST(Credentials, EveryKindOfWrongGuessIsLimitedForItsAddressAlone) {
  const Locked locked({"--trusted-proxy", "127.0.0.1"});
  Client host(locked.server);
  const std::string code = host.enter(createGame()).welcome.at("room");
  const std::string seat = host.welcome.at("token");
  int addresses = 0;
  for (const Json& wrong : {typed("join", {{"room", "22222222"}}), typed("watch", {{"room", "22222222"}}),
                            typed("resume", {{"token", "22222222" + seat.substr(8)}}),
                            typed("watch", {{"room", code}, {"admin", "wrong"}})}) {
    Client guesser(locked.server, 0, forwarding("192.0.2." + std::to_string(++addresses)));
    const int tries = triesUntilStopped([&] { return guesser.outcomeOf(wrong); });
    EXPECT_GE(tries, 300) << wrong;
    EXPECT_LT(tries, 1000) << wrong;
  }
  const std::string headers = forwarding("192.0.2.99") + bearing("wrong");
  EXPECT_LT(triesUntilStopped([&] { return Json::parse(ask(locked.server, "GET /metrics", headers).body).at("code"); }),
            1000);
  EXPECT_EQ(Client(locked.server, 0, forwarding("192.0.2.100")).outcomeOf(toRoomOf(host)), "welcome");
}

TEST(Credentials, AGuesserWhoIsStoppedCannotTellARightGuessFromAWrongOne) {
  const Locked locked;
  Client host(locked.server);
  host.enter(createGame());
  // The address gains a guess every half second, which may fall between the two requests.
  const auto isStopped = [&](const std::function<bool(Client&)>& guessRightly) {
    return eventually([&] {
      Client guesser(locked.server);
      triesUntilStopped([&] { return guesser.outcomeOf(typed("join", {{"room", "22222222"}})); });
      return guessRightly(guesser);
    });
  };
  EXPECT_TRUE(
      isStopped([&](Client& guesser) { return guesser.outcomeOf(toRoomOf(host, "watch")) == "too_many_guesses"; }));
  // The operator's tokens have an allowance of their own.
  EXPECT_TRUE(isStopped(
      [&](Client& /*guesser*/) { return ask(locked.server, "GET /metrics", bearing(locked.admin)).status == 200; }));
  EXPECT_TRUE(eventually([&] {
    triesUntilStopped(
        [&] { return Json::parse(ask(locked.server, "GET /metrics", bearing("wrong")).body).at("code"); });
    return ask(locked.server, "GET /metrics", bearing(locked.admin)).status == 429;
  }));
  for (const Json& after : {Json(0), Json("no number")}) {
    const Json resume =
        typed("resume", {{"token", host.welcome.at("token").get<std::string>() + "A"}, {"after", after}});
    EXPECT_TRUE(isStopped([&](Client& guesser) { return guesser.outcomeOf(resume) == "too_many_guesses"; })) << resume;
  }
  EXPECT_EQ(Client(locked.server).outcomeOf(joinGame()), "welcome");
  EXPECT_EQ(Client(locked.server).outcomeOf(host.resumption()), "welcome");
}

TEST(Scrape, ItShowsWhatHappenedAndPromtoolAcceptsIt) {
  const Locked locked;
  Client host(locked.server);
  host.enter(createGame());
  Client watcher(locked.server);
  watcher.request(typed("watch", {{"room", "22222222"}}));
  watcher.enter(toRoomOf(host, "watch"));
  Client rude(locked.server);
  rude.sendText(std::string(20'000, ' '));
  rude.closing();
  HttpReply reply;
  const Samples expected{{"gamekeeper_rooms", 1},
                         {"gamekeeper_players", 1},
                         {"gamekeeper_connected_players", 1},
                         {"gamekeeper_spectators", 1},
                         {"gamekeeper_connections", 2},
                         {"gamekeeper_store_up", 1},
                         {R"(gamekeeper_refusals_total{code="too_large"})", 1},
                         {R"(gamekeeper_refusals_total{code="room_not_found"})", 1}};
  EXPECT_TRUE(eventually([&] {
    reply = ask(locked.server, "GET /metrics", bearing(locked.read));
    const Samples samples = samplesIn(reply.body);
    return std::ranges::includes(samples, expected) && samples.at("gamekeeper_checkpoints_total") > 0;
  })) << reply.body;
  const Samples samples = samplesIn(reply.body);
  EXPECT_GT(samples.at("gamekeeper_sent_bytes_total"), host.transcript.size() + watcher.transcript.size());
  for (const std::string name :
       {"ticks_total", "tick_seconds_count", "tick_lateness_seconds_count", "commit_seconds_count"})
    EXPECT_GT(samples.at("gamekeeper_" + name), 0) << name;
  EXPECT_THAT(reply.head, HasSubstr("Content-Type: text/plain; version=0.0.4"));
  const Outcome checked = checkWithPromtool(reply.body);
  EXPECT_EQ(checked.status, 0) << checked.err;
}

}  // namespace gamekeeper::testing
