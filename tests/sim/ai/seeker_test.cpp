#include "sim/ai/seeker.hpp"

#include "sim/core/archive.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {
namespace {

using enum Direction;
using Cells = std::vector<Cell>;

constexpr EntityId fox{1, 0};
constexpr EntityId hare{2, 1};

/// One seeker on a board. It starts smart, on the corridor of the specification's cases.
class SeekerTest : public ::testing::Test {
 protected:
  void draw(const std::vector<std::string>& rows, Cell start, Walkability rule = {}) {
    board = Board(gridFrom(rows), rule);
    given.cell = start;
    memory = {};
  }
  void openField(Cell start) { draw(std::vector<std::string>(9, "........."), start); }
  void remember(Cell cell, int ttl) {
    memory.lastSeen = cell;
    memory.lastSeenId = fox;
    memory.ttl = ttl;
  }

  std::optional<Direction> decide() {
    given.visible = visible;
    given.lures = lures;
    const SeekerStep step = seek(board, given, memory);
    stage = step.stage;
    return step.direction;
  }
  /// Takes the steps, and returns the cells that they lead to.
  Cells walk(int steps) {
    Cells cells;
    for (int step = 0; step < steps; ++step) {
      given.cell = neighbour(given.cell, decide().value());
      cells.push_back(given.cell);
    }
    return cells;
  }

