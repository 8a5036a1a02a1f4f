// Origins, proxies, and the limits on connections.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <ctime>
#include <deque>

#include "tests/e2e/access/requests.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string fromPage(const std::string& origin) { return "Origin: " + origin + "\r\n"; }

std::vector<Descriptor> silentSockets(std::uint16_t port, std::size_t count) {
  std::vector<Descriptor> sockets(count);
  for (Descriptor& socket : sockets) socket = connectTo(port);
  return sockets;
}

double processorSecondsOf(pid_t process) {
  clockid_t clock{};
  timespec used{};
  EXPECT_EQ(clock_getcpuclockid(process, &clock), 0);
  clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

}  // namespace

TEST(Doors, ByDefaultAPageOfAnyOriginMayConnectAndSendAToken) {
  const Server server({{"quiet", quietHunt()}});
  EXPECT_EQ(greetingFor(server, fromPage("https://any.example")), "pong");
  const HttpReply preflight = ask(server, "OPTIONS /api/admin/rooms", fromPage("https://any.example"));
  EXPECT_EQ(preflight.status, 200);
  EXPECT_THAT(preflight.head, HasSubstr("Access-Control-Allow-Origin: *"));
  EXPECT_THAT(preflight.head, HasSubstr("Access-Control-Allow-Methods: GET, HEAD, POST, DELETE"));
  EXPECT_THAT(preflight.head, HasSubstr("Access-Control-Allow-Headers: Authorization, Content-Type"));
}

TEST(Doors, AListOfOriginsNarrowsHttpAndTheWebSocketAlike) {
  const Server server({{"quiet", quietHunt()}}, {"--allow-origin", "https://a.example, https://*.b.example"});
  for (const std::string origin : {"https://a.example", "https://x.b.example", "http://localhost"}) {
    EXPECT_EQ(greetingFor(server, fromPage(origin)), "pong");
    const HttpReply reply = ask(server, "GET /api/games", fromPage(origin));
    EXPECT_EQ(reply.status, 200);
    EXPECT_THAT(reply.head, HasSubstr("Access-Control-Allow-Origin: " + origin + "\r\n"));
    EXPECT_THAT(reply.head, HasSubstr("Vary: Origin"));
  }
  EXPECT_EQ(greetingFor(server), "pong");
  const std::string other = fromPage("https://c.example") + "X-Forwarded-Host: c.example\r\n";
  EXPECT_THAT(greetingFor(server, other), StartsWith("1008 origin_not_allowed"));
  for (const std::string line : {"GET /api/games", "OPTIONS /api/games", "POST /api/admin/rooms"}) {
    const HttpReply reply = ask(server, line, other);
    EXPECT_EQ(reply.status, 403);
    EXPECT_THAT(reply.head, Not(HasSubstr("Access-Control-Allow")));
  }
}

TEST(Doors, AForwardedAddressCountsForNothingUnlessTheProxyIsTrusted) {
  Server server({{"quiet", quietHunt()}}, {"--max-per-address", "1", "--trusted-proxy", "10.0.0.0/8"});
  const Client first(server, 0, forwarding("192.0.2.1"));
  EXPECT_THAT(greetingFor(server, forwarding("192.0.2.2, 10.0.0.1")), StartsWith("1008 too_many_connections"));
  server.process().awaitLog("--trusted-proxy");
}

TEST(Doors, BehindATrustedProxyEachClientHasItsOwnLimitAndCannotForgeAnother) {
  const Server server({{"quiet", quietHunt()}}, {"--max-per-address", "1", "--trusted-proxy", "127.0.0.1"});
  const Client first(server, 0, forwarding("192.0.2.1"));
  const Client home(server, 0, forwarding("2001:db8::1"));
  EXPECT_EQ(greetingFor(server, forwarding("192.0.2.2")), "pong");
  for (const std::string& headers :
       {forwarding("192.0.2.3, 192.0.2.1"), forwarding("192.0.2.3") + forwarding("192.0.2.1"),
        forwarding("::ffff:192.0.2.1"), forwarding("2001:db8::2")}) {
    EXPECT_THAT(greetingFor(server, headers), StartsWith("1008 too_many_connections")) << headers;
    EXPECT_EQ(ask(server, "GET /api/games", headers).status, 429);
  }
  const std::string kept = "GET /api/games HTTP/1.1\r\n" + forwarding("192.0.2.4") + "\r\n";
  const HttpReply reused = httpExchange(server.port(), kept + kept + "GET /healthz HTTP/1.0\r\n\r\n");
  EXPECT_THAT(reused.body, HasSubstr(R"("status":"ok")"));
}

TEST(Doors, SocketsThatNeverFinishAHandshakeCountAgainstTheirAddress) {
  const Server server({{"quiet", quietHunt()}}, {"--max-per-address", "3"});
  auto silent = silentSockets(server.port(), 3);
  EXPECT_THAT(greetingFor(server), StartsWith("1008 too_many_connections"));
  EXPECT_EQ(Json::parse(ask(server, "GET /api/games").body).at("code"), "too_many_connections");
  silent.pop_back();
  EXPECT_TRUE(eventually([&] { return greetingFor(server) == "pong"; }));
}

