// Matchmaking, seats, hosts and spectators.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <list>
#include <thread>

#include "sim/core/random.hpp"
#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"

namespace gamekeeper::testing {
namespace {

/// Connects first and then sends from all at once. Gives how many got each room or error code.
std::map<std::string, int> rush(const Server& server, std::list<Client>& clients, int count, const Json& request) {
  for (int index = 0; index < count; ++index) clients.emplace_back(server);
  for (Client& client : clients) client.send(request);
  std::map<std::string, int> outcomes;
  for (Client& client : clients) {
    const Json reply = client.next().value();
    ++outcomes[reply.value("room", reply.value("code", ""))];
  }
  return outcomes;
}

}  // namespace

TEST(Rooms, AJoinGetsAWelcomeTheWorldAndASnapshot) {
  const Server server({{"quiet", quietHunt()}});
  Client ada(server);
  ada.send(joinGame("quiet", {{"id", "first"}, {"name", "<b>\"Ada\"\n"}, {"data", {{"skin", "red"}}}}));
  for (const std::string type : {"welcome", "world", "snapshot"}) EXPECT_EQ(ada.next().value()["type"], type);
  EXPECT_EQ(ada.welcome["id"], "first");
  EXPECT_EQ(ada.welcome["protocol"], 1);
  EXPECT_EQ(ada.welcome["game"], "quiet");
  EXPECT_EQ(ada.welcome["tickRate"], 50);
  EXPECT_EQ(ada.world["grid"]["width"], 16);
  EXPECT_EQ(ada.state["phase"], "lobby");
  const Json& player = ada.state["players"][ada.welcome["player"].get<std::string>()];
  EXPECT_EQ(player["name"], "<b>\"Ada\" ");
  EXPECT_EQ(player["data"]["skin"], "red");
  EXPECT_EQ(ada.state["entities"][player["entity"].get<std::string>()]["kind"], "hider");
}

TEST(Rooms, TwentySimultaneousQuickMatchesFillFiveRoomsOfFour) {
  const Server server({{"quiet", quietHunt()}});
  std::list<Client> clients;
  EXPECT_THAT(rush(server, clients, 20, joinGame()),
              ::testing::AllOf(::testing::SizeIs(5), ::testing::Each(::testing::Pair(::testing::_, 4))));
}

TEST(Rooms, FiftySimultaneousJoinsForEightSeatsAdmitEight) {
  const Server server({{"quiet", quietHunt({{"seats", 9}})}});
  Client host(server);
  host.enter(createGame());
  std::list<Client> clients;
  EXPECT_EQ(rush(server, clients, 50, toRoomOf(host)),
            (std::map<std::string, int>{{host.welcome["room"], 8}, {"room_full", 42}}));
}

TEST(Rooms, APrivateRoomIsUnlistedAndEnteredOnlyByItsCode) {
  const Server server({{"quiet", quietHunt()}});
  Client host(server);
  Client stranger(server);
  Client guest(server);
  host.enter(createGame());
  EXPECT_EQ(server.rooms(), Json::array());
  EXPECT_NE(stranger.enter(joinGame()).welcome["room"], host.welcome["room"]);
  EXPECT_EQ(guest.outcomeOf(typed("join", {{"room", "AAAAAAAA"}})), "room_not_found");
  EXPECT_EQ(guest.enter(toRoomOf(host)).state["players"].size(), 2);
  EXPECT_EQ(server.rooms(), Json::array({{{"room", stranger.welcome["room"]},
                                          {"game", "quiet"},
                                          {"phase", "lobby"},
                                          {"players", 1},
                                          {"seats", 4},
                                          {"spectators", 0}}}));
}

TEST(Rooms, ACreatedRoomTakesItsOptionsAndMayBePublic) {
  const Server server({{"quiet", quietHunt()}});
  Client host(server);
  Client other(server);
  host.enter(createGame("quiet", {{"public", true}, {"options", {{"seats", 2}, {"difficulty", "smart"}}}}));
  EXPECT_EQ(host.state["difficulty"], "smart");
  EXPECT_EQ(other.enter(joinGame()).welcome["room"], host.welcome["room"]);
  other.untilPhase("playing");
}

TEST(Rooms, OnlyTheHostCommandsAndTheRightPassesOn) {
  const Server server({{"quiet", quietHunt()}});
  Client host(server);
  Client guest(server);
  guest.enter(toRoomOf(host.enter(createGame())));
  const Json harder = typed("difficulty", {{"difficulty", "smart"}});
  for (const Json& command : {typed("start"), modeCommand("start", "boss"), harder})
    EXPECT_EQ(guest.outcomeOf(command), "not_host");
  EXPECT_EQ(host.outcomeOf(typed("leave")), "ok");
  EXPECT_EQ(guest.outcomeOf(typed("start")), "ok");
  guest.untilPhase("playing");
  EXPECT_EQ(guest.outcomeOf(typed("start")), "wrong_phase");
  EXPECT_EQ(guest.outcomeOf(harder), "ok");
  guest.until([&] { return guest.state["difficulty"] == "smart"; });
  EXPECT_EQ(guest.state["host"], guest.welcome["player"]);
}

TEST(Rooms, AConnectionThatLeftCanJoinAgainWithoutWaitingForReplies) {
  const Server server({{"quiet", quietHunt()}});
  Client client(server);
  std::string burst;
  for (const Json& request : {createGame(), joinGame(), typed("leave"), typed("leave"), joinGame(), typed("ping")}) {
    burst += clientFrame(Opcode::text, request.dump());
  }
  client.sendBytes(burst);
  std::vector<std::string> replies;
  while (replies.size() < 6) {
    const Json reply = client.next().value();
    replies.push_back(reply.value("code", reply["type"].get<std::string>()));
  }
  EXPECT_THAT(replies, ::testing::ElementsAre("welcome", "already_in_room", "ok", "not_in_room", "welcome", "pong"));
}

TEST(Rooms, ASpectatorTakesNoSeatCannotPlayAndIsToldWhenTheRoomCloses) {
  const Server server({{"quiet", quietHunt({{"fog", false}, {"seats", 1}})}});
  Client player(server);
  Client spectator(server);
  spectator.enter(toRoomOf(player.enter(joinGame()), "watch"));
  EXPECT_FALSE(spectator.welcome.contains("player"));
  EXPECT_EQ(spectator.state["entities"].size(), 1);
  EXPECT_EQ(server.rooms()[0]["spectators"], 1);
  for (const Json& command : {typed("input", {{"move", "up"}}), typed("action", {{"name", "lure"}}), typed("start")}) {
    EXPECT_EQ(spectator.outcomeOf(command), "spectator");
  }
  player.send(typed("leave"));
  EXPECT_THAT(spectator.closing(), ::testing::StartsWith("4001 room_closed"));
  EXPECT_EQ(server.rooms(), Json::array());
}

TEST(Rooms, JoiningARoomAsItClosesGetsAClearAnswer) {
  const Server server({{"quiet", quietHunt({{"tickRate", 240}})}});
  Client first(server);
  Client second(server);
  for (int attempt = 0; attempt < 40; ++attempt) {
    first.enter(joinGame());
    first.send(typed("leave"));
    std::this_thread::sleep_for(std::chrono::microseconds(attempt * 120));
    const bool byCode = attempt % 2 == 0;
    const std::string outcome = second.outcomeOf(byCode ? toRoomOf(first) : joinGame());
    EXPECT_TRUE(outcome == "welcome" || (byCode && outcome == "room_not_found")) << outcome;
    second.request(typed("leave"));
  }
}

TEST(Rooms, AThousandJoinsEachFollowedByAResetLeaveNothing) {
  const Server server({{"quiet", quietHunt({{"holdSeconds", 0.2}})}});
  for (int join = 0; join < 1000; ++join) {
    Client client(server);
    client.send(joinGame());
    if (join % 10 == 0) client.nextOf("welcome");
    client.reset();
  }
  server.awaitRooms([](const Json& rooms) { return rooms.empty(); });
}

TEST(Rooms, AfterRandomComingsAndGoingsTheListEqualsARecount) {
  const Server server({{"quiet", quietHunt({{"tickRate", 240}, {"seats", 3}})}});
  std::list<Client> clients;
  for (int index = 0; index < 12; ++index) clients.emplace_back(server);
  std::map<Client*, std::string> seats;
  Random random(7);
  for (int turn = 0; turn < 200; ++turn) {
    Client& client = *std::next(clients.begin(), static_cast<std::ptrdiff_t>(random.below(clients.size())));
    if (!seats.contains(&client)) {
      const bool byCode = !seats.empty() && random.chance(0.4);
      const Json reply = client.request(byCode ? typed("join", {{"room", seats.begin()->second}}) : joinGame());
      if (reply.contains("room")) seats[&client] = reply["room"];
    } else if (random.chance(0.5)) {
      client.reset();
      client.reconnect();
      client.enter(client.resumption());
    } else {
      client.request(typed("leave"));
      seats.erase(&client);
    }
  }
  std::map<std::string, int> recount;
  for (const auto& [client, room] : seats) ++recount[room];
  ASSERT_FALSE(recount.empty());
  server.awaitRooms([&](const Json& rooms) {
    std::map<std::string, int> listed;
    for (const Json& room : rooms) listed[room["room"]] = room["players"];
    return listed == recount;
  });
}

}  // namespace gamekeeper::testing
