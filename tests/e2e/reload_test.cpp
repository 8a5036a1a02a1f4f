// Editing a game while it is served.
#include <gtest/gtest.h>

#include <thread>

#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"

namespace gamekeeper::testing {
namespace {

/// It counts ticks in its saved state, and shows the count with its version.
std::string countingScript(int version) {
  return R"(function game.onTick(ctx)
    ctx.state.ticks = (ctx.state.ticks or 0) + 1
    ctx.room.show("ticks", ctx.state.ticks)
    ctx.room.show("version", )" +
         std::to_string(version) + ") end";
}

/// Serves a scripted game, enters a room of it, and edits the script once the room has counted to 20.
void editScriptUnder(Server& server, Client& client) {
  server.folder().write("rules.lua", countingScript(1));
  server.folder().write("scripted.json", quietHunt({{"script", "rules.lua"}, {"seats", 1}}).dump());
  while (client.outcomeOf(createGame("scripted")) != "welcome")
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  client.until([&] { return client.state["custom"]["ticks"] >= 20; });
  server.folder().write("rules.lua", countingScript(2));
}

}  // namespace

TEST(Reload, NewRoomsGetTheNewVersionAndRunningOnesKeepTheirs) {
  Server server({{"quiet", quietHunt()}});
  Client before(server);
  before.enter(joinGame());
  server.folder().write("quiet.json", quietHunt({{"map", {"H...S"}}}).dump());
  server.process().awaitLog("game loaded");
  EXPECT_EQ(Client(server).enter(joinGame()).world["grid"]["width"], 5);
  EXPECT_EQ(Client(server).enter(toRoomOf(before)).world["grid"]["width"], 16);

  server.folder().write("quiet.json", quietHunt({{"seets", 2}}).dump());
  server.process().awaitLog(R"(did you mean \"seats\"?)");
  EXPECT_EQ(Client(server).enter(createGame()).world["grid"]["width"], 5);
}

TEST(Reload, WithDevARunningRoomTakesANewScriptAndKeepsItsState) {
  Server server({{"quiet", quietHunt()}}, {"--dev"});
  Client client(server);
  editScriptUnder(server, client);
  client.until([&] { return client.state["custom"]["version"] == 2; });
  EXPECT_GT(client.state["custom"]["ticks"], 20);

  server.folder().write("rules.lua", "function game.onTick(");
  server.process().awaitLog("rules.lua:1");
  client.catchUp();
  EXPECT_EQ(client.state["custom"]["version"], 2);
}

TEST(Reload, WithoutDevARunningRoomKeepsItsScript) {
  Server server({{"quiet", quietHunt()}});
  Client client(server);
  editScriptUnder(server, client);
  for (Json version; version != 2;) {
    Client newer(server);
    newer.enter(createGame("scripted")).until([&] { return newer.state["custom"]["ticks"] >= 1; });
    version = newer.state["custom"]["version"];
  }
  client.catchUp();
  EXPECT_EQ(client.state["custom"]["version"], 1);
}

}  // namespace gamekeeper::testing