TEST(Doors, AFullServerSaysSoAndStillPassesItsHealthCheck) {
  const Server server({{"quiet", quietHunt()}}, {"--max-connections", "2"});
  Client first(server);
  Client second(server);
  EXPECT_THAT(greetingFor(server), StartsWith("4013 server_full"));
  EXPECT_EQ(runGamekeeper({"health", "--port", std::to_string(server.port())}).status, 0);
  EXPECT_EQ(second.outcomeOf(typed("ping")), "pong");
  first.reset();
  EXPECT_TRUE(eventually([&] { return greetingFor(server) == "pong"; }));
}

TEST(Doors, AClassOfSixtyBehindOneAddressFitsTheDefaults) {
  const Server server({{"quiet", quietHunt({{"tickRate", 10}})}});
  // A browser also keeps a few sockets from loading the page.
  const auto pages = silentSockets(server.port(), 180);
  std::deque<Client> pupils;
  for (int pupil = 0; pupil < 60; ++pupil) {
    Client& client = pupils.emplace_back(server);
    for (int slip = 0; slip < 4; ++slip)
      ASSERT_EQ(client.outcomeOf(typed("join", {{"room", "22222222"}})), "room_not_found");
    client.send(createGame());
  }
  for (Client& pupil : pupils) EXPECT_EQ(pupil.next().value().at("type"), "welcome");
}

TEST(Doors, RoomsAreLimitedForEachAddressAndInAll) {
  const Server server({{"quiet", quietHunt()}},
                      {"--max-per-address", "2", "--max-rooms", "3", "--trusted-proxy", "127.0.0.1"});
  // Each room outlives its maker's connection, because the seat is held.
  const auto createFrom = [&](const std::string& address) {
    std::optional<Json> reply;
    eventually([&] {
      Client client(server, 0, forwarding(address));
      client.send(createGame());
      reply = client.next();
      return reply.has_value();
    });
    return reply.value().value("code", "welcome");
  };
  EXPECT_EQ(createFrom("192.0.2.1"), "welcome");
  EXPECT_EQ(createFrom("192.0.2.1"), "welcome");
  EXPECT_EQ(createFrom("192.0.2.1"), "too_many_rooms");
  EXPECT_EQ(createFrom("192.0.2.2"), "welcome");
  EXPECT_EQ(createFrom("192.0.2.3"), "server_full");
}

TEST(Doors, AFloodOfSocketsLeavesDescriptorsForTheStore) {
  Process server(gamekeeperWith({"serve", "--port", "0", "--threads", "1", "--max-per-address", "0"},
                                {"prlimit", "--nofile=200"}));
  const auto flood = silentSockets(awaitPort(server), 300);
  std::string nothing;
  ASSERT_TRUE(eventually([&] { return !receiveSome(flood.back().get(), nothing, {}); }));
  const std::filesystem::directory_iterator open("/proc/" + std::to_string(server.id()) + "/fd");
  EXPECT_LE(std::distance(open, {}), 150);
  const Outcome outcome = server.stop();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, Not(HasSubstr("cannot accept")));
}

TEST(Doors, RunningOutOfDescriptorsNeitherSpinsNorKills) {
#ifdef __has_feature
#if __has_feature(undefined_behavior_sanitizer)
  GTEST_SKIP() << "the sanitizer opens a pipe to check a virtual call, and reports a false error when it cannot";
#endif
#endif
  Server server({{"quiet", quietHunt()}});
  Client player(server);
  player.enter(createGame());
  const pid_t id = server.process().id();
  rlimit usual{};
  ASSERT_EQ(prlimit(id, RLIMIT_NOFILE, nullptr, &usual), 0);
  const rlimit none{3, usual.rlim_max};
  ASSERT_EQ(prlimit(id, RLIMIT_NOFILE, &none, nullptr), 0);
  const auto waiting = silentSockets(server.port(), 10);
  server.process().awaitLog("cannot accept connections");

  const double before = processorSecondsOf(id);
  const auto tickNow = [&] { return player.request(typed("ping")).at("tick").get<int>(); };
  for (const int twoSecondsOn = tickNow() + 100; tickNow() < twoSecondsOn;) {
  }
  EXPECT_LT(processorSecondsOf(id) - before, 0.5);

  ASSERT_EQ(prlimit(id, RLIMIT_NOFILE, &usual, nullptr), 0);
  shakeHands(waiting.back().get());
  EXPECT_EQ(Client(server).outcomeOf(toRoomOf(player)), "welcome");
}

TEST(Doors, AnOddTargetGetsAClearAnswer) {
  const Server server({{"quiet", quietHunt()}});
  EXPECT_EQ(ask(server, "GET /api/%67ames?a=%00&&=&a").status, 200);
  for (const std::string target : {"/%", "/%zz", "/?a=%f", "*", "/a|b", "/\xff"})
    EXPECT_EQ(Json::parse(ask(server, "GET " + target).body).at("code"), "bad_request") << target;
  for (const std::string target : {"//", "///?", "/%ff%00", "/../../etc/passwd", "/api/%0d%0aSet-Cookie:a"}) {
    const HttpReply reply = ask(server, "GET " + target);
    EXPECT_EQ(reply.status, 404) << target;
    EXPECT_TRUE(Json::accept(reply.body));
  }
}

}  // namespace gamekeeper::testing
