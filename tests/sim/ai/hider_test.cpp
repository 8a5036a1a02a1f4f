#include "sim/ai/hider.hpp"

#include "tests/support/grids.hpp"

namespace gamekeeper::testing {
namespace {

/// One hider, and at most one seeker, which stands still.
struct Hideout {
  Hideout(const std::vector<std::string>& rows, Cell start, Difficulty difficulty)
      : grid(gridFrom(rows)), ground(grid), given{.cell = start, .difficulty = difficulty} {}

  HiderStep step() {
    given.visible = seekers;
    const HiderStep step = hide(ground, given, memory, random);
    if (step.direction) given.cell = neighbour(given.cell, *step.direction);
    return step;
  }

  Grid grid;
  HidingGround ground;
  HiderSituation given;
  HiderMemory memory;
  Random random{1};
  std::vector<Threat> seekers;
};

Threat chaserAt(Cell cell, Direction facing) { return {{1, 0}, cell, facing, true}; }

TEST(Hider, ABetterHiderStartsRunningFromFurtherOff) {
  const auto runsAt = [](Difficulty difficulty, int gap) {
    Hideout hideout(std::vector<std::string>(2, std::string(60, '.')), {20, 0}, difficulty);
    hideout.memory.spot = hideout.given.cell;
    hideout.memory.rest = 5;
    hideout.seekers = {chaserAt({20 - gap, 0}, Direction::right)};
    return hideout.step().direction.has_value();
  };
  EXPECT_TRUE(runsAt(Difficulty::dumb, 2));
  EXPECT_FALSE(runsAt(Difficulty::dumb, 5));
  EXPECT_TRUE(runsAt(Difficulty::normal, 5));
  EXPECT_FALSE(runsAt(Difficulty::normal, 10));
  EXPECT_TRUE(runsAt(Difficulty::smart, 10));
}

TEST(Hider, OnlyADumbHiderRunsUpABlindAlley) {
  const auto stepOf = [](Difficulty difficulty) {
    Hideout hideout({"##########.##########", "##########.##########", "##########.##########", ".....................",
                     ".###################.", "....................."},
                    {10, 3}, difficulty);
    hideout.seekers = {chaserAt({8, 3}, Direction::right)};
    return hideout.step().direction;
  };
  EXPECT_EQ(stepOf(Difficulty::dumb), Direction::up);
  EXPECT_EQ(stepOf(Difficulty::normal), Direction::right);
  EXPECT_EQ(stepOf(Difficulty::smart), Direction::right);
}

TEST(Hider, OfTwoEqualWaysItTakesTheOneOutOfSight) {
  // Water and wall are equally in the way, and only the wall hides.
  for (const Difficulty difficulty : {Difficulty::normal, Difficulty::smart}) {
    for (const bool wallOnLeft : {true, false}) {
      const std::string bank = wallOnLeft ? ".########.~~~~~~~~." : ".~~~~~~~~.########.";
      const std::string path(19, '.');
      Hideout hideout({path, bank, bank, bank, bank, bank, bank, bank, bank, bank, bank, bank, path}, {9, 0},
                      difficulty);
      hideout.seekers = {chaserAt({9, 3}, Direction::up)};
      EXPECT_EQ(hideout.step().direction, wallOnLeft ? Direction::left : Direction::right);
    }
  }
}

TEST(Hider, ItDropsALureOnlyForAChaserAndOnlyWhenOneIsReady) {
  const auto drops = [](Difficulty difficulty, bool chasing, bool ready) {
    Hideout hideout({"............"}, {2, 0}, difficulty);
    hideout.seekers = {{{1, 0}, {0, 0}, Direction::right, chasing}};
    hideout.given.lureReady = ready;
    return hideout.step().dropLure;
  };
  EXPECT_TRUE(drops(Difficulty::smart, true, true));
  EXPECT_TRUE(drops(Difficulty::normal, true, true));
  EXPECT_FALSE(drops(Difficulty::dumb, true, true));
  EXPECT_FALSE(drops(Difficulty::smart, false, true));
  EXPECT_FALSE(drops(Difficulty::smart, true, false));
}

TEST(Hider, ASmartHiderKeepsRunningFromASeekerThatWentOutOfSight) {
  Hideout hideout(std::vector<std::string>(2, std::string(60, '.')), {5, 0}, Difficulty::smart);
  hideout.seekers = {chaserAt({0, 0}, Direction::right)};
  hideout.step();
  hideout.seekers.clear();
  for (int step = 0; step < 15; ++step) hideout.step();
  EXPECT_GE(hideout.given.cell.column, 20);
}

TEST(Hider, ItIgnoresASeekerThatCannotGetToIt) {
  Hideout hideout({".~...."}, {2, 0}, Difficulty::smart);
  hideout.seekers = {chaserAt({0, 0}, Direction::right)};
  hideout.given.lureReady = true;
  EXPECT_FALSE(hideout.step().dropLure);
  EXPECT_TRUE(hideout.memory.threats.empty());
}

TEST(Hider, LeftAloneASmartHiderSettlesOutsideDeadEnds) {
  Hideout hideout({"...#.....", ".........", "...#.....", "####....."}, {0, 0}, Difficulty::smart);
  int rests = 0;
  for (int step = 0; step < 200; ++step) {
    if (hideout.step().direction) continue;
    ++rests;
    EXPECT_EQ(hideout.ground.deadEnds.depthAt(hideout.given.cell), 0);
  }
  EXPECT_GT(rests, 100);
}

}  // namespace
}  // namespace gamekeeper::testing
