// When a room calls its script, and with what.
#include "tests/sim/rules/script/scripted_room.hpp"

namespace gamekeeper::testing {
namespace {

/// Defines `note(ctx, word)`, which adds to the text `custom.log`.
const std::string noting = R"(
  local function note(ctx, word)
    ctx.room.state.log = (ctx.room.state.log or "") .. word .. " "
    ctx.room.show("log", ctx.room.state.log)
  end
)";

}  // namespace

TEST(ScriptHooks, TheRoomsHooksComeInOrder) {
  ScriptedRoom room(noting + R"(
    function game.onLobby(ctx) note(ctx, "lobby" .. ctx.room.round) end
    function game.onJoin(ctx, player) note(ctx, "join:" .. player.name) end
    function game.onSpawn(ctx, entity) note(ctx, "spawn:" .. entity.kind) end
    function game.onRoundStart(ctx) note(ctx, "start") end
    function game.onTick(ctx) note(ctx, "tick") ctx.room.endRound() end
    function game.onRoundEnd(ctx) note(ctx, "end") ctx.room.host.entity.award(7) end
    function game.onLeave(ctx, player) note(ctx, "leave:" .. player.entity.kind) end)");
  EXPECT_EQ(room.step().state()["results"][0]["score"], 7);
  room.step().match->leave(room.player);
  EXPECT_EQ(room.custom("log"), "lobby1 join:Ada spawn:player start tick end lobby2 spawn:player leave:player ");
}

TEST(ScriptHooks, ABehaviourHasItsOwnStatePropsAndNav) {
  ScriptedRoom room(R"(game.behaviours.walker = {
      init = function(ctx) ctx.state.ticks = 0; assert(ctx.nav:goTo(ctx.props.to)) end,
      update = function(ctx)
        if not ctx.nav.arrived then ctx.state.ticks = ctx.state.ticks + 1; return end
        ctx.room.show(ctx.entity.name, {ctx.entity.x, ctx.entity.y, ctx.state.ticks > 32})
      end})",
                    R"({"npcs": [{"id": "far", "at": [7, 1], "behaviour": "walker", "props": {"to": [11, 1]}},
                                 {"id": "near", "at": [3, 3], "behaviour": "walker", "props": {"to": {"x": 2, "y": 3}}}]})"_json);
  room.step(100);
  EXPECT_EQ(room.custom("far"), R"([11, 1, true])"_json);
  EXPECT_EQ(room.custom("near"), R"([2, 3, false])"_json);
}

TEST(ScriptHooks, AStrategyNestsAmongTheBuiltInOnesWithStateForEachEntity) {
  ScriptedRoom room(
      R"(game.strategies.creep = {
      init = function(ctx) ctx.state.left = ctx.props.ticks end,
      update = function(ctx) ctx.state.left = ctx.state.left - 1; if ctx.state.left >= 0 then return 1, 0 end end}
    function game.strategies.home(ctx) return ctx.nav.toward(11, 1) end
    function game.onTick(ctx) for _, npc in ipairs(ctx.world.all("npc")) do ctx.room.show(npc.name, npc.x) end end)",
      R"({"npcs": [{"id": "a", "at": [[2, 2], [2, 3]], "speed": 2, "strategy": {"type": "divided", "a": "idle",
                                  "b": {"type": "creep", "props": {"ticks": 10}}, "abProb": 1, "baProb": 0}},
                                 {"id": "b", "at": [8, 1], "strategy": "home"}]})"_json);
  room.step(80);
  for (const char* name : {"a-1", "a-2"}) EXPECT_NEAR(room.custom(name).get<double>(), 3, 1e-6);
  EXPECT_NEAR(room.custom("b").get<double>(), 11, 0.05);
}

