// Games with Lua scripts, played by clients over real sockets.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::HasSubstr;

Json scriptedHunt(const Folder& folder) { return quietHunt({{"script", folder / "rules.lua"}}); }
Json action(const std::string& name, const Json& data = {}) {
  return typed("action", {{"name", name}, {"data", data}});
}

}  // namespace

TEST(Scripts, APlayerCapturesThreeFlagsAndWins) {
  // The bundled script on a corridor between the two bases, which walls end, so that no input needs timing.
  std::vector<std::string> rows(11, std::string(41, '#'));
  rows[9].replace(4, 33, "P" + std::string(32, '.'));
  rows[10][0] = 'P';
  const Json game{{"rules", "sandbox"},
                  {"map", rows},
                  {"script", std::filesystem::absolute("server/games/flags/rules.lua").string()},
                  {"speed", 100},
                  {"tickRate", 100},
                  {"lobbySeconds", 0},
                  {"countdownSeconds", 0}};
  const Server server({{"flags", game}});
  Client red(server);
  red.enter(joinGame("flags", {{"subscribe", {"game.*"}}})).untilPhase("playing");
  Client blue(server);
  blue.enter(toRoomOf(red));
  EXPECT_EQ(red.state["you"]["hud"]["side"], "red");
  EXPECT_EQ(blue.me()["custom"]["side"], "blue");

  for (int captures = 1; captures <= 3; ++captures) {
    red.send(typed("input", {{"move", {1, 0}}}));
    red.until([&] { return red.state["you"]["hud"]["carrying"] == true; });
    red.send(typed("input", {{"move", {-1, 0}}}));
    red.until([&] { return red.state["custom"]["captures"]["red"] == captures; });
  }
  blue.untilPhase("finished");
  EXPECT_EQ(blue.state["custom"], R"({"captures": {"red": 3, "blue": 0}, "winner": "red"})"_json);
  EXPECT_EQ(blue.state["results"][0]["score"], 70);
  EXPECT_EQ(withTopic(red.events, "game.captured").size(), 3);
  EXPECT_THAT(blue.events, ::testing::IsEmpty());
}

TEST(Scripts, TheBundledGameGivesASideAndADashThatCools) {
  const Server server;
  Client client(server);
  client.enter(createGame("flags")).request(typed("start"));
  client.untilPhase("playing");
  EXPECT_EQ(client.outcomeOf(action("dash")), "ok");
  EXPECT_EQ(client.outcomeOf(action("dash")), "refused");
  EXPECT_EQ(client.events.at(0)["text"], "You are blue. Take the red flag!");
}

