#include "sim/grid/regions.hpp"
#include "tests/sim/rules/hunt/hunt_room.hpp"
#include "tests/support/plain_seeker.hpp"

namespace gamekeeper::testing {
namespace {

const Rows yard{"#######", "#H.~.S#", "#.....#", "#######"};

/// The hiders' seats and bots, then the seekers'.
std::array<int, 4> headcounts(const Json& changes, const Rows& map = yard) {
  const auto teams = gameFrom(huntFile(map, changes))->outline().teams;
  return {teams[0].seats, teams[0].bots, teams[1].seats, teams[1].bots};
}

Json worldOf(const Json& file, std::map<std::string, std::string> beside = {}) {
  Facts facts;
  gameFrom(file, std::move(beside))->showWorld(facts);
  return jsonOf(facts);
}

TEST(HuntFile, ByDefaultPeopleHideAndBotsSeek) {
  EXPECT_EQ(headcounts(Json::object()), (std::array{4, 0, 0, 1}));
  EXPECT_EQ(headcounts({{"seats", 2}, {"bots", 7}}), (std::array{2, 0, 0, 7}));
  EXPECT_EQ(headcounts({{"bots", 0}}), (std::array{4, 0, 0, 0}));
}

TEST(HuntFile, SeatsAndBotsCanBeGivenForEachSideInTwoWays) {
  const std::array expected{1, 2, 3, 4};
  EXPECT_EQ(headcounts(R"({"seats": {"hiders": 1, "seekers": 3}, "bots": {"hiders": 2, "seekers": 4}})"_json),
            expected);
  EXPECT_EQ(headcounts(R"({"hiders": {"seats": 1, "bots": 2}, "seekers": {"seats": 3, "bots": 4}})"_json), expected);
  EXPECT_EQ(headcounts(R"({"seats": {"seekers": 2}, "bots": {"hiders": 5}})"_json), (std::array{0, 5, 2, 0}));
}

TEST(HuntFile, ASideWithNoSeatsGetsBots) {
  EXPECT_EQ(headcounts({{"seats", 0}}), (std::array{0, 3, 0, 1}));
  EXPECT_EQ(headcounts(R"({"bots": {"hiders": 2}})"_json), (std::array{4, 2, 0, 1}));
}

TEST(HuntFile, TheUsualNumberOfSeekersFollowsTheMap) {
  EXPECT_EQ(headcounts(Json::object(), Rows(30, std::string(40, '.')))[3], 6);
  EXPECT_EQ(headcounts(Json::object(), {"H.SSS"})[3], 3);
}

TEST(HuntFile, BotsTakeTheirOwnDifficultyThenTheirSidesThenTheRooms) {
  const auto match = matchOf(gameFrom(huntFile(yard, R"({"difficulty": "dumb", "hiders": {"bots": 1},
      "seekers": {"difficulty": "normal", "bots": [{"count": 1}, {"difficulty": "smart"}]}})"_json)));
  std::vector<Difficulty> levels;
  for (const Entity& entity : match->stage().world.slots()) levels.push_back(match->stage().difficultyOf(entity));
  EXPECT_EQ(levels, (std::vector{Difficulty::dumb, Difficulty::normal, Difficulty::smart}));
}

TEST(HuntFile, BadSettingsAreRefusedWithTheirPlace) {
  const auto refusal = [](const char* changes) { return refusalOf(huntFile(yard, Json::parse(changes))); };
  EXPECT_THAT(refusal(R"({"seats": 2, "hiders": {"seats": 3}})"), HasSubstr("hiders.seats: is also set by seats"));
  EXPECT_THAT(refusal(R"({"seats": {"hider": 2}})"), HasSubstr(R"(did you mean "hiders"?)"));
  EXPECT_THAT(refusal(R"({"seats": {"hiders": 600, "seekers": 600}})"), HasSubstr("use at most 1000"));
  EXPECT_THAT(refusal(R"({"seekers": {"speed": -1}})"), HasSubstr("seekers.speed is -1"));
  EXPECT_THAT(refusal(R"({"seekers": {"sight": {"angle": 400}}})"), HasSubstr("seekers.sight.angle is 400"));
  EXPECT_THAT(refusal(R"({"lure": {"cooldwn": 1}})"), HasSubstr(R"(did you mean "cooldown"?)"));
  EXPECT_THAT(refusal(R"({"roundSeconds": 0})"), HasSubstr("roundSeconds is 0"));
  EXPECT_THAT(refusal(R"({"map": null})"), HasSubstr("map is missing; use the name of a map file"));
  EXPECT_THAT(refusal(R"({"map": ["##", "#~"]})"), HasSubstr("map: there is no floor"));
  EXPECT_THAT(refusal(R"({"map": ["..", 7]})"), HasSubstr("map[1] is 7"));
  EXPECT_THAT(refusal(R"({"map": "lost.txt"})"), HasSubstr("lost.txt: cannot be read"));
}

TEST(HuntFile, APickupMustBeWhereSomebodyCanWalk) {
  const auto refusal = [](int column) {
    Json changes;
    changes["pickups"][0] = {{"kind", "coin"}, {"points", 1}, {"at", {column, 0}}};
    return refusalOf(huntFile({"H.#.~S."}, changes));
  };
  EXPECT_EQ(refusal(1), "loaded");
  EXPECT_EQ(refusal(6), "loaded");
  EXPECT_THAT(refusal(2), HasSubstr("since that is wall"));
  EXPECT_THAT(refusal(3), HasSubstr("can be walked to from the spawn at [0, 0]"));
  EXPECT_THAT(refusal(7), HasSubstr("from [0, 0] to [6, 0]"));
}

TEST(HuntFile, TheWorldShowsTheGridWithoutItsSpawnsHoweverTheMapWasGiven) {
  const Json world = worldOf(huntFile(yard));
  EXPECT_EQ(world["grid"], R"({"width": 7, "height": 4, "rows": ["#######", "#..~..#", "#.....#", "#######"]})"_json);
  EXPECT_GT(world["hiders"]["sight"]["range"], world["seekers"]["sight"]["range"]);
  EXPECT_EQ(worldOf(huntFile(yard, {{"map", {{"rows", yard}}}})), world);
  EXPECT_EQ(worldOf(huntFile(yard, {{"map", "y.txt"}}), {{"y.txt", "#######\r\n#h.~.s#\r\n#.....#\r\n#######"}}),
            world);
}

TEST(HuntSpawns, MarksAreTakenInTurn) {
  const auto match = matchOf(gameFrom(huntFile({"S.H.S"}, {{"bots", 3}})));
  EXPECT_EQ(cellsOfKind(*match, "seeker"), (std::vector<Cell>{{0, 0}, {4, 0}, {0, 0}}));
}

TEST(HuntSpawns, WithNoMarksTheSidesStartFarApartAndCanReachEachOther) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Grid grid = seed % 2 == 0 ? generatedGrid(31, 21, seed / 2) : strewnGrid(31, 21, 0.3, seed);
    const auto match = matchOf(gameFrom(huntFile(rowsOf(grid), R"({"bots": {"hiders": 4, "seekers": 4}})"_json)), seed);
    for (const Cell hider : cellsOfKind(*match, "hider")) {
      PlainSearch walk(grid, {}, hider);
      for (const Cell seeker : cellsOfKind(*match, "seeker")) EXPECT_GE(walk.stepsTo(seeker), 12) << "seed " << seed;
    }
  }
}

TEST(HuntSpawns, AnUnmarkedSideStartsInTheMarkedSidesRegion) {
  const auto match = matchOf(gameFrom(huntFile({"H..#........."})));
  EXPECT_EQ(cellsOfKind(*match, "seeker"), (std::vector<Cell>{{2, 0}}));
}

TEST(HuntSpawns, TheSmallestMapsPlayToAFinish) {
  for (const Rows& map : {Rows{"."}, Rows{".."}, Rows{".", ".", "."}, Rows{"H#S"}}) {
    const auto match = matchOf(gameFrom(huntFile(map, {{"roundSeconds", 2}})));
    match->startWithBots();
    stepUntil(*match, Phase::finished, 50);
    EXPECT_EQ(stateFor(*match)["winner"], map[0] == "H#S" ? "hiders" : "seekers");
  }
}

}  // namespace
}  // namespace gamekeeper::testing