TEST(ScriptHooks, ModeHooksRunAndMayCallTheRunner) {
  ScriptedRoom room(noting + R"(
    game.modes.boss = {
      canStart = function(ctx) return ctx.state.ready end,
      onStart = function(ctx) note(ctx, "start") end,
      onUpdate = function(ctx, dt) note(ctx, dt .. "/" .. #ctx.modes.active()) end,
      onStop = function(ctx, how) note(ctx, how); ctx.modes.start("buff", ctx.room.host.entity) end}
    game.modes.buff = {onStart = function(ctx) note(ctx, ctx.entity.kind .. ":" .. ctx.modes.get("buff").remaining) end}
    function game.actions.ready(ctx) ctx.state.ready = true; note(ctx, select(2, ctx.modes.pause("boss"))) end)");
  EXPECT_EQ(room.match->commandMode(ModeAction::start, "boss").error().code, "mode_vetoed");
  ASSERT_TRUE(room.match->act(room.player, "ready"));
  ASSERT_TRUE(room.match->commandMode(ModeAction::start, "boss"));
  EXPECT_EQ(room.step(3).custom("log"), "mode_not_running start 0.05/1 0.05/1 completed player:1.0 ");
  EXPECT_EQ(room.me().effects.score, 2);
}

TEST(ScriptHooks, ABuffsHookMaySpawnAndBuffOthersAndEachStopsOnce) {
  ScriptedRoom room(R"(game.modes.buff = {
      onStart = function(ctx)
        ctx.state.live = (ctx.state.live or 0) + 1
        if ctx.state.live < 30 then ctx.modes.start("buff", ctx.world.spawn{kind = "spark", at = {2, 2}}) end
      end,
      onStop = function(ctx)
        ctx.state.live = ctx.state.live - 1
        ctx.room.show("live", ctx.state.live)
        ctx.room.show("restarted", (ctx.modes.start("boss")))
      end}
    function game.onTick(ctx) ctx.room.endRound() end)");
  ASSERT_TRUE(room.match->commandMode(ModeAction::start, "buff"));
  EXPECT_EQ(room.step().state()["custom"], R"({"live": 0, "restarted": false})"_json);
}

TEST(ScriptHooks, AnActionGetsItsDataAndMayRefuse) {
  ScriptedRoom room(R"(
    function game.actions.buy(ctx, data)
      if data.count ~= 3 then return false, "buy three" end
      ctx.player.show("bought", {math.type(data.count), data.tags})
      ctx.room.endRound()
    end
    function game.anytimeActions.wave(ctx) ctx.hud.set("waved", true) end)");
  EXPECT_EQ(room.match->act(room.player, "buy").error().message, "buy three");
  EXPECT_THAT(room.match->act(room.player, "wav").error().message, HasSubstr(R"(did you mean "wave")"));
  ASSERT_TRUE(room.match->act(room.player, "buy", R"({"count": 3.0, "tags": ["a"], "none": null})"));
  EXPECT_EQ(room.step().state()["players"]["1"]["custom"]["bought"], R"(["integer", ["a"]])"_json);
  EXPECT_EQ(room.match->act(room.player, "buy").error().code, "wrong_phase");
  EXPECT_TRUE(room.match->act(room.player, "wave"));
  EXPECT_EQ(room.state()["you"]["hud"]["waved"], true);
  EXPECT_FALSE(room.step().state()["you"]["hud"].contains("waved"));
}

TEST(ScriptHooks, EventsAndModesSetEachOtherOffWithinATick) {
  ScriptedRoom room(noting + R"(
    game.events["pickup.taken"] = function(ctx, event) ctx.events.emit("rich", {by = event.entity, n = 1.5}) end
    game.events["game.*"] = function(ctx, event) note(ctx, event.topic .. event.data.by.player.name .. event.data.n) end
    game.events["mode.started"] = function(ctx, event) note(ctx, event.mode.id) end)",
                    R"({"pickups": [{"at": [1, 1]}], "modes": [{"id": "party", "on": "game.rich"}]})"_json);
  EXPECT_EQ(room.step().custom("log"), "game.richAda1.5 party ");
  EXPECT_EQ(withTopic(room.events, "game.rich").at(0)["data"], R"({"by": "2", "n": 1.5})"_json);
}

TEST(ScriptHooks, ATouchIsReportedOnceAsItBeginsEvenAtSpeed) {
  ScriptedRoom room(noting + R"(
    game.behaviours.trap = {touch = function(ctx, other) note(ctx, "trap:" .. other.kind) end}
    function game.onLobby(ctx)
      ctx.world.spawn{kind = "post", at = {3, 1}, radius = 0.1}.behave("trap")
      ctx.world.spawn{kind = "mat", at = {8, 1}}
    end
    function game.onTouch(ctx, entity, other) note(ctx, entity.kind .. ":" .. other.kind) end)",
                    {{"speed", 60}});
  room.match->steer(room.player, {.course = {1, 0}});
  EXPECT_EQ(room.step(10).custom("log"), "trap:player player:post player:mat ");
}

