#include "tests/sim/strategies/playground.hpp"

namespace gamekeeper::testing {

TEST(Idle, StopsTheEntity) {
  Playground ground(9, 9);
  const EntityId npc = ground.add("npc", {4, 4}, idle());
  ground.scene.crowd().steer(npc, {1, 0});
  ground.run(5);
  EXPECT_EQ(ground.ask(npc), Vec2{});
  EXPECT_EQ(ground.at(npc), (Vec2{4, 4}));
}

TEST(Strategy, GivesADirectionAndTheEntitySuppliesTheSpeed) {
  Playground ground(20, 20);
  const EntityId slow = ground.add("npc", {2, 2}, marked(100), 1);
  const EntityId fast = ground.add("npc", {2, 12}, marked(100), 6);
  ground.run();
  EXPECT_NEAR(ground.world[slow].speed, 1, 1e-9);
  EXPECT_NEAR(ground.world[fast].speed, 6, 1e-9);
}

TEST(Strategy, ServesManyEntitiesThatEachKeepTheirOwnState) {
  Playground ground(9, 9);
  const StrategyPtr shared = marked(0);
  const EntityId first = ground.add("npc", {1, 1}, shared);
  const EntityId second = ground.add("npc", {5, 5}, shared);
  ground.ask(first);
  EXPECT_EQ(ground.ask(first).y, 2);
  EXPECT_EQ(ground.ask(second).y, 1);
}

TEST(Strategy, ACourseThatIsNotANumberStopsTheEntity) {
  Playground ground(9, 9);
  const EntityId npc = ground.add("npc", {4, 4}, marked(std::numeric_limits<double>::quiet_NaN()));
  ground.run(2);
  EXPECT_EQ(ground.at(npc), (Vec2{4, 4}));
}

TEST(RandomWalk, DrawsItsDirectionAtTheStartAndAgainWithChangeProbBeforeEachCall) {
  Playground ground(9, 9);
  const EntityId npc = ground.add("npc", {4, 4}, *randomWalk(0.3));
  Random same = ground.random;
  double angle = tau * same.unit();
  for (int call = 0; call < 200; ++call) {
    if (same.unit() < 0.3) angle = tau * same.unit();
    const Vec2 course = ground.ask(npc);
    ASSERT_NEAR(course.x, std::cos(angle), 1e-9);
    ASSERT_NEAR(course.y, std::sin(angle), 1e-9);
  }
}

TEST(RandomWalk, ChangesOnATenthOfCallsByDefault) {
  Playground ground(9, 9);
  const EntityId npc = ground.add("npc", {4, 4}, *randomWalk());
  int changes = 0;
  Vec2 last = ground.ask(npc);
  for (int call = 0; call < 20'000; ++call) {
    const Vec2 course = ground.ask(npc);
    changes += std::exchange(last, course) != course ? 1 : 0;
  }
  EXPECT_NEAR(changes, 2000, 150);
}

TEST(RandomWalk, DrawsAgainWheneverTheCallerAsksAlsoInsideAnother) {
  Playground ground(9, 9);
  const EntityId npc = ground.add("npc", {4, 4}, *divided(*randomWalk(0), idle(), 0, 0));
  const Vec2 first = ground.ask(npc);
  EXPECT_EQ(ground.ask(npc), first);
  ground.members[0].strategy->redraw(*ground.members[0].state);
  EXPECT_NE(ground.ask(npc), first);
}

TEST(RandomWalk, NeitherTunnelsNorStaysAgainstAWall) {
  Playground ground({"....#....", "....#....", "....#...."}, 2);
  const EntityId npc = ground.add("npc", {1, 1}, *randomWalk(0), 30);
  int moves = 0;
  for (int tick = 0; tick < 300; ++tick) {
    ground.run();
    ASSERT_LT(ground.at(npc).x, 3.21);
    moves += ground.world[npc].speed > 0 ? 1 : 0;
  }
  EXPECT_GT(moves, 150);
}

TEST(Divided, StartsInADrawsOncePerCallAndTheNewSideActsAtOnce) {
  Playground ground(9, 9);
  const EntityId npc = ground.add("npc", {4, 4}, *divided(marked(0), marked(1), 0.2, 0.6));
  Random same = ground.random;
  bool inB = false;
  for (int call = 0; call < 500; ++call) {
    if (same.unit() < (inB ? 0.6 : 0.2)) inB = !inB;
    ASSERT_EQ(ground.ask(npc).x, inB ? 1 : 0);
  }
}

TEST(Divided, AProbabilityOfZeroIsAOneWayDoor) {
  Playground ground(9, 9);
  const EntityId crosses = ground.add("npc", {1, 1}, *divided(marked(0), marked(1), 1, 0));
  const EntityId stays = ground.add("npc", {4, 4}, *divided(marked(0), marked(1), 0, 1));
  for (int call = 0; call < 500; ++call) {
    ASSERT_EQ(ground.ask(crosses).x, 1);
    ASSERT_EQ(ground.ask(stays).x, 0);
  }
}

TEST(Markov, StateFrequenciesMatchTheStationaryDistribution) {
  Random random(7);
  for (std::size_t size = 2; size <= 5; ++size) {
    std::vector matrix(size, std::vector<double>(size));
    std::vector<StrategyPtr> strategies;
    for (auto& row : matrix) {
      double sum = 0;
      for (double& each : row) sum += each = 0.02 + std::pow(random.unit(), 3);
      for (double& each : row) each /= sum;
      strategies.push_back(marked(static_cast<double>(strategies.size())));
    }
    std::vector<double> stationary(size, 1.0 / static_cast<double>(size));
    for (int power = 0; power < 500; ++power) {
      std::vector<double> next(size);
      for (std::size_t cell = 0; cell < size * size; ++cell) {
        next[cell % size] += stationary[cell / size] * matrix[cell / size][cell % size];
      }
      stationary = next;
    }

    Playground ground(3, 3);
    const EntityId npc = ground.add("npc", {1, 1}, *markov(strategies, matrix));
    constexpr int calls = 100'000;
    std::vector<double> shares(size);
    for (int call = 0; call < calls; ++call) shares[static_cast<std::size_t>(ground.ask(npc).x)] += 1.0 / calls;
    EXPECT_THAT(shares, ::testing::Pointwise(::testing::DoubleNear(0.012), stationary));
  }
}

TEST(Markov, DividedIsItsTwoStateCase) {
  Playground first(3, 3);
  Playground second(3, 3);
  const EntityId npc = first.add("npc", {1, 1}, *divided(marked(0), marked(1), 0.25, 0.5));
  second.add("npc", {1, 1}, *markov({marked(0), marked(1)}, {{0.75, 0.25}, {0.5, 0.5}}));
  for (int call = 0; call < 500; ++call) ASSERT_EQ(first.ask(npc), second.ask(npc));
}

TEST(Markov, BothNestAndEachPartKeepsItsStateWhileOthersAct) {
  Playground ground(3, 3);
  const StrategyPtr inner = *divided(marked(1), marked(2), 1, 1);
  const EntityId npc = ground.add("npc", {1, 1}, *markov({marked(0), inner}, {{0, 1}, {1, 0}}));
  for (const Vec2 expected : {Vec2{2, 1}, Vec2{0, 1}, Vec2{1, 1}, Vec2{0, 2}, Vec2{2, 2}}) {
    EXPECT_EQ(ground.ask(npc), expected);
  }

  const auto restored = ground.members[0].strategy->newState();
  ASSERT_TRUE(restore(*restored, save(*ground.members[0].state)));
  EXPECT_EQ(save(*restored), save(*ground.members[0].state));
  EXPECT_FALSE(restore(*restored, "\x02" + save(*restored).substr(1)));
}

TEST(Markov, RefusesWhatIsNotAMatrixOfProbabilities) {
  EXPECT_FALSE(randomWalk(1.5));
  EXPECT_FALSE(divided(idle(), idle(), -0.1, 0));
  EXPECT_FALSE(divided(idle(), nullptr, 0, 0));
  EXPECT_FALSE(markov({}, {}));
  EXPECT_FALSE(markov({idle(), idle()}, {{1, 0}}));
  EXPECT_FALSE(markov({idle(), idle()}, {{1, 0}, {0.5, 0.4}}));
  EXPECT_FALSE(markov({idle(), idle()}, {{1, 0}, {1.5, -0.5}}));
  EXPECT_TRUE(markov({idle(), idle(), idle()}, {3, {0.333333, 0.333333, 0.333333}}));
}

}  // namespace gamekeeper::testing
