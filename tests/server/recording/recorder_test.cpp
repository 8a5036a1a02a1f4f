// What a recording holds, and that it can be watched and simulated again.
#include "server/embedded.hpp"
#include "server/recording/order_json.hpp"
#include "tests/server/recording/studio.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::StartsWith;

Input anyInput(Random& random) {
  const auto axis = [&] { return static_cast<double>(random.bits() >> 11) * 0x1p-53; };
  Input input{static_cast<Direction>(random.below(4)), capped({axis() - 0.3, axis() - 0.6}, 1), axis(), 0,
              axis() - 0.5};
  input.turn = static_cast<Turn>(random.below(3));
  return input;
}

/// Mostly inputs, and now and then each of the other orders.
Order anyOrder(const Match& match, Random& random) {
  const std::size_t roll = random.below(100);
  if (match.players().empty() || roll < 3) return orders::Join{{.name = "Zoë \"Z\"", .data = R"({"skin":[1.5]})"}};
  const Player& player = match.players()[random.below(match.players().size())];
  const auto actions = match.game().actions();
  const auto modes = match.game().modeIds();
  if (roll < 5) return orders::Leave{player.id};
  if (roll < 10) return orders::SetConnected{player.id, !player.connected};
  if (roll < 12) return orders::Start{};
  if (roll < 14) return orders::SetDifficulty{static_cast<Difficulty>(random.below(3)), std::nullopt};
  if (roll < 18) {
    return orders::CommandMode{static_cast<ModeAction>(random.below(6)), std::string(modes[random.below(modes.size())]),
                               Commander::admin};
  }
  if (roll < 25 && !actions.empty())
    return orders::Act{player.id, std::string(actions[random.below(actions.size())]), "7"};
  return orders::Steer{player.id, anyInput(random)};
}

}  // namespace

class BundledRecording : public ::testing::TestWithParam<std::string> {};

TEST_P(BundledRecording, PlaysWithoutASimulationAndVerifiesWithOne) {
  Studio studio(hostGame("games/" + GetParam() + "/game.json", filesInMemory(embeddedFiles()), {}).value());
  Random random(7);
  std::size_t events = 0;
  for (Tick tick = 0; tick < 500; ++tick) {
    for (std::size_t count = random.below(3); count > 0; --count) studio.give(anyOrder(*studio.match, random));
    studio.step();
    events += studio.match->events().size();
  }
  const std::string file = studio.finish().at("a-r1.jsonl.gz");
  EXPECT_TRUE(unpack(file).whole);
  EXPECT_EQ(verdictOn(file), "same");

  const Mirror viewer = watch(linesOf(file));
  Json state = viewer.state;
  Json expected = stateFor(*studio.match);
  EXPECT_EQ(std::ssize(state["entities"]),
            std::ranges::count_if(studio.match->stage().world.slots(),
                                  [](const auto& each) { return each.id && !each.hidden; }));
  // A spectator lacks the entities under fog.
  expected["entities"] = state["entities"];
  expected["entities"].update(stateFor(*studio.match)["entities"]);
  EXPECT_EQ(state, expected);
  EXPECT_EQ(viewer.events.size(), events);
  EXPECT_THAT(viewer.topics(), ::testing::IsSupersetOf({"round.started", "player.left", "player.dropped"}));
}
INSTANTIATE_TEST_SUITE_P(, BundledRecording, ::testing::Values("hunt", "race", "rail", "sandbox", "flags"),
                         [](const auto& test) { return test.param; });

TEST(Recorder, EachRoundHasAFileThatStandsAlone) {
  Studio studio(briefHunt({{"bots", 1}}));
  studio.give(orders::Join{{.name = "Ada"}});
  while (studio.match->stage().round < 3) {
    studio.step();
    ASSERT_EQ(studio.recorder->name(), fmt::format("a-r{}.jsonl.gz", studio.match->stage().round));
  }
  const FileTexts files = studio.finish();
  ASSERT_EQ(files.size(), 3);
  for (const auto& [name, file] : files) {
    EXPECT_EQ(verdictOn(file), "same") << name;
    EXPECT_EQ(watch(linesOf(file)).topics().front(), "round.lobby") << name;
  }
  const Lines second = linesOf(files.at("a-r2.jsonl.gz"));
  EXPECT_EQ(watch(second).state["phase"], "finished");
  EXPECT_EQ(second.back()["reason"], "round");
  EXPECT_EQ(linesOf(files.at("a-r3.jsonl.gz")).back()["reason"], "closed");
}