TEST(ScriptHooks, AnErrorInACommandEndsTheMatchAtItsNextStep) {
  ScriptedRoom room("local function deep(x)\n  return x.y.z\nend\nfunction game.actions.oops()\n  deep({})\nend");
  EXPECT_EQ(room.match->act(room.player, "oops").error().code, "script_failed");
  EXPECT_THAT([&] { room.step(); },
              ::testing::ThrowsMessage<ScriptFailure>(
                  AllOf(HasSubstr("rules.lua:2: attempt to index a nil value (field 'y')"),
                        HasSubstr("stack traceback:\n\trules.lua:2: in function 'deep'\n\trules.lua:5:"))));
}

TEST(ScriptHooks, ChainsThatNeverEndAreStopped) {
  for (const char* script : {"game.events['*'] = function(ctx) ctx.events.emit('again') end",
                             "function game.onSpawn(ctx) ctx.world.spawn{kind = 'more', at = {1, 1}} end",
                             "game.modes.boss = {onStart = function() while true do end end} "
                             "function game.onTick(ctx) pcall(ctx.modes.start, 'boss') end"}) {
    EXPECT_THAT(failureOf(script, {{"scriptLimits", {{"steps", 20000}}}}), HasSubstr("its 20000 steps")) << script;
  }
}

TEST(ScriptFile, TheManualsExamplePlaysToItsEnd) {
  const std::string manual = readFromDisk("docs/scripts.md").value();
  const auto block = [&](const std::string& fence) {
    const std::size_t start = manual.find(fence) + fence.size();
    return manual.substr(start, manual.find("```", start) - start);
  };
  const auto match = matchOf(gameFrom(Json::parse(block("```json")), {{"rules.lua", block("```lua")}}));
  match->startWithBots();
  stepUntil(*match, Phase::finished);
  EXPECT_EQ(stateFor(*match)["custom"]["caught"], 3);
}

TEST(ScriptFile, AMistakeRefusesTheGameWithItsPlaceAndRemedy) {
  const auto refusal = [](const std::string& script, const Json& changes = Json::object()) {
    return refusalOf(yardFile(changes), {{"rules.lua", script}});
  };
  EXPECT_EQ(refusal(""), "loaded");
  EXPECT_EQ(refusal("\xEF\xBB\xBFlocal a = 1\r\nreturn game\r\n"), "loaded");
  EXPECT_THAT(refusal("\nlocal x = = 1"), HasSubstr("test.json: script: rules.lua:2: unexpected symbol"));
  EXPECT_THAT(refusal("\n\nos.exit()"), HasSubstr("rules.lua:3: attempt to index a nil value (global 'os')"));
  EXPECT_THAT(refusal("while true do end"), HasSubstr("rules.lua:1: the script used more than"));
  EXPECT_THAT(refusal("function game.onTik() end"), HasSubstr(R"(game.onTik is not known; did you mean "onTick"?)"));
  EXPECT_THAT(refusal("function onTick() end"), HasSubstr("define it as game.onTick"));
  EXPECT_THAT(refusal("return {onTick = print}"), HasSubstr("global table game"));
  EXPECT_THAT(refusal("game.onTick = 3"), HasSubstr("game.onTick is a number; use a function"));
  EXPECT_THAT(refusal("game.behaviours.a = {updat = print}"), HasSubstr(R"(did you mean "update"?)"));
  EXPECT_THAT(refusal("game.modes.bos = {}"), HasSubstr(R"(did you mean "boss"?)"));
  EXPECT_THAT(refusal("game.events['mode.startd'] = print"), HasSubstr(R"(did you mean "mode.started"?)"));
  EXPECT_THAT(refusal("", R"({"npcs": [{"behaviour": "guard"}]})"_json), HasSubstr("define game.behaviours.guard"));
  EXPECT_THAT(refusal("", {{"script", "other.lua"}}), HasSubstr("other.lua"));
}

}  // namespace gamekeeper::testing