  Board board{gridFrom({"#####", "#....", "#####"})};
  SeekerSituation given{.cell = {2, 1}, .difficulty = Difficulty::smart};
  SeekerMemory memory;
  std::vector<Quarry> visible;
  Cells lures;
  SeekerStage stage = SeekerStage::none;
};

TEST_F(SeekerTest, AnOverlapPausesOnceAndThenALureDrawsItOn) {
  visible = {{fox, {2, 1}}};
  lures = {{4, 1}};
  given.legal = {left, right};
  given.pauseOnOverlapMs = 500;
  given.nowMs = 1000;
  EXPECT_EQ(decide(), std::nullopt);
  EXPECT_EQ(memory.overlapSince, 1000);
  given.nowMs = 1499;
  EXPECT_EQ(decide(), std::nullopt);
  given.nowMs = 1500;
  EXPECT_EQ(decide(), right);
  EXPECT_EQ(memory.overlapSince, 1000);

  given.cell = {3, 1};
  EXPECT_EQ(decide(), right);
  EXPECT_EQ(memory.overlapSince, std::nullopt);
  visible = {{fox, {3, 1}}};
  EXPECT_EQ(decide(), std::nullopt);
  EXPECT_EQ(memory.overlapSince, 1500);
}

TEST_F(SeekerTest, WalkingToARememberedQuarrySpendsItsTtl) {
  given.difficulty = Difficulty::normal;
  given.isActive = [](std::optional<EntityId> id) { return id == fox; };
  remember({4, 1}, 3);
  EXPECT_EQ(decide(), right);
  EXPECT_EQ(memory.ttl, 2);
}

TEST_F(SeekerTest, AnInactiveQuarryIsForgotten) {
  given.difficulty = Difficulty::normal;
  given.isActive = [](std::optional<EntityId> /*id*/) { return false; };
  given.legal = {right};
  remember({4, 1}, 3);
  EXPECT_EQ(decide(), right);
  EXPECT_EQ(memory.lastSeen, std::nullopt);
}

TEST_F(SeekerTest, AStageWithNoLegalStepStillWritesToMemory) {
  visible = {{fox, {4, 1}}};
  given.legal = {left};
  EXPECT_EQ(decide(), left);
  EXPECT_EQ(memory.lastSeenId, fox);
}

TEST_F(SeekerTest, OnTheLastSeenCellASmartSeekerFollowsTheHeadingOnce) {
  remember({2, 1}, 4);
  memory.heading = right;
  given.legal = {left, right};
  EXPECT_EQ(decide(), right);
  EXPECT_EQ(memory.heading, std::nullopt);
  EXPECT_TRUE(memory.investigating);
}

TEST_F(SeekerTest, ANormalSeekerDoesNotFollowTheHeading) {
  given.difficulty = Difficulty::normal;
  remember({2, 1}, 4);
  memory.heading = right;
  EXPECT_EQ(decide(), left);
  EXPECT_EQ(stage, SeekerStage::lastSeen);
}

TEST_F(SeekerTest, ARememberedQuarrysIdMayBeUnknown) {
  given.isActive = [](std::optional<EntityId> id) { return !id; };
  remember({4, 1}, 3);
  memory.lastSeenId.reset();
  EXPECT_EQ(decide(), right);
  EXPECT_EQ(stage, SeekerStage::lastSeen);
}

TEST_F(SeekerTest, ASpentTtlForgetsTheSighting) {
  remember({4, 1}, 1);
  walk(1);
  EXPECT_EQ(stage, SeekerStage::lastSeen);
  walk(1);
  EXPECT_EQ(stage, SeekerStage::sweep);
  EXPECT_EQ(memory.lastSeen, std::nullopt);
}

TEST_F(SeekerTest, OnlyHavingNoLegalStepYieldsNone) {
  given.legal = Directions{};
  EXPECT_EQ(decide(), std::nullopt);
  EXPECT_EQ(stage, SeekerStage::none);
  given.legal = {up};
  EXPECT_EQ(decide(), up);
  EXPECT_EQ(stage, SeekerStage::any);
}

TEST_F(SeekerTest, TheStagesRunInOrder) {
  openField({4, 4});
  visible = {{fox, {4, 8}}};
  lures = {{8, 4}};
  EXPECT_EQ(decide(), down);
  visible.clear();
  EXPECT_EQ(decide(), right);
  lures.clear();
  EXPECT_EQ(decide(), down);
  memory.forgetSighting();
  EXPECT_EQ(decide(), up);
  EXPECT_EQ(stage, SeekerStage::sweep);
  given.legal = {right};
  EXPECT_EQ(decide(), right);
  EXPECT_EQ(stage, SeekerStage::unvisited);
  memory.visited.insert({5, 4});
  EXPECT_EQ(decide(), right);
  EXPECT_EQ(stage, SeekerStage::any);
}

TEST_F(SeekerTest, TheClosestQuarryIsByChebyshevDistanceAndThenTheEarlier) {
  openField({4, 4});
  visible = {{fox, {4, 0}}, {hare, {7, 7}}};
  EXPECT_EQ(decide(), down);
  visible = {{fox, {4, 1}}, {hare, {7, 7}}};
  EXPECT_EQ(decide(), up);
  visible = {{hare, {7, 7}}, {fox, {4, 1}}};
  EXPECT_EQ(decide(), down);
}

TEST_F(SeekerTest, ASightingsTtlIsTheTablesValuePlusThePathLength) {
  visible = {{fox, {2, 0}}};
  for (const auto& [difficulty, ttl] :
       {std::pair(Difficulty::dumb, 4), {Difficulty::normal, 8}, {Difficulty::smart, 12}}) {
    draw({".~.", ".~.", "..."}, {0, 0});
    given.difficulty = difficulty;
    memory.investigating = true;
    EXPECT_EQ(decide(), down);
    EXPECT_EQ(memory.ttl, ttl + 6);
    EXPECT_EQ(memory.lastSeen, (Cell{2, 0}));
    EXPECT_FALSE(memory.investigating);
  }
}

TEST_F(SeekerTest, TheHeadingIsTheMainAxisOfTheSameQuarrysMove) {
  openField({0, 0});
  const auto headingAfter = [&](Quarry quarry) {
    visible = {quarry};
    decide();
    return memory.heading;
  };
  EXPECT_EQ(headingAfter({fox, {4, 4}}), std::nullopt);
  EXPECT_EQ(headingAfter({fox, {5, 2}}), up);
  EXPECT_EQ(headingAfter({fox, {5, 2}}), up);
  EXPECT_EQ(headingAfter({fox, {3, 4}}), left);
  EXPECT_EQ(headingAfter({hare, {4, 4}}), std::nullopt);
}

TEST_F(SeekerTest, TheNearestLureIsByPathLengthAndThenTheEarlier) {
  draw({".......", "######.", "......."}, {3, 0});
  lures = {{3, 2}, {0, 0}, {6, 0}};
  EXPECT_EQ(decide(), left);
  lures = {{3, 2}, {6, 0}, {0, 0}};
  EXPECT_EQ(decide(), right);
}

TEST_F(SeekerTest, AReachedLureIsSkippedForAsLongAsItStaysListed) {
  lures = {{3, 1}};
  EXPECT_EQ(walk(4), (Cells{{3, 1}, {4, 1}, {3, 1}, {2, 1}}));
  decide();
  EXPECT_EQ(stage, SeekerStage::sweep);
  lures.clear();
  decide();
  lures = {{3, 1}};
  decide();
  EXPECT_EQ(stage, SeekerStage::lure);
}

TEST_F(SeekerTest, EveryStageSkipsWhatCannotBeReached) {
  draw({".#...", ".#..."}, {2, 0});
  visible = {{fox, {0, 0}}, {hare, {4, 0}}};
  decide();
  EXPECT_EQ(memory.lastSeenId, hare);
  visible.clear();
  lures = {{0, 0}, {1, 0}, {-3, 9}, {2, 1}};
  EXPECT_EQ(decide(), down);
  lures.pop_back();
  remember({0, 1}, 5);
  EXPECT_EQ(decide(), right);
  EXPECT_EQ(stage, SeekerStage::sweep);
}

TEST_F(SeekerTest, TheWalkabilityRuleDecidesWhatIsInTheWay) {
  visible = {{fox, {2, 0}}};
  draw({".~.", "..."}, {0, 0}, Walkability::allExcept({Terrain::wall}));
  EXPECT_EQ(decide(), right);
  draw({".~.", "..."}, {0, 0}, Walkability::allExcept({Terrain::wall, Terrain::water}));
  EXPECT_EQ(decide(), down);
}

TEST_F(SeekerTest, AStepIsTheFirstLegalOneOnAShortestPath) {
  openField({4, 4});
  visible = {{fox, {6, 6}}};
  EXPECT_EQ(decide(), down);
  given.legal = {up, left, right};
  EXPECT_EQ(decide(), right);
  EXPECT_EQ(stage, SeekerStage::quarry);
}

TEST_F(SeekerTest, TheRingIsSearchedNearestFirstAndThenByRowAndColumn) {
  openField({4, 4});
  given.difficulty = Difficulty::normal;
  remember({4, 4}, 8);
  EXPECT_EQ(walk(6), (Cells{{4, 3}, {4, 2}, {3, 2}, {2, 2}, {2, 3}, {3, 3}}));
}

TEST_F(SeekerTest, TheRingsRadiusGrowsWithDifficultyAndItsEndForgetsTheSighting) {
  for (const auto& [difficulty, radius] :
       {std::pair(Difficulty::dumb, 0), {Difficulty::normal, 2}, {Difficulty::smart, 3}}) {
    draw({"........."}, {0, 0});
    given.difficulty = difficulty;
    remember({0, 0}, 99);
    walk(radius);
    EXPECT_TRUE(memory.lastSeen);
    EXPECT_EQ(given.cell, (Cell{radius, 0}));
    decide();
    EXPECT_FALSE(memory.lastSeen);
  }
}

TEST_F(SeekerTest, EachRingSearchStartsWithItsCellsUnsearched) {
  openField({4, 4});
  remember({4, 4}, 12);
  const Cells first = walk(5);
  given.cell = {4, 5};
  visible = {{hare, {4, 4}}};
  walk(1);
  visible.clear();
  EXPECT_EQ(walk(5), first);
}

TEST_F(SeekerTest, AQuarryThatWasSteppedOffIsLeftAloneUntilItMoves) {
  visible = {{fox, {2, 1}}};
  walk(1);
  for (int step = 0; step < 12; ++step) {
    walk(1);
    EXPECT_EQ(stage, SeekerStage::sweep);
  }
  given.cell = {1, 1};
  visible = {{fox, {3, 1}}};
  decide();
  EXPECT_EQ(stage, SeekerStage::quarry);
}

TEST_F(SeekerTest, TwoStillQuarriesDoNotHoldItBetweenThem) {
  draw({"........."}, {1, 0});
  visible = {{fox, {0, 0}}, {hare, {2, 0}}};
  EXPECT_THAT(walk(14), ::testing::Contains(Cell{8, 0}));
}

TEST_F(SeekerTest, ASmartSweepSnakesAlongEveryRowAndStartsAgain) {
  draw({"...", "...", "..."}, {0, 0});
  EXPECT_EQ(walk(12),
            (Cells{{1, 0}, {2, 0}, {2, 1}, {1, 1}, {0, 1}, {0, 2}, {1, 2}, {2, 2}, {2, 1}, {2, 0}, {1, 0}, {0, 0}}));
}

TEST_F(SeekerTest, ANormalSweepTakesEverySecondRow) {
  draw({"...", "...", "..."}, {0, 0});
  given.difficulty = Difficulty::normal;
  EXPECT_EQ(walk(6), (Cells{{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}}));
}

TEST_F(SeekerTest, ADumbSeekerHasNoSweepAndPicksByTheRandomSource) {
  given.difficulty = Difficulty::dumb;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Random random(seed);
    given.random = &random;
    EXPECT_EQ(decide(), Random(seed).below(2) == 0 ? left : right);
    EXPECT_EQ(stage, SeekerStage::unvisited);
  }
}

