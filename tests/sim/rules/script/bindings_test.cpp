// What a script can do to its room, under each rule set.
#include "sim/rules/script/bindings.hpp"

#include <set>

#include "tests/sim/rules/script/scripted_room.hpp"

namespace gamekeeper::testing {

TEST(ScriptBindings, TheEditorsDefinitionsNameExactlyWhatIsBound) {
  std::map<std::string, std::set<std::string>> defined;
  std::istringstream file(readFromDisk("sim/script/gamekeeper.lua").value());
  std::string inClass;
  for (std::string tag, name, rest; file >> tag; std::getline(file, rest)) {
    if (tag == "---@class") file >> inClass;
    if (tag == "---@field" && file >> name) defined[inClass].insert(name.substr(0, name.find('?')));
  }
  std::map<std::string, std::set<std::string>> bound;
  for (const scripting::HandleKind& kind : scripting::handleKinds()) {
    for (const scripting::Member& member : kind.members) bound[kind.name].emplace(member.name);
  }
  for (const auto name : allNames<scripting::Hook>) bound["Game"].emplace(name);
  for (const auto name : scripting::gameSections) bound["Game"].emplace(name);
  for (const auto name : allNames<scripting::ModeHook>) bound["ModeHooks"].emplace(name);
  for (const auto& [name, members] : bound) EXPECT_EQ(defined[name], members) << name;
}

TEST(ScriptBindings, NoArgumentsToAnyMemberBreakTheRoom) {
  std::string names;
  for (const scripting::HandleKind& kind : scripting::handleKinds()) {
    for (const scripting::Member& member : kind.members) names += fmt::format("'{}', ", member.name);
  }
  const std::string script = "local names = {" + names + R"(}
    function game.behaviours.idle() end
    function game.onTick(ctx)
      local me, all = ctx.room.host.entity, ctx.world.all()
      local other = all[math.random(#all)]
      local owners = {ctx, me, me, other, me.nav, other.nav, me.hud, ctx.world, ctx.room.host, ctx.modes, ctx.events, ctx.world.road()}
      local values = {0, 1, -1, 2.5, 1e7, 0/0, 1e300, "", "up", "idle", "buff", {}, {2, 1}, {kind = "a", at = {2, 1}},
                      {kind = "b", at = {1e7, 0}}, {kind = "c", at = {1, 0}, speed = 9}, {visible = all}, me, other, ctx}
      local function any() return values[math.random(#values + 1)] end
      for _ = 1, 300 do
        local owner, name = owners[math.random(#owners)], names[math.random(#names)]
        local found, member = pcall(function() return owner[name] end)
        if found and type(member) == "function" then
          for _ = 1, 10 do pcall(member, any(), any(), any()) end
        elseif found then
          pcall(function() owner[name] = any() end)
        end
      end
    end)";
  for (Json rules : {Json::object(), asHunt, asRace, asRail}) {
    rules["scriptLimits"]["steps"] = 1e8;
    ScriptedRoom room(script, rules);
    room.step(12);
    EXPECT_TRUE(restore(*matchOf(yardWith(script, rules)), save(*room.match))) << rules;
    EXPECT_TRUE(room.state().contains("entities"));
  }
}

TEST(ScriptBindings, AFrozenEntityStandsUnderEveryRuleSet) {
  for (const Json& rules : {Json::object(), asHunt, asRace, asRail}) {
    ScriptedRoom room("function game.actions.stop(ctx) ctx.entity.freeze(1) end", rules);
    room.match->steer(room.player, {.move = Direction::right, .course = {1, 0}, .throttle = 1});
    ASSERT_TRUE(room.step(10).match->act(room.player, "stop"));
    const Vec2 stood = room.me().position;
    EXPECT_EQ(room.step(20).me().position, stood) << rules;
    EXPECT_NE(room.step(10).me().position, stood) << rules;
  }
}

TEST(ScriptBindings, AnEntityStaysWhereItIsMovedUnderEveryRuleSet) {
  for (const auto& [rules, place] :
       {std::pair(Json::object(), Vec2{5, 2}), std::pair(asHunt, Vec2{7, 0}), std::pair(asRace, Vec2{0, 200})}) {
    ScriptedRoom room(atStart(fmt::format("assert(me.moveTo({}, {}))", place.x, place.y)), rules);
    EXPECT_LT(length(room.step().me().position - place), 0.01) << rules;
  }
  ScriptedRoom rail(atStart("assert(not me.moveTo(2, 1)) for x = 2, 7 do "
                            "if me.moveTo(x, 3) then return ctx.room.show('x', x) end end"),
                    asRail);
  EXPECT_LT(length(rail.step().me().position - Vec2{rail.custom("x").get<double>(), 3}), 0.05);
  EXPECT_EQ(failureOf(atStart("assert(not me.moveTo(9, 1) and not me.moveTo(-50, 1e7))")), "survived");
}

TEST(ScriptBindings, APushStopsAtWallsAndSpeedsAVehicle) {
  EXPECT_NEAR(ScriptedRoom(atStart("me.push(50, 0)")).step().me().position.x, 8.2, 0.05);
  EXPECT_EQ(ScriptedRoom(atStart("me.push{3, 0}"), asHunt).step().me().position, (Vec2{3, 0}));
  const std::string forward = atStart("me.push(3 * math.cos(me.heading), 3 * math.sin(me.heading))");
  for (const Json& rules : {asRace, asRail})
    EXPECT_NEAR(ScriptedRoom(forward, rules).step().me().speed, 3, 0.5) << rules;
}

TEST(ScriptBindings, AScriptSteersBotsAndNeverPeople) {
  const auto speedsAfter = [](const std::string& input, const Json& rules) {
    ScriptedRoom room("function game.onTick(ctx) for _, each in ipairs(ctx.world.all('player')) do each.steer(" +
                          input + ") ctx.room.show(each.bot and 'bot' or 'person', {each.x, each.speed}) end end",
                      rules);
    return room.step(30).state()["custom"];
  };
  const Json yard = speedsAfter("1, 0", {{"bots", 1}});
  EXPECT_GT(yard["bot"][0], 6);
  EXPECT_EQ(yard["person"][0], 1);
  EXPECT_LE(speedsAfter("'left'", asHunt)["bot"][0], 0);
  EXPECT_LT(speedsAfter("{}", asRace)["bot"][1], 0.5);
}

TEST(ScriptBindings, TheWorldFindsSpawnsAndSees) {
  EXPECT_EQ(failureOf(atStart(R"(
    local world = ctx.world
    local gem = world.spawn{kind = "gem", name = "ruby", at = {11, 1}}
    local dog = world:spawn{kind = "dog", at = {4, 1}, props = {loud = true}}
    assert(world.find("ruby") == gem and world.find(gem.id) == gem and world.find("none") == nil and world.find({}) == nil)
    assert(dog.props.loud and dog.alert == "calm" and world.width == 14)
    assert(world.nearest(me) == dog and world.nearest(me, "gem") == gem and #world.near(me, 3) == 1)
    assert(world.sight(me, dog) and not world.sight(me, gem) and not world.sight(me, dog, {range = 2}))
    assert(not world.sight(dog, me, {angle = 90}) and world.distance(me, dog) == 3 and not world.isFloor(9, 1))
    assert(select(2, world.spawn{kind = "dog", at = {9, 1}}):find("not on floor"))
    world.despawn(gem)
    assert(not gem.alive and gem.x == nil and world.find("ruby") == nil and world.road("any") == nil)
    gem.award(1))"),
                      R"({"npcs": [{"kind": "dog", "count": 0, "strategy": "guard"}]})"_json),
            "survived");
}

TEST(ScriptBindings, TheSeekerStepChasesAndThenRemembers) {
  EXPECT_EQ(failureOf(atStart(R"(
    local nav = ctx.world.spawn{kind = "seeker", at = {5, 1}, speed = 1}.nav
    local step = nav.seek{visible = {me}, difficulty = "smart"}
    assert(step.direction == "left" and step.x == 4 and step.alert == "chasing" and step.ttl == 16)
    step = nav.seek()
    assert(step.stage == "lastSeen" and step.lastSeen.x == 1 and step.ttl == 15)
    assert(nav.seek{lures = {{8, 1}}}.direction == "right" and nav.seek{legal = {"down"}}.direction == "down"))")),
            "survived");
}

TEST(ScriptBindings, ARoadHasEveryMemberAndIsAlwaysTheSameObject) {
  EXPECT_EQ(failureOf(atStart(R"(
    local road = ctx.world.road("ring")
    assert(road == ctx.world.road("ring") and road == ctx.world.road() and ctx.world.road("other") == nil)
    assert(road.id == "ring" and road.closed and road.length > 1200 and road.barrier.offsetM == 2 and road.gates)
    local point = road.at(100)
    local near = road.closest({point.x - 2 * point.tangent.y, point.y + 2 * point.tangent.x}, 90)
    assert(math.abs(near.s - 100) < 0.1 and math.abs(near.offset - 2) < 0.01)
    assert(road.edge(100).left.wall == point.left + road.kerbWidth + 2)
    assert(#road.polyline(100) == math.ceil(road.length / 100))
    assert(road.progress(me).laps == 0 and road.progress(me.id).place == 2 and road.progress("nobody") == nil)
    assert(road.standings()[2].entity == me))"),
                      asRace),
            "survived");
}

TEST(ScriptBindings, ShownValuesAreJsonWithoutNulls) {
  ScriptedRoom room(atStart(R"(
    ctx.room.show("v", {list = {1, 2.5, "é\n", true}, none = {}, sparse = {[3] = 1}, [me] = me, whole = 2.0})
    ctx.room.show("gone", 1) ctx.room.show("gone", nil)
    me.show("hat", "red") me.hud.set("caught", "never") me.hud.set("gold", 3))"));
  const Json state = room.state();
  EXPECT_EQ(state["custom"],
            R"({"v": {"list": [1, 2.5, "é\n", true], "none": [], "sparse": {"3": 1}, "1": "1", "whole": 2}})"_json);
  EXPECT_EQ(state["entities"]["1"]["custom"], R"({"hat": "red"})"_json);
  EXPECT_EQ(state["you"]["hud"], R"({"caught": "never", "gold": 3})"_json);
}

TEST(ScriptBindings, AMistakeSaysWhatToDo) {
  for (const auto& [mistake, message] : std::map<std::string, std::string>{
           {"ctx.room.show('v', 0/0)", "not finite"},
           {"ctx.room.show('v', 1 << 60)", "2^53"},
           {"ctx.room.show('v', {'\\xC3'})", "not UTF-8"},
           {R"(ctx.room.show('\xED\xA0\x80', 1))", "not UTF-8"},
           {"ctx.room.show('v', {print})", "holds a function"},
           {"local t = {} t.t = t ctx.room.show('v', t)", "holds itself"},
           {"ctx.room.show('v', {[5] = 1, ['5'] = 2})", "same as text"},
           {"me.hud.prompt(('\\n'):rep(4000))", "over 16000 bytes"},
           {"ctx.events.emit('a b')", "cannot name an event"},
           {"me.freze(1)", R"(did you mean "freeze"?)"},
           {"me.health = 3", "belongs in a state table"},
           {"me.x = 3", "Entity.x cannot be assigned to"},
           {"me.score = 0/0", "score is nan"},
           {"me.moveTo('home')", R"(the place is "home"; use x, y)"},
           {"ctx.world.despawn(me)", "belongs to the game"},
           {"ctx.world.spawn{kind = 'a', att = {1, 1}}", R"(did you mean "at"?)"},
           {"ctx.modes.start('buff')", "is a buff; give its entity"},
           {"ctx.nav.goTo(1, 1)", "no entity to lead"},
       }) {
    EXPECT_THAT(failureOf(atStart(mistake)), AllOf(::testing::StartsWith("rules.lua:1: "), HasSubstr(message)))
        << mistake;
  }
}

TEST(ScriptBindings, FogHidesAnEmittedEventButNotAnAnnouncedOne) {
  ScriptedRoom room(atStart(R"(local hidden = ctx.world.spawn{kind = "spy", at = {11, 1}}
    ctx.events.emit("hidden", nil, hidden) ctx.events.announce("told", nil, hidden) ctx.events.emit("plain")
    me.hud.prompt("private"))"),
                    {{"fog", true}});
  std::vector<std::string> seen;
  for (const Event& event : room.match->events()) {
    if (room.match->sees(room.match->viewOf(room.player), event)) seen.push_back(event.topic);
  }
  EXPECT_THAT(seen, ::testing::ElementsAre("round.started", "game.told", "game.plain"));
}

}  // namespace gamekeeper::testing
