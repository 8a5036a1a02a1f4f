#include "sim/core/random.hpp"

#include <gtest/gtest.h>

#include "sim/core/archive.hpp"

namespace gamekeeper::testing {

TEST(Random, FollowsThePublishedSequenceOfXoshiro256StarStar) {
  Random random;
  ASSERT_TRUE(restore(random, save(std::array<std::uint64_t, 4>{1, 2, 3, 4})));
  for (const std::uint64_t expected : {11520ULL, 0ULL, 1509978240ULL, 1215971899390074240ULL}) {
    EXPECT_EQ(random.bits(), expected);
  }
}

TEST(Random, ASeedIsSpreadBySplitMix64) {
  std::array<std::uint64_t, 4> state{};
  ASSERT_TRUE(restore(state, save(Random(0))));
  EXPECT_EQ(state[0], 0xe220a8397b1dcdaf);
  EXPECT_EQ(state[1], 0x6e789e6aa1b965f4);
}

TEST(Random, DrawsAreEvenAndStayInTheirRange) {
  Random random(7);
  std::array<int, 5> counts{};
  int hits = 0;
  for (int draw = 0; draw < 10000; ++draw) {
    ++counts.at(random.below(counts.size()));
    hits += random.chance(0.25) ? 1 : 0;
    const double number = random.between(-2, 3);
    ASSERT_TRUE(number >= -2 && number < 3);
    ASSERT_FALSE(random.chance(0));
    ASSERT_TRUE(random.chance(1));
  }
  for (const int count : counts) EXPECT_NEAR(count, 2000, 150);
  EXPECT_NEAR(hits, 2500, 150);
}

}  // namespace gamekeeper::testing
