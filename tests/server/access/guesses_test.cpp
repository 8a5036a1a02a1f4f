#include "server/access/guesses.hpp"

#include <gtest/gtest.h>

#include "sim/core/random.hpp"

namespace gamekeeper::testing {
namespace {

/// How many wrong guesses it takes at that moment, up to a thousand.
int guessUntilStopped(Guesses& guesses, const std::string& address, Time now) {
  int made = 0;
  for (; made < 1000 && guesses.allow(address, now); ++made) guesses.noteWrong(address, now);
  return made;
}

}  // namespace

TEST(Guesses, AClassOfSixtyMayEachMistypeFiveTimesAndThenTwoASecond) {
  Guesses guesses(true);
  EXPECT_EQ(guessUntilStopped(guesses, "192.0.2.1", Time()), 300);
  EXPECT_EQ(guesses.allow("192.0.2.1", Time()).error().code, "too_many_guesses");
  EXPECT_EQ(guessUntilStopped(guesses, "192.0.2.1", Time() + std::chrono::seconds(10)), 20);
  EXPECT_EQ(guessUntilStopped(guesses, "192.0.2.1", Time() + std::chrono::hours(24)), 300);
}

TEST(Guesses, ACrowdOfAddressesNeitherFreesAGuesserNorStopsTheInnocent) {
  Guesses guesses(true);
  guessUntilStopped(guesses, "guesser", Time());
  int stopped = 0;
  for (int other = 0; other < 200'000; ++other) {
    stopped += guesses.allow(std::to_string(other), Time()) ? 0 : 1;
    guesses.noteWrong(std::to_string(other), Time());
  }
  EXPECT_FALSE(guesses.allow("guesser", Time()));
  // About three share the guesser's bucket.
  EXPECT_LT(stopped, 30);
}

TEST(Guesses, ItAgreesWithABucketOfTokensCountedByHand) {
  Random random(1);
  Guesses guesses(true);
  Time now;
  int milliTokens = 300'000;
  for (int step = 0; step < 20'000; ++step) {
    const auto wait = static_cast<int>(random.below(step % 5000 == 0 ? 200'000 : 600));
    now += std::chrono::milliseconds(wait);
    milliTokens = std::min(milliTokens + 2 * wait, 300'000);
    ASSERT_EQ(guesses.allow("a", now).has_value(), milliTokens >= 1000) << step;
    guesses.noteWrong("a", now);
    milliTokens = std::max(milliTokens - 1000, 0);
  }
}

TEST(Guesses, WithNoLimitNobodyIsStopped) {
  Guesses guesses(false);
  EXPECT_EQ(guessUntilStopped(guesses, "192.0.2.1", Time()), 1000);
}

}  // namespace gamekeeper::testing