TEST(Recorder, AModeThatTheFirstLobbyTriggersVerifies) {
  Studio studio(briefHunt(R"({"modes": [{"id": "calm", "on": "round.lobby", "duration": 1}]})"_json));
  studio.step(3);
  const std::string file = studio.finish().at("a-r1.jsonl.gz");
  EXPECT_THAT(watch(linesOf(file)).topics(), ::testing::Contains("mode.started"));
  EXPECT_EQ(verdictOn(file), "same");
}

TEST(Recorder, ARestoredMatchAndOneWithANewScriptVerify) {
  const auto counting = [](int by) {
    return fmt::format("function game.onTick(ctx) ctx.state.sum = (ctx.state.sum or 0) + {} end", by);
  };
  Studio studio(briefHunt(Json::object(), counting(1)));
  studio.give(orders::Join{});
  studio.step(15);
  auto restored = matchOf(studio.game->game, 99);
  ASSERT_TRUE(restore(*restored, save(*studio.match)));
  studio.match = std::move(restored);
  studio.recorder.emplace(*studio.recordings, *studio.match, studio.game, "b", Studio::seed);
  studio.step(10);
  const auto newer = briefHunt(Json::object(), counting(2));
  ASSERT_TRUE(studio.match->replaceScript(*newer->game));
  studio.recorder.emplace(*studio.recordings, *studio.match, newer, "c", Studio::seed);
  studio.step(10);
  const FileTexts files = studio.finish();
  EXPECT_THAT(files, ElementsAre(::testing::Key("a-r1.jsonl.gz"), ::testing::Key("b-r1.jsonl.gz"),
                                 ::testing::Key("c-r1.jsonl.gz")));
  for (const auto& [name, file] : files) EXPECT_EQ(verdictOn(file), "same") << name;
}

TEST(Recorder, ClaimsAreKeptOnlyWhereAScriptCouldReadThem) {
  for (const std::string script : {"", "function game.onJoin() end"}) {
    Studio studio(briefHunt(Json::object(), script));
    studio.give(orders::Join{{.userId = "u1", .claims = R"({"email":"ada@example.com"})"}});
    while (studio.match->stage().round == 1) studio.step();
    const FileTexts files = studio.finish();
    Lines later = linesOf(files.at("a-r2.jsonl.gz"));
    const std::string state = bytesOfPiece(lineOf(later, "start")["data"].get<std::string>()).value();
    EXPECT_EQ(state.contains("ada@"), !script.empty());
    EXPECT_EQ(unpack(files.at("a-r1.jsonl.gz")).text.contains("ada@"), !script.empty());
    EXPECT_EQ(verdictOn(files.at("a-r1.jsonl.gz")), "same");
  }
}

TEST(Recorder, AnInputKeepsItsExactBits) {
  const auto match = matchOf(briefHunt()->game);
  ASSERT_TRUE(match->join({}));
  for (const double value : {-0.0, 0.1 + 0.2, 5e-324, -1.0, 1e-7, std::nextafter(1.0, 0.0)}) {
    const Input input{.course = {value, -value}, .throttle = std::abs(value), .steer = value};
    std::string text;
    appendOrder(text, orders::Steer{ada, input});
    text.pop_back();
    const auto read = Document::parse(text, "", "")->read([&](const Field& field) { return readOrder(field, *match); });
    EXPECT_EQ(save(std::get<orders::Steer>(read.value()).input), save(input)) << text;
  }
}

