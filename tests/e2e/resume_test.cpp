// Subscriptions, and taking a seat back after a dropped socket.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"

namespace gamekeeper::testing {
namespace {

void beginRound(Client& host) {
  host.request(typed("start"));
  host.untilPhase("playing");
}

const Json& playerOf(const Client& viewer, const Client& player) {
  return viewer.state.at("players").at(player.welcome.at("player").get<std::string>());
}

}  // namespace

TEST(Resume, ASubscriberGetsEachModeEventOnceAndInOrderAndOthersGetNone) {
  const Server server({{"quiet", quietHunt()}});
  Client host(server);
  Client subscriber(server);
  Client narrow(server);
  host.enter(createGame());
  subscriber.enter(toRoomOf(host, "join", {{"subscribe", {"mode.*"}}}));
  narrow.enter(toRoomOf(host, "watch"));
  EXPECT_EQ(narrow.outcomeOf(typed("subscribe", {{"topics", {"mode.completed"}}, {"modes", {"flash"}}})), "ok");
  beginRound(host);

  EXPECT_EQ(host.outcomeOf(modeCommand("start", "boss")), "ok");
  subscriber.until([&] { return subscriber.events.size() == 1; });
  // This one goes into a socket that is never read again, and the next two happen while the seat is empty.
  EXPECT_EQ(host.outcomeOf(modeCommand("pause", "boss")), "ok");
  host.catchUp();
  subscriber.reset();
  host.until([&] { return playerOf(host, subscriber)["connected"] == false; });
  EXPECT_EQ(host.outcomeOf(modeCommand("resume", "boss")), "ok");
  EXPECT_EQ(host.outcomeOf(modeCommand("complete", "boss")), "ok");
  host.catchUp();

  const Json before = subscriber.welcome;
  subscriber.reconnect();
  subscriber.enter(subscriber.resumption());
  EXPECT_EQ(subscriber.welcome["player"], before["player"]);
  EXPECT_FALSE(subscriber.welcome.contains("missed"));
  EXPECT_EQ(host.outcomeOf(modeCommand("start", "flash")), "ok");
  for (Client* client : {&host, &subscriber, &narrow}) {
    client->until([&] { return client->state["modes"]["flash"]["status"] == "completed"; });
    client->catchUp();
  }

  EXPECT_THAT(subscriber.topics(), ::testing::ElementsAre("mode.started", "mode.paused", "mode.resumed",
                                                          "mode.completed", "mode.started", "mode.completed"));
  EXPECT_EQ(subscriber.events.at(3)["mode"]["id"], "boss");
  EXPECT_EQ(subscriber.events.at(3)["mode"]["status"], "completed");
  EXPECT_EQ(narrow.events, std::vector{subscriber.events.back()});
  EXPECT_THAT(host.events, ::testing::IsEmpty());
  EXPECT_EQ(playerOf(host, subscriber)["connected"], true);
}

TEST(Resume, AfterUnsubscribingNoMoreEventsCome) {
  const Server server({{"quiet", quietHunt()}});
  Client host(server);
  beginRound(host.enter(createGame("quiet", {{"subscribe", {"mode.*"}}})));
  host.request(modeCommand("start", "boss"));
  EXPECT_EQ(host.outcomeOf(typed("unsubscribe", {{"topics", {"mode.*"}}})), "ok");
  host.request(modeCommand("cancel", "boss"));
  host.catchUp();
  EXPECT_THAT(host.topics(), ::testing::ElementsAre("mode.started"));
}

TEST(Resume, ClosingTheOldSocketAfterAResumeCostsNothing) {
  const Server server({{"quiet", quietHunt({{"holdSeconds", 0}})}});
  Client witness(server);
  Client old(server);
  Client fresh(server);
  old.enter(toRoomOf(witness.enter(createGame("quiet", {{"subscribe", {"player.*"}}}))));
  fresh.enter(old.resumption());
  EXPECT_THAT(old.closing(), ::testing::StartsWith("4000 replaced"));
  fresh.catchUp();
  witness.catchUp();
  EXPECT_EQ(playerOf(witness, fresh)["connected"], true);
  EXPECT_THAT(witness.topics(), ::testing::ElementsAre("player.joined", "player.joined"));
}

TEST(Resume, AWrongTokenChangesNothingAndTheRoomEndsOnTime) {
  const Server server({{"quiet", quietHunt({{"holdSeconds", 3}})}});
  Client client(server);
  const Json welcome = client.enter(joinGame()).welcome;
  const std::string token = welcome["token"];
  const std::string room = welcome["room"];
  const auto tryWrongTokens = [&] {
    client.reset();
    client.reconnect();
    for (const std::string& wrong :
         Words{"", welcome["player"], room, room + ".", token + "A", token.substr(0, token.size() - 1) + "?"}) {
      EXPECT_EQ(client.outcomeOf(typed("resume", {{"token", wrong}})), "bad_token") << wrong;
    }
  };
  tryWrongTokens();
  EXPECT_EQ(client.enter(typed("resume", {{"token", token}})).welcome["player"], welcome["player"]);
  tryWrongTokens();
  server.awaitRooms([](const Json& rooms) { return rooms.empty(); });
  EXPECT_EQ(client.outcomeOf(typed("resume", {{"token", token}})), "bad_token");
}

TEST(Resume, LeavingGivesUpTheToken) {
  const Server server({{"quiet", quietHunt()}});
  Client stayer(server);
  Client leaver(server);
  leaver.enter(toRoomOf(stayer.enter(createGame())));
  leaver.request(typed("leave"));
  EXPECT_EQ(leaver.outcomeOf(leaver.resumption()), "bad_token");
}

TEST(Resume, AResyncGivesTheStateThatThePatchesBuilt) {
  const Server server({{"quiet", quietHunt()}});
  Client client(server);
  beginRound(client.enter(createGame()));
  client.request(modeCommand("start", "boss"));
  client.catchUp();
  const Json patched = client.state;
  EXPECT_EQ(client.outcomeOf(typed("resync")), "ok");
  const Json fresh = client.nextOf("snapshot")["state"];
  for (const std::string key : {"phase", "modes", "standings"}) EXPECT_EQ(fresh[key], patched[key]);
}

}  // namespace gamekeeper::testing
