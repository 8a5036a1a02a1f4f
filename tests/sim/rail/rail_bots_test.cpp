#include "sim/rail/rail_bots.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/rail/yard.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

// clang-format off
TrackRows twoLoops() {
  return {".........",
          ".###.###.",
          ".###.###.",
          ".###.###.",
          "........."};
}
// clang-format on

/// Bellman and Ford's costs from every Approach, worked out from the grid alone.
std::vector<int> plainCosts(const Track& track, Tile goal, int crashCost, TurnBack turnBack) {
  std::vector<int> costs(track.size() * 4, 1'000'000);
  for (std::vector<int> before; std::exchange(before, costs) != costs;) {
    for (std::size_t index = 0; index < costs.size(); ++index) {
      const Approach here{static_cast<Tile>(index / 4), static_cast<Direction>(index % 4)};
      const auto toward = [&](Direction way) {
        return Approach{track.tileAt(neighbour(track.cellOf(here.tile), way)), way};
      };
      int onward = 0;
      for (const Direction way : allDirections) {
        if (way == opposite(here.heading) || toward(way).tile == noTile) continue;
        ++onward;
        costs[index] = std::min(costs[index], 1 + costs[toward(way).index()]);
      }
      const bool atTee = onward == 2 && toward(here.heading).tile == noTile;
      const Approach back = toward(opposite(here.heading));
      if (back.tile != noTile && (onward == 0 || (atTee && turnBack == TurnBack::anywhereItCan))) {
        costs[index] = std::min(costs[index], 1 + crashCost + costs[back.index()]);
      }
      if (here.tile == goal) costs[index] = 0;
    }
  }
  return costs;
}

bool collided(const Yard& yard) {
  return std::ranges::any_of(yard.news, [](const std::string& line) { return line.contains("hit carriage"); });
}

}  // namespace

TEST(Routes, AreTheQuickestOverTileAndHeadingAndReachEveryTile) {
  checkProperty(30, [](std::uint64_t seed, bool shortCuts) {
    Random random(seed);
    const Track track = trackFrom(random.chance(0.5) ? generatedLines(random, 3, 0.8) : generatedScatter(random, 6));
    const auto goal = static_cast<Tile>(random.below(track.size()));
    const auto crashCost = static_cast<int>(random.below(6));
    const TurnBack turnBack = shortCuts ? TurnBack::anywhereItCan : TurnBack::atDeadEnds;
    Routes routes(track, crashCost, turnBack);
    routes.planTo(goal);
    const std::vector<int> expected = plainCosts(track, goal, crashCost, turnBack);
    for (Tile tile = 0; tile < track.size(); ++tile) {
      for (const Direction way : allDirections) {
        const Approach arrival = track.leaving(tile, way);
        if (arrival.tile == noTile || arrival.tile == goal) continue;
        RC_ASSERT(routes.costFrom(arrival) == expected[arrival.index()]);
        const RouteStep step = routes.bestStep(arrival);
        RC_ASSERT(step.cost + routes.costFrom(step.to) == routes.costFrom(arrival));
      }
    }
  });
}

TEST(RailBots, OneCannotReverseSoItGoesRoundToATokenJustBehind) {
  Yard yard(twoLoops(), {1, 0});
  yard.add({2, 0}, Direction::right, Difficulty::normal);
  EXPECT_EQ(yard.runToNews(), "0 collected");
  EXPECT_EQ(yard.visits[0].size(), 14);
}

TEST(RailBots, OneNeverIdlesAndLosesNoDistanceAtAWaypoint) {
  Yard yard(twoLoops(), {1, 0}, {.topSpeed = 3.7, .acceleration = 3.7});
  yard.add({2, 0}, Direction::right, Difficulty::normal);
  yard.run(20);
  for (int tick = 1; tick <= 60; ++tick) {
    yard.run(1);
    const double driven = static_cast<double>(yard.visits[0].size()) + yard[0].progress;
    ASSERT_NEAR(driven, 3.7 / 2 + 3.7 * 0.05 * tick, 1e-9);
  }
}

TEST(RailBots, OnePlansAgainWhenAnyoneCollectsAToken) {
  checkProperty(20, [](std::uint64_t seed) {
    Yard yard(twoLoops(), {8, 2}, {}, seed);
    yard.add({0, 3}, Direction::up, Difficulty::normal);
    yard.add({8, 0}, Direction::down);
    RC_ASSERT(yard.runToToken() == 1);
    yard.railway.remove(yard[1].entity);
    Routes routes(yard.track, 2);
    routes.planTo(yard.railway.token().tile);
    const auto expected = std::ssize(yard.visits[0]) + routes.costFrom(yard[0].to);
    RC_ASSERT(yard.runToToken() == 0 && std::ssize(yard.visits[0]) == expected);
  });
}

