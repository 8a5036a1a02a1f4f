// How well the bots play. GAMEKEEPER_LONG=1 runs 200 matches for each comparison, and 1,000 maps.
#include <iostream>

#include "sim/grid/route.hpp"
#include "sim/rules/hunt/posse.hpp"
#include "tests/sim/rules/hunt/hunt_room.hpp"

namespace gamekeeper::testing {
namespace {

/// At 5 ticks a second, at which the same steps take a quarter of the ticks.
std::unique_ptr<Match> botMatch(const Json& map, Difficulty hiders, Difficulty seekers, std::uint64_t seed) {
  Json file = huntFile({}, R"({"tickRate": 5, "roundSeconds": 1800, "bots": {"hiders": 4, "seekers": 3}})"_json);
  file["map"] = map;
  file["hiders"]["difficulty"] = nameOf(hiders);
  file["seekers"]["difficulty"] = nameOf(seekers);
  auto match = matchOf(gameFrom(file), seed);
  match->startWithBots();
  return match;
}

/// Whether the last catch comes sooner in the first match. They stop as soon as that is known.
bool endsSooner(Match& first, Match& second) {
  while (first.stage().phase != Phase::finished && second.stage().phase != Phase::finished) {
    first.step();
    second.step();
  }
  return second.stage().phase != Phase::finished;
}

struct Rung {
  bool hiding = false;
  Difficulty better = Difficulty::normal;
  Difficulty worse = Difficulty::dumb;
  bool bundledMap = false;
};

std::ostream& operator<<(std::ostream& out, const Rung& rung) {
  return out << nameOf(rung.better) << (rung.hiding ? "Hiders" : "Seekers")
             << (rung.bundledMap ? "Bundled" : "Generated");
}

std::vector<Rung> allRungs() {
  std::vector<Rung> rungs;
  for (const bool hiding : {true, false}) {
    for (const bool bundledMap : {true, false}) {
      rungs.push_back({hiding, Difficulty::normal, Difficulty::dumb, bundledMap});
      rungs.push_back({hiding, Difficulty::smart, Difficulty::normal, bundledMap});
    }
  }
  return rungs;
}

class HuntLadder : public ::testing::TestWithParam<Rung> {};

TEST_P(HuntLadder, ALevelBeatsTheOneBelow) {
  const auto [hiding, better, worse, bundledMap] = GetParam();
  const std::uint64_t matches = runsLong() ? 200 : 12;
  std::uint64_t wins = 0;
  for (std::uint64_t seed = 0; seed < matches; ++seed) {
    const Json map = bundledMap ? Json(std::filesystem::absolute("server/games/hunt/manor.txt").string())
                                : Json(rowsOf(generatedGrid(41, 29, seed)));
    // The opponents are normal. Better hiders put the last catch off, and better seekers bring it on.
    const auto quick = botMatch(map, hiding ? worse : Difficulty::normal, hiding ? Difficulty::normal : better, seed);
    const auto slow = botMatch(map, hiding ? better : Difficulty::normal, hiding ? Difficulty::normal : worse, seed);
    wins += endsSooner(*quick, *slow) ? 1 : 0;
  }
  std::cout << GetParam() << " won " << wins << " of " << matches << '\n';
  // A dozen matches can only show which level is the better.
  EXPECT_GE(wins, runsLong() ? matches * 3 / 4 : matches / 2 + 1);
}

INSTANTIATE_TEST_SUITE_P(Both, HuntLadder, ::testing::ValuesIn(allRungs()), ::testing::PrintToStringParamName());

/// Follows one bot, to see whether it gets anywhere.
struct Trail {
  void add(Cell cell, Tick tick) {
    if (!cells.empty() && cell == cells.back()) {
      longestStand = std::max(longestStand, tick - movedAt);
      return;
    }
    reversals = cells.size() >= 2 && cell == cells[cells.size() - 2] ? reversals + 1 : 0;
    mostReversals = std::max(mostReversals, reversals);
    movedAt = tick;
    cells.push_back(cell);
  }

  /// The fewest different cells in any run of that many steps.
  std::size_t narrowest(std::size_t steps) const {
    std::size_t fewest = steps;
    for (std::size_t first = 0; first + steps <= cells.size(); first += steps / 4) {
      std::set<std::pair<int, int>> different;
      for (const Cell cell : std::span(cells).subspan(first, steps)) different.emplace(cell.column, cell.row);
      fewest = std::min(fewest, different.size());
    }
    return fewest;
  }

