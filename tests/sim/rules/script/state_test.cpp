// What a script keeps: saving it, restoring it, and handing it to a newer script.
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "sim/rules/script/room_script.hpp"
#include "tests/sim/rules/script/scripted_room.hpp"

namespace gamekeeper::testing {
namespace {

void joinOnce(Match& match) {
  if (match.stage().tick == 0) std::ignore = match.join({});
}

constexpr const char* restoredFile = "GAMEKEEPER_TEST_RESTORED";

}  // namespace

TEST(ScriptState, CyclesSharingHolesConstantsAndHandlesSurviveARestore) {
  const GamePtr game = yardWith(R"(
    local Counter = {}
    Counter.__index = Counter
    function Counter:add() self.count = self.count + 1 end
    local ROUTES = {{1}, {2}}
    game.behaviours.keeper = {
      init = function(ctx)
        local state, shared = ctx.state, {}
        state.self, state.a, state.b = state, shared, shared
        state.holes, state.odd = {1, nil, 3, [1000] = 4}, {[1.5] = 0/0, [true] = -0.0, [ctx.entity] = math.mininteger}
        state.counter, state.route, state.round = setmetatable({count = 0}, Counter), ROUTES[2], math.floor
        state.road, state.me, state.ctx = ctx.world.road("ring"), ctx.entity, ctx
      end,
      update = function(ctx)
        local state = ctx.state
        assert(state.self == state and state.a == state.b and state.route == ROUTES[2] and state.ctx == ctx)
        assert(state.road == ctx.world.road("ring") and state.odd[ctx.entity] == math.mininteger)
        state.counter:add()
        state.holes[math.random(8)] = math.random(2) == 1 or nil
        ctx.hud.set("seen", {#state.holes, state.counter.count, state.round(state.road.progress(state.me).s)})
      end}
    function game.onSpawn(ctx, entity) if entity.kind == "car" then entity.behave("keeper") end end)",
                                asRace);
  expectRestoringChangesNothing(game, 1, 60, 1, joinOnce);
}

TEST(ScriptState, StrategiesSeekersFreezesAndTouchesSurviveARestore) {
  const GamePtr game = yardWith(R"(
    function game.strategies.hunter(ctx)
      if not ctx.state.to or ctx.nav.arrived then ctx.state.to = ctx.nav.seek() end
      return ctx.nav.toward(ctx.state.to)
    end
    function game.onTouch(ctx, entity, other) entity.freeze(0.3) entity.award(1) other.push(0.5, 0) end
    function game.onTick(ctx)
      for _, bot in ipairs(ctx.world.all("player")) do bot.nav.goTo(ctx.world.nearest(bot, "npc")) end
    end)",
                                R"({"bots": 2, "roundSeconds": 5, "npcs": [{"count": 2, "strategy": "hunter"}]})"_json);
  expectRestoringChangesNothing(game, 2, 150, 1, joinOnce);
}

TEST(ScriptState, StateKeptAnywhereElseIsAnErrorThatSaysWhereToPutIt) {
  for (const auto& [script, place] : std::map<std::string, std::string>{
           {"local count = 0\nfunction game.onTick() count = count + 1 end",
            "rules.lua:2: the local count, which game.onTick uses"},
           {"local seen = {} function game.onTick(ctx) seen[ctx.tick] = true end", "seen[3] has changed"},
           {"local t = {a = {b = 1}} function game.onTick() t.a.b = nil end", "t.a.b has changed"},
           {"total = 0 function game.onTick() total = total + 1 end", "the global total has changed"},
           {"function game.onTick()\n  total = 1 end", "rules.lua:2: the global total cannot be set"},
           {"function game.onTick() math.kept = 1 end", "math.kept has changed"},
           {"local t = {} function game.onTick() setmetatable(t, {}) end", "the metatable of t has changed"},
           {"local T = {n = 0} function game.onTick(ctx) ctx.state.t = T; ctx.state.t.n = 1 end", "T.n has changed"},
       }) {
    EXPECT_THAT(failureOf(script), AllOf(HasSubstr(place), HasSubstr("ctx.state"))) << script;
  }
  EXPECT_THAT(failureOf(atStart("me.state.plans = {{next = function() return me end}}")),
              HasSubstr("the state entities[Entity 1].plans[1].next is a function"));
  EXPECT_THAT(failureOf(atStart("ctx.state[{}] = 1")), HasSubstr("use numbers, strings or entities as keys"));
}

TEST(ScriptState, ASaveCatchesWhatTheRegularCheckHasNotYet) {
  const std::string script = "local n = 0 function game.actions.count() n = n + 1 end";
  ScriptedRoom room(script);
  ASSERT_TRUE(room.step(3).match->act(room.player, "count"));
  const auto restored = matchOf(yardWith(script));
  ASSERT_TRUE(restore(*restored, save(*room.step().match)));
  EXPECT_THROW(room.step(), ScriptFailure);
  EXPECT_THROW(restored->step(), ScriptFailure);
}

TEST(ScriptState, KeptDataHasALimitAndGoesWithItsOwner) {
  const Json small{{"scriptLimits", {{"megabytes", 1}}}};
  EXPECT_THAT(failureOf("function game.onTick(ctx) ctx.state[ctx.tick] = ('x'):rep(20000) end", small),
              HasSubstr("keeps more than 256 KB"));
  EXPECT_EQ(failureOf(R"(function game.onTick(ctx)
    if ctx.state.last then ctx.world.despawn(ctx.state.last) end
    ctx.state.last = ctx.world.spawn{kind = "sack", at = {1, 1}, props = {("y"):rep(20000)}}
    ctx.state.last.state.load = ("x"):rep(20000)
  end)",
                      small),
            "survived");
}