TEST(Recorder, ALargeGameAndStateComeInPiecesAndAreHashedOnFewerTicks) {
  const std::string script = "function game.onJoin(ctx) ctx.state.pad = string.rep('x', 100000) end";
  Json game = {{"rules", "sandbox"}, {"map", "map.txt"}, {"script", "rules.lua"}};
  const auto files =
      filesInMemory({{"g.json", game.dump() + std::string(1'000'000, ' ')}, {"map.txt", "P.."}, {"rules.lua", script}});
  Studio studio(hostGame("g.json", files, {}).value());
  studio.give(orders::Join{});
  studio.step(20);
  const std::string file = studio.finish().at("a-r1.jsonl.gz");
  const Lines lines = linesOf(file);
  EXPECT_EQ(std::ranges::count_if(lines, [](const Json& line) { return line["type"] == "content"; }), 2);
  EXPECT_EQ(std::ranges::count_if(lines, [](const Json& line) { return line.contains("hash"); }), 5);
  EXPECT_EQ(verdictOn(file), "same");
}

TEST(Verify, ATamperedInputIsCaughtAtItsTick) {
  Lines lines = linesOf(briefRecording());
  EXPECT_EQ(verdictOn(textOf(lines)), "same");
  lineOf(lines, "tick", 15)["orders"][0]["move"] = "down";
  EXPECT_THAT(verdictOn(textOf(lines)), StartsWith("tick 15: "));
  lineOf(lines, "tick", 15).erase("orders");
  EXPECT_THAT(verdictOn(textOf(lines)), StartsWith("tick 15: "));
}

TEST(Verify, AnInputThatShowsNothingYetIsCaughtByTheHash) {
  Lines lines = linesOf(briefRecording());
  lineOf(lines, "tick", 3)["orders"] = R"([{"do": "input", "player": 1, "move": "down"}])"_json;
  EXPECT_THAT(verdictOn(textOf(lines)), StartsWith("tick 3: the match's hash differs"));
}

TEST(Verify, WhatIsShownMustFollowFromTheOrdersToo) {
  const Lines honest = linesOf(briefRecording());
  const auto after = [&](const std::function<void(Lines&)>& tamper) {
    Lines lines = honest;
    tamper(lines);
    return verdictOn(textOf(lines));
  };
  EXPECT_THAT(after([](Lines& lines) { lineOf(lines, "tick", 20)["patch"]["round"] = 9; }),
              StartsWith("tick 20: what is shown differs at \"/patch"));
  EXPECT_THAT(after([](Lines& lines) { lineOf(lines, "tick", 1)["events"][1]["name"] = "Bo"; }),
              StartsWith("tick 1: what is shown differs at \"/events/1/name\""));
  EXPECT_THAT(after([](Lines& lines) { lineOf(lines, "snapshot")["state"]["round"] = 2; }), StartsWith("tick 0: what"));
  EXPECT_EQ(after([](Lines& lines) { lines[0]["seed"] = "1"; }), "tick 0: the seed does not give the starting state");
}

TEST(Verify, AnOrderThatNoRoomGivesIsRefusedWithItsTick) {
  for (const auto& [order, problem] :
       FileTexts{{R"({"do": "leave", "player": 2})", "player is 2; that player has no seat"},
                 {R"({"do": "input"})", "player is missing"},
                 {R"({"do": "input", "player": 1, "throttle": 9})", "throttle is 9"},
                 {R"({"do": "join", "data": "{"})", "it should hold JSON"},
                 {R"({"do": "action", "player": 1, "name": "lure", "data": "1, \"x\": 2"})", "it should hold JSON"},
                 {R"({"do": "win"})", "do is \"win\""},
                 {"7", "object"}}) {
    Lines lines = linesOf(briefRecording());
    lineOf(lines, "tick", 9)["orders"] = Json::array({Json::parse(order)});
    EXPECT_THAT(verdictOn(textOf(lines)), ::testing::AllOf(StartsWith("tick 9 has an order"), HasSubstr(problem)));
  }
}

}  // namespace gamekeeper::testing