  std::vector<Cell> cells;
  Tick movedAt = 0;
  Tick longestStand = 0;
  /// Steps straight back, one after another.
  int reversals = 0;
  int mostReversals = 0;
};

TEST(HuntBots, OnGeneratedMapsNoBotIsStuckOscillatesOrOutrunsItsSide) {
  for (std::uint64_t seed = 0; seed < (runsLong() ? 1000 : 18); ++seed) {
    Random random(seed);
    const auto width = static_cast<int>(15 + random.below(50));
    const Grid grid = generatedGrid(width, static_cast<int>(15 + random.below(30)), seed);
    const auto match =
        botMatch(rowsOf(grid), static_cast<Difficulty>(seed % 3), static_cast<Difficulty>(seed / 3 % 3), seed);
    std::map<EntityId, Trail> trails;
    const Stage& stage = match->stage();
    for (; stage.tick < 600 && stage.phase != Phase::finished; match->step()) {
      for (const Entity& bot : stage.world.slots()) {
        if (!bot.inPlay) continue;
        ASSERT_TRUE(grid.isOpen(cellAt(bot.position))) << "seed " << seed;
        trails[bot.id].add(cellAt(bot.position), stage.tick);
      }
    }
    for (const auto& [id, trail] : trails) {
      const bool hides = stage.world[id].kind == "hider";
      SCOPED_TRACE(fmt::format("seed {}, {} {}", seed, stage.world[id].kind, id.generation));
      // A hider may lie low for a while. A seeker stops only while lures hold it.
      EXPECT_LE(trail.longestStand, (hides ? 30 : 3) * stage.tickRate);
      EXPECT_LE(trail.mostReversals, 4);
      EXPECT_GE(trail.narrowest(60), 10U);
      EXPECT_LE(trail.cells.size(), 2 + static_cast<double>(stage.tick) * (hides ? 4 : 4.4) / stage.tickRate);
    }
  }
}

TEST(HuntBots, SmartSeekersFindAHiderThatKeepsStillAnywhere) {
  for (std::uint64_t seed = 0; seed < (runsLong() ? 1000 : 12); ++seed) {
    const Grid grid = generatedGrid(41, 29, seed);
    Random random(seed);
    const Cell spot = anyFloor(grid, random);
    Rows map = rowsOf(grid);
    map[static_cast<std::size_t>(spot.row)][static_cast<std::size_t>(spot.column)] = 'H';
    const auto match =
        matchOf(gameFrom(huntFile(map, R"({"tickRate": 5, "roundSeconds": 240, "difficulty": "smart"})"_json)), seed);
    ASSERT_TRUE(match->join({}));
    stepUntil(*match, Phase::finished);
    EXPECT_EQ(stateFor(*match)["winner"], "seekers") << "seed " << seed;
  }
}

/// The bots' cells at each tick, with a person hiding behind the wall at one of two places.
std::vector<std::vector<Cell>> seekersTrailsWith(const std::string& hidden, const std::string& difficulty) {
  const HuntRoom room(
      {"S.........", "..........", "..........", "#####.####", "#####.####", "#####.####", "##########", hidden},
      {{"difficulty", difficulty}, {"seekers", {{"bots", 2}}}});
  room.hider();
  std::vector<std::vector<Cell>> trails;
  for (int step = 0; step < 60; ++step) {
    room.run(5);
    trails.push_back(cellsOfKind(*room.match, "seeker"));
  }
  return trails;
}

TEST(HuntBots, WhereAnUnseenHiderIsMakesNoDifferenceToSeekers) {
  for (const char* difficulty : {"dumb", "normal", "smart"}) {
    EXPECT_EQ(seekersTrailsWith("H.........", difficulty), seekersTrailsWith(".....H....", difficulty));
  }
}

TEST(HuntBots, OnlyASmartSeekerActsOnATeammatesSighting) {
  for (const char* difficulty : {"normal", "smart"}) {
    // The bot starts round the corner, and the person looks at the hider over the water.
    const HuntRoom room({"S...........", "###########.", "..S~~H......"},
                        {{"difficulty", difficulty}, {"fog", false}, {"seekers", {{"bots", 1}}}});
    const PlayerId ada = room.hider();
    room.move(room.seeker(), Direction::right);
    room.begin();
    room.run(10);
    EXPECT_EQ(room.shown(ada, "seeker")[0]["alert"], difficulty == std::string("smart") ? "chasing" : "calm");
  }
}

TEST(HuntBots, TheSecondOfAPosseGoesRoundToHeadTheHiderOff) {
  const Grid ring = gridFrom({".......", ".#####.", "......."});
  const Board board(ring);
  hunt::Lookouts seekers(ring, {});
  seekers.add({.cell = {1, 0}, .row = 0});
  seekers.add({.cell = {3, 0}, .row = 1});
  const hunt::Posse posse(board, seekers, {.cell = {5, 0}});
  ASSERT_EQ(posse.members()[1].row, 0U);
  EXPECT_EQ(posse.cutOff(board, 0), std::nullopt);
  EXPECT_EQ(Route().step(board, {1, 0}, posse.cutOff(board, 1).value(), board.exits({1, 0})), Direction::left);
}

TEST(HuntBots, TheBundledGameIsDescribedAndPlaysToItsResults) {
  const GamePtr game = bundledGame("hunt");
  EXPECT_FALSE(game->description.empty());
  const auto match = matchOf(game);
  ASSERT_TRUE(match->join({}));
  EXPECT_THAT(withTopic(stepUntil(*match, Phase::finished), "hunt.caught"), ::testing::Not(::testing::IsEmpty()));
}

}  // namespace
}  // namespace gamekeeper::testing
