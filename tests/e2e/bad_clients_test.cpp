// What a faulty client gets, and that it costs nobody else.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::StartsWith;

constexpr std::size_t requestLimit = 16'384;

std::string pingOfSize(std::size_t bytes) {
  std::string text = R"({"type":"ping"})";
  return text.append(bytes - text.size(), ' ');
}

/// Every tick is large, so that a reader that stops is soon behind.
Json busyRace() {
  return R"({"rules": "race", "map": [[0, 0], [900, 0], [900, 900], [0, 900], [0, 0]], "bots": 100, "tickRate": 60,
    "lobbySeconds": 0, "countdownSeconds": 0, "modes": [{"id": "blink", "every": 0.1, "duration": 0.05}]})"_json;
}

}  // namespace

TEST(BadClients, ABadMessageGetsAnErrorAndTheRoomPlaysOn) {
  const Server server({{"quiet", quietHunt()}});
  Client client(server);
  EXPECT_EQ(client.outcomeOf(typed("input", {{"move", "up"}})), "not_in_room");
  EXPECT_EQ(client.request(joinGame("quite"))["message"], R"(there is no game "quite"; did you mean "quiet"?)");
  EXPECT_EQ(client.outcomeOf(joinGame("quiet", {{"team", "referees"}})), "bad_request");
  EXPECT_EQ(client.outcomeOf(joinGame("quiet", {{"team", "seekers"}})), "team_full");
  client.enter(joinGame());
  const std::map<std::string, std::string> codes{
      {"", "bad_json"},
      {"hello", "bad_json"},
      {R"({"type":"ping","x":)" + std::string(5000, '[') + std::string(5000, ']') + "}", "bad_json"},
      {R"({"type":"dance"})", "unknown_type"},
      {R"({"type":"input","seq":3.5})", "bad_input"},
      {R"({"type":"input","throttle":1})", "bad_input"},
      {R"({"type":"action","name":"fly"})", "unknown_action"},
      {R"({"type":"mode","action":"start","mode":"bass"})", "unknown_mode"},
      {R"({"type":"subscribe"})", "bad_request"}};
  for (const auto& [text, code] : codes) {
    client.sendText(text);
    EXPECT_EQ(client.nextOf("error")["code"], code) << text.substr(0, 60);
  }
  client.sendBytes(clientFrame(Opcode::binary, "\xff\xfe"));
  EXPECT_EQ(client.nextOf("error")["code"], "bad_json");
  client.sendBytes(clientFrame(Opcode::binary, R"({"type":"input","seq":3.0,"move":"right"})"));
  client.until([&] { return client.ack == 3; });
}

TEST(BadClients, OneByteOverTheLimitWholeOrFragmentedClosesWith1009) {
  const Server server({{"quiet", quietHunt()}});
  const std::string over = pingOfSize(requestLimit + 1);
  const std::string inPieces =
      clientFrame(Opcode::text, over.substr(0, 9000), false) + clientFrame(Opcode::continuation, over.substr(9000));
  for (const bool inRoom : {false, true}) {
    for (const std::string& bytes :
         {clientFrame(Opcode::text, over), inPieces, clientFrame(Opcode::text, pingOfSize(2'000'000))}) {
      Client client(server);
      if (inRoom) client.enter(createGame());
      client.sendText(pingOfSize(requestLimit));
      client.nextOf("pong");
      client.sendBytes(bytes);
      EXPECT_THAT(client.closing(), StartsWith("1009 too_large"));
    }
  }
}

TEST(BadClients, ControlFramesAreAnsweredAndBrokenFramesClose) {
  const Server server({{"quiet", quietHunt()}});
  const auto closingAfter = [&](const std::string& bytes) {
    Client client(server);
    client.enter(createGame()).sendBytes(clientFrame(Opcode::ping, "hello") + bytes);
    EXPECT_EQ(client.nextOf("pong frame")["payload"], "hello");
    return client.closing();
  };
  EXPECT_THAT(closingAfter(clientFrame(Opcode::close, "\x03\xe8")), StartsWith("1000"));
  EXPECT_THAT(closingAfter("\x81\x02{}"), StartsWith("1002"));
  EXPECT_THAT(closingAfter(clientFrame(Opcode::text, "\xff")), StartsWith("1007"));
}

TEST(BadClients, AnAddressPastItsLimitIsToldSoUntilOneOfItsConnectionsEnds) {
  const Server server({{"quiet", quietHunt()}}, {"--max-per-address", "2"});
  Client first(server);
  Client second(server);
  first.enter(joinGame());
  EXPECT_THAT(Client(server).closing(), StartsWith("1008 too_many_connections"));
  first.reset();
  for (bool admitted = false; !admitted;) {
    Client third(server);
    third.send(typed("ping"));
    admitted = third.next().has_value();
  }
  EXPECT_EQ(second.outcomeOf(typed("ping")), "pong");
}

TEST(BadClients, OfABurstOfInputsTheNewestAppliesAndNoLagBuilds) {
  const Server server({{"quiet", quietHunt()}});
  Client client(server);
  client.enter(createGame());
  std::string burst;
  for (int seq = 1; seq <= 500; ++seq)
    burst += clientFrame(Opcode::text, typed("input", {{"seq", seq}, {"move", "up"}}).dump());
  client.sendBytes(burst);
  int ticksWithAnAck = 0;
  while (client.ack < 500) ticksWithAnAck += client.nextOf("tick").contains("ack") ? 1 : 0;
  EXPECT_LE(ticksWithAnAck, 2);
}

TEST(BadClients, AReaderThatPausesGetsAFreshSnapshotAndAllItsEventsWhileOthersMissNoTick) {
  const Server server({{"busy", busyRace()}});
  Client host(server);
  Client paused(server, 4096);
  host.enter(createGame("busy"));
  paused.enter(toRoomOf(host, "watch", {{"subscribe", {"mode.started"}}}));
  const int snapshotsBefore = paused.snapshots;
  // Gulped, so that the host is not a slow reader itself.
  host.gulp(800'000);
  paused.until([&] { return paused.snapshots > snapshotsBefore; });
  paused.until(
      [&, caughtUpOn = paused.tick] { return !paused.events.empty() && paused.events.back()["tick"] > caughtUpOn; });
  ASSERT_GT(paused.events.size(), 10);
  for (std::size_t index = 1; index < paused.events.size(); ++index) {
    EXPECT_EQ(paused.events[index]["tick"].get<int>() - paused.events[index - 1]["tick"].get<int>(), 6);
  }

  host.until([&] { return host.tick > 10; });
  for (std::int64_t due = host.tick + 1; host.transcript.size() < 700'000; ++due)
    ASSERT_EQ(host.next().value()["tick"], due);
}

TEST(BadClients, SigtermWithAStalledClientTellsTheOthersAndExitsZero) {
  Server server({{"busy", busyRace()}});
  Client host(server);
  Client stalled(server, 4096);
  Client outside(server);
  stalled.enter(toRoomOf(host.enter(createGame("busy")), "watch"));
  host.gulp(600'000);
  const Descriptor halfARequest = connectTo(server.port());
  sendAll(halfARequest.get(), "GET /healthz HT");
  kill(server.process().id(), SIGTERM);
  server.process().awaitLog("stopping");
  EXPECT_EQ(httpGet(server.port(), "/readyz").status, 503);
  const Outcome outcome = server.process().wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(host.closing(), StartsWith("4012 server_restarting"));
  EXPECT_THAT(outside.closing(), StartsWith("4012 server_restarting"));
}

}  // namespace gamekeeper::testing