TEST(RailBots, OnePlansAgainAfterACollision) {
  Yard yard(twoLoops(), {8, 2});
  yard.add({0, 0}, Direction::right, Difficulty::normal);
  yard.add({7, 0}, Direction::left).pace = 0;
  EXPECT_EQ(yard.runToNews(), "0 hit carriage at 6,0");
  EXPECT_EQ(yard.runToNews(), "0 collected");
  EXPECT_THAT(yard.visits[0], ::testing::Contains(Cell{4, 2}));
}

TEST(RailBots, ADumbOneSometimesTakesAWrongBranchAndStillArrives) {
  Yard yard(twoLoops(), {8, 2});
  const Carriage& carriage = yard.add({3, 0}, Direction::right, Difficulty::dumb);
  int wrong = 0;
  for (int draw = 0; draw < 1000; ++draw) {
    const auto turn = yard.bots.choose(carriage, Difficulty::dumb, yard.memories[0], yard.random);
    wrong += turn == Turn::right ? 1 : 0;
    EXPECT_NE(turn, Turn::left);
    EXPECT_EQ(yard.bots.choose(carriage, Difficulty::normal, yard.memories[0], yard.random), Turn::straight);
  }
  EXPECT_NEAR(wrong, 1000 * wrongBranchChance, 50);
  for (int token = 0; token < 5; ++token) EXPECT_EQ(yard.runToToken(), 0);
}

TEST(RailBots, ASmartOneAvoidsTheHeadOnCrashThatANormalOneDrivesInto) {
  for (const Difficulty level : {Difficulty::normal, Difficulty::smart}) {
    Yard yard(twoLoops(), {8, 3});
    yard.add({2, 0}, Direction::right, level);
    yard.add({8, 1}, Direction::up).pace = 0.5;
    yard.run(50);
    EXPECT_EQ(collided(yard), level == Difficulty::normal);
  }
}

TEST(RailBots, ASmartOneRepositionsWhenARivalWillBeFirst) {
  for (const Difficulty level : {Difficulty::normal, Difficulty::smart}) {
    // The token is at the end of a siding, and the rival is ahead on the way there.
    Yard yard({".........############", ".###.###.############", ".....................", ".###.###.############",
               ".........############"},
              {20, 2});
    yard.add({5, 2}, Direction::right, level);
    yard.add({9, 2}, Direction::right, Difficulty::normal);
    EXPECT_EQ(yard.runToToken(), 1);
    EXPECT_EQ(yard.positionOf(0).x > 8, level == Difficulty::normal);
  }
}

TEST(RailBots, ASmartOneCutsAcrossARivalAndCarriesOn) {
  // A head-on collision turns both back, so only the one-sided ones make a difference.
  std::array<int, 2> collisions{};
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Yard yard(generatedLattice(random, 3, 2), {0, 2}, {}, seed);
    yard.add({0, 0}, Direction::right, Difficulty::smart);
    yard.add({6, 0}, Direction::left, Difficulty::normal);
    while (!yard.railway.winner()) ASSERT_GE(yard.runToToken(), 0);
    for (const std::string& line : yard.news) {
      if (line.contains("hit carriage")) ++collisions[line.starts_with('0') ? 0 : 1];
    }
  }
  EXPECT_GE(collisions[1], collisions[0] + 5);
}

TEST(RailBots, ASmartOneDoesNotWaitForARivalWhoNeverComes) {
  // With no choice, the rival shuttles along the middle line, always nearer to the token.
  Yard yard(twoLoops(), {5, 0});
  yard.add({0, 4}, Direction::right, Difficulty::smart);
  yard.add({4, 2}, Direction::up);
  EXPECT_EQ(yard.runToToken(), 0);
  EXPECT_LT(yard.visits[0].size(), 40);
}

TEST(RailBots, ASmartOneTurnsBackAtATJunctionWhereThatIsQuicker) {
  Yard yard(twoLoops(), {4, 3});
  yard.add({4, 2}, Direction::up, Difficulty::smart);
  EXPECT_EQ(yard.runToNews(), "0 hit junction at 4,0");
  EXPECT_EQ(yard.runToNews(), "0 collected");
}

}  // namespace gamekeeper::testing
