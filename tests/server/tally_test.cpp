#include "server/cli/tally.hpp"

#include <gtest/gtest.h>

#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

Json reportOf(const std::vector<Tally::Outcome>& outcomes) {
  Tally tally;
  for (const Tally::Outcome& outcome : outcomes) tally.add(outcome);
  Facts facts;
  tally.show(facts);
  return jsonOf(facts);
}

Tally::Showing lapOf(double seconds) { return {1, true, {{"bestLap", seconds, 1, seconds, seconds}}}; }

}  // namespace

TEST(Tally, ItsIntervalCoversTheTrueRateInAboutNineteenOfTwenty) {
  Random random(3);
  for (const double rate : {0.05, 0.5, 0.8}) {
    int covered = 0;
    for (int experiment = 0; experiment < 2000; ++experiment) {
      int wins = 0;
      for (int match = 0; match < 100; ++match) wins += random.chance(rate) ? 1 : 0;
      const Interval interval = rateInterval(wins, 100);
      covered += interval.low <= rate && rate <= interval.high ? 1 : 0;
    }
    EXPECT_NEAR(covered / 2000.0, 0.95, 0.025) << rate;
  }
}

TEST(Tally, AMeansIntervalIsStudents) {
  // 1 to 9 have a standard deviation of 2.7386, and t is 2.306 at 8 degrees of freedom.
  std::vector<Tally::Outcome> outcomes;
  for (int seconds = 1; seconds <= 9; ++seconds) outcomes.push_back({{"smart", lapOf(seconds)}});
  const Json figure = reportOf(outcomes)["figures"][0];
  EXPECT_EQ(figure["mean"], 5);
  EXPECT_NEAR(figure["high95"].get<double>(), 5 + 2.306 * 2.7386 / 3, 0.002);
  EXPECT_EQ(figure["min"], 1);
}

TEST(Tally, AFirstPlaceThatGroupsShareIsADraw) {
  const Json report = reportOf({{{"dumb", lapOf(1)}, {"smart", lapOf(1)}}, {{"dumb", {}}, {"smart", lapOf(1)}}});
  EXPECT_EQ(report["draws"], 1);
  EXPECT_EQ(report["groups"][0]["wins"], 0);
  EXPECT_EQ(report["groups"][1]["winRate"], 0.5);
}

}  // namespace gamekeeper::testing