TEST(Scripts, APromptReachesItsPlayerAloneEvenAcrossAResume) {
  const Folder folder(FileTexts{{"rules.lua", R"(function game.anytimeActions.tell(ctx, data)
    ctx.room.players()[data.to].hud.prompt(data.text, {from = ctx.player}) end)"}});
  const Server server({{"quiet", scriptedHunt(folder)}});
  Client ada(server);
  Client bob(server);
  Client watcher(server);
  ada.enter(joinGame("quiet", {{"subscribe", {"hud.*"}}}));
  bob.enter(toRoomOf(ada));
  watcher.enter(toRoomOf(ada, "watch", {{"subscribe", {"*"}}}));
  bob.reset();
  EXPECT_EQ(ada.outcomeOf(action("tell", {{"to", 2}, {"text", "secret"}})), "ok");
  ada.catchUp();
  bob.reconnect();
  bob.enter(bob.resumption()).catchUp();
  watcher.catchUp();
  ASSERT_THAT(bob.topics(), ::testing::ElementsAre("hud.prompt"));
  EXPECT_EQ(bob.events[0]["text"], "secret");
  EXPECT_EQ(bob.events[0]["data"]["from"], "1");
  EXPECT_FALSE(ada.transcript.contains("secret") || watcher.transcript.contains("secret"));
}

TEST(Scripts, PatchesOfCustomStateAddUpToAFreshSnapshot) {
  const Folder folder(FileTexts{{"rules.lua", R"(
    local function value(depth)
      local kind, made = math.random(depth > 2 and 3 or 5), {}
      if kind < 4 then return ({math.random(3) / 2, ("x"):rep(math.random(400))})[kind] end
      for index = 1, math.random(0, 3) do made[kind == 4 and index or "a key of some length " .. math.random(4)] = value(depth + 1) end
      return made
    end
    function game.anytimeActions.stir(ctx)
      for _, show in ipairs{ctx.room.show, ctx.player.show, ctx.entity.show, ctx.hud.set} do
        for _ = 1, 3 do show("key" .. math.random(3), value(0)) end
      end
    end
    function game.anytimeActions.flood(ctx) for key = 1, 9 do ctx.room.show("big" .. key, ("y"):rep(15000)) end end)"}});
  const Server server({{"quiet", scriptedHunt(folder)}});
  Client client(server);
  client.enter(joinGame());
  for (int round = 0; round < 6; ++round) {
    for (int stir = 0; stir < 4; ++stir) client.request(action(round == 5 ? "flood" : "stir"));
    client.catchUp();
    const Json patched = client.state;
    client.send(typed("resync"));
    client.nextOf("snapshot");
    EXPECT_EQ(client.state, patched);
  }
  EXPECT_GT(client.splitMessages, 0);
}

TEST(Scripts, AnEndlessLoopEndsOnlyItsOwnRoom) {
  const Folder folder(FileTexts{{"rules.lua",
                                 "function game.anytimeActions.spin()\n  print('spinning')\n"
                                 "  while true do pcall(function() while true do end end) end\nend\n"
                                 "function game.onJoin(ctx, player) assert(player.name ~= 'Mallory') end"}});
  Server server({{"quiet", scriptedHunt(folder)}}, {"--threads", "1"});
  Client bystander(server);
  Client spinner(server);
  Client neighbour(server);
  Client joiner(server);
  bystander.enter(createGame());
  spinner.enter(createGame());
  neighbour.enter(toRoomOf(spinner));
  EXPECT_EQ(spinner.outcomeOf(action("spin")), "script_failed");
  EXPECT_EQ(neighbour.nextOf("error")["code"], "script_failed");
  EXPECT_THAT(neighbour.closing(), ::testing::StartsWith("1011 script_failed: "));
  joiner.send(createGame("quiet", {{"name", "Mallory"}}));
  EXPECT_THAT(joiner.closing(), ::testing::StartsWith("1011 script_failed: "));

  const Json before = bystander.request(typed("ping"))["tick"];
  bystander.catchUp();
  EXPECT_GT(bystander.request(typed("ping"))["tick"], before);
  const Outcome outcome = server.process().stop();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err,
              ::testing::AllOf(HasSubstr(R"("text":"spinning")"), HasSubstr("rules.lua:3: the script used more"),
                               HasSubstr("stack traceback:")));
}

TEST(Scripts, TheCommandLineReportsABrokenScriptWithItsLine) {
  const Folder folder({{"rules.lua", "\nlocal x = = 1"}, {"game.json", quietHunt({{"script", "rules.lua"}}).dump()}});
  const Outcome served = runGamekeeper({"serve", "--port", "0", folder / "game.json"});
  EXPECT_EQ(served.status, 1);
  EXPECT_THAT(served.err, HasSubstr("game.json: script: rules.lua:2: unexpected symbol"));

  folder.write("rules.lua", "function game.onTick()\n  error('no more')\nend");
  const Outcome simulated = runGamekeeper({"simulate", folder / "game.json"});
  EXPECT_EQ(simulated.status, 1);
  EXPECT_THAT(simulated.err, HasSubstr("rules.lua:2: no more\nstack traceback:"));
}

}  // namespace gamekeeper::testing