TEST(ScriptState, DamagedBytesAreRefusedOrHarmless) {
  const std::string script =
      atStart("ctx.state.t = {me, 'a', {1.5}, print} me.show('k', {a = {1}}) me.hud.set('h', 1)");
  const GamePtr game = yardWith(script);
  const std::string bytes = save(*ScriptedRoom(script).step().match);
  int refused = 0;
  for (std::size_t at = bytes.size() - 160; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ (1 << at % 8));
    const auto match = matchOf(game);
    if (restore(*match, damaged)) {
      EXPECT_NO_THROW(save(*match));
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 20);
}

TEST(ScriptReplacement, ANewScriptKeepsTheStateAndABadOneChangesNothing) {
  const auto version = [](const std::string& word, const std::string& more = "") {
    return more + "local function speak() return '" + word + R"(' end
      function game.onSpawn(ctx, entity) entity.behave("talker") end
      game.behaviours.talker = {
        init = function(ctx) ctx.state.count, ctx.state.speak = 0, speak end,
        update = function(ctx)
          ctx.state.count = ctx.state.count + 1
          ctx.room.show("said", ctx.state.speak() .. ctx.state.count)
        end})";
  };
  ScriptedRoom room(version("old"));
  EXPECT_EQ(room.step(2).custom("said"), "old2");
  EXPECT_THAT(room.match->replaceScript(*yardWith("")).error().message, HasSubstr("game.behaviours.talker is gone"));
  EXPECT_THAT(room.match->replaceScript(*yardWith("game.behaviours.talker = {}")).error().message,
              HasSubstr("refers to speak"));
  EXPECT_EQ(room.step().custom("said"), "old3");
  ASSERT_TRUE(room.match->replaceScript(*yardWith(version("new", "game.behaviours.another = {} "))));
  EXPECT_EQ(room.step().custom("said"), "new4");
}

TEST(ScriptCost, AGameWithNoScriptHasNoMachineAndAnEmptyOneIsSmall) {
  EXPECT_EQ(matchOf(gameFrom(yardFile({{"script", nullptr}})))->script(), nullptr);
  EXPECT_LT(ScriptedRoom("").step(100).match->script()->program().machine.bytesInUse(), 64'000);
}

TEST(Flags, BotsCaptureFlagsAndTheRoundEnds) {
  const auto match = matchOf(bundledGame("flags"));
  match->startWithBots();
  const auto events = stepUntil(*match, Phase::finished);
  for (const char* topic : {"game.taken", "game.tagged", "game.captured"})
    EXPECT_FALSE(withTopic(events, topic).empty()) << topic;
  const Json custom = stateFor(*match)["custom"];
  EXPECT_EQ(custom["captures"]["red"].get<std::size_t>() + custom["captures"]["blue"].get<std::size_t>(),
            withTopic(events, "game.captured").size());
}

TEST(Flags, ItsHashSurvivesARestoreAtEveryTick) {
  expectRestoringChangesNothing(bundledGame("flags"), 3, 450, 1, [](Match& match) {
    joinOnce(match);
    if (match.stage().tick == 0) std::ignore = match.start();
    if (match.stage().tick == 200) match.setConnected(match.host(), false);
  });
}

// The parent saves at several ticks. The child is this test again in a new process, with other addresses and Lua seeds.
TEST(Flags, ItsHashSurvivesARestoreInANewProcess) {
  constexpr Tick lastTick = 700;
  const GamePtr game = bundledGame("flags");
  const auto finish = [&](Match& match) {
    while (match.stage().tick < lastTick) match.step();
    return hashOf(match);
  };
  struct Saves {
    std::vector<std::string> matches;
    std::uint64_t lastHash = 0;

    void describe(Archive& archive) { archive(matches, lastHash); }
  } saves;

  if (const char* path = secure_getenv(restoredFile)) {
    ASSERT_TRUE(restore(saves, readFromDisk(path).value()));
    for (const std::string& bytes : saves.matches) {
      const auto match = matchOf(game, 99);
      ASSERT_TRUE(restore(*match, bytes));
      ASSERT_EQ(finish(*match), saves.lastHash);
    }
    return;
  }
  const auto match = matchOf(game, 4);
  match->startWithBots();
  while (match->stage().tick < lastTick) {
    match->step();
    if (match->stage().tick % 131 == 1) saves.matches.push_back(save(*match));
  }
  saves.lastHash = hashOf(*match);
  const std::string path = fmt::format("{}flags-{}", ::testing::TempDir(), getpid());
  std::ofstream(path, std::ios::binary) << save(saves);
  const std::string setting = fmt::format("{}={}", restoredFile, path);
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  EXPECT_EXIT(execlp("env", "env", setting.c_str(), self.c_str(), "--gtest_filter=Flags.*NewProcess", "--gtest_brief=1",
                     nullptr),
              ::testing::ExitedWithCode(0), "");
  std::filesystem::remove(path);
}

}  // namespace gamekeeper::testing