TEST_F(SeekerTest, WithNoRandomSourceItStillGetsEverywhereAgainAndAgain) {
  for (const Difficulty difficulty : {Difficulty::dumb, Difficulty::normal, Difficulty::smart}) {
    draw({"#######", "#......", "#######"}, {2, 1});
    given.difficulty = difficulty;
    walk(50);
    EXPECT_THAT(walk(300), ::testing::IsSupersetOf({Cell{1, 1}, Cell{6, 1}}));
  }
}

TEST_F(SeekerTest, ABeatAndATeamsVisitedCellsNarrowTheSweep) {
  openField({4, 4});
  CellSet team;
  team.fit(9, 9);
  team.insert({6, 6});
  team.insert({0, 0});
  given.teamVisited = &team;
  given.beat = CellBox{{6, 6}, {20, 6}};
  EXPECT_EQ(nextToSweep(board, given, memory), (Cell{7, 6}));
  walk(6);
  EXPECT_EQ(given.cell, (Cell{8, 6}));
  EXPECT_EQ(decide(), left);
  EXPECT_FALSE(team.contains({6, 6}));
  EXPECT_TRUE(team.contains({0, 0}));
  EXPECT_LT(save(memory).size(), 32U);
}

TEST_F(SeekerTest, PursuingStopsAfterTheThirdStage) {
  EXPECT_EQ(pursue(board, given, memory).stage, SeekerStage::none);
  EXPECT_EQ(pursue(board, given, memory).alert(), Alert::calm);
  remember({4, 1}, 3);
  EXPECT_EQ(pursue(board, given, memory).alert(), Alert::searching);
  visible = {{fox, {1, 1}}};
  given.visible = visible;
  EXPECT_EQ(pursue(board, given, memory).alert(), Alert::chasing);
}

}  // namespace
}  // namespace gamekeeper::testing
