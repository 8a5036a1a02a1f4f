#include "sim/core/archive.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "sim/core/difficulty.hpp"
#include "sim/core/random.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

struct Sample {
  std::int64_t wide = 0;
  std::uint8_t narrow = 0;
  bool flag = false;
  double number = 0;
  Difficulty level = Difficulty::dumb;
  std::string text;
  std::optional<int> maybe;
  std::array<std::int16_t, 2> pair{};
  std::vector<std::vector<int>> lists;

  friend bool operator==(const Sample&, const Sample&) = default;
  void describe(Archive& archive) { archive(wide, narrow, flag, number, level, text, maybe, pair, lists); }
};

Sample fullSample() { return {-300, 200, true, -0.1, Difficulty::smart, "name", 7, {-1, 1}, {{1, 2}, {}}}; }

template <class To, class From>
bool restoresAs(const From& value) {
  To restored{};
  return restore(restored, save(value)).has_value();
}

}  // namespace

TEST(Archive, WhatIsSavedIsRestoredOverWhateverWasThere) {
  checkProperty(200, [](std::int64_t wide, double number, const std::string& text, const std::vector<int>& list) {
    const Sample sample{.wide = wide, .number = number, .text = text, .lists = {list}};
    Sample restored = fullSample();
    RC_ASSERT(restore(restored, save(sample)).has_value());
    RC_ASSERT(restored == sample);
  });
}

TEST(Archive, TheEndsOfEachRangeSurvive) {
  using Wide = std::numeric_limits<std::int64_t>;
  using Real = std::numeric_limits<double>;
  for (const Sample& sample : {Sample{.wide = Wide::min(), .number = Real::denorm_min(), .pair = {-32768, 32767}},
                               Sample{.wide = Wide::max(), .narrow = 255, .number = -Real::infinity()}}) {
    Sample restored;
    ASSERT_TRUE(restore(restored, save(sample)));
    EXPECT_EQ(restored, sample);
  }
}

TEST(Archive, ANumberOfAnyWidthIsSevenBitsToAByte) {
  Random random(1);
  std::vector<std::uint64_t> numbers(2000);
  for (std::uint64_t& number : numbers) number = random.bits() >> random.below(64);
  std::string expected = save(numbers.size());
  for (std::uint64_t rest : numbers) {
    for (; rest >= 0x80; rest >>= 7) expected += static_cast<char>(rest | 0x80);
    expected += static_cast<char>(rest);
  }
  EXPECT_EQ(save(numbers), expected);
}

TEST(Archive, TextsOfAnyLengthKeepTheirPlaceAmongNumbers) {
  std::vector<std::string> texts;
  texts.reserve(1100);
  for (std::size_t size = 0; size < 1100; ++size) texts.emplace_back(size, static_cast<char>('a' + size % 26));
  std::vector<std::string> restored;
  ASSERT_TRUE(restore(restored, save(texts)));
  EXPECT_EQ(restored, texts);
}

TEST(Archive, TheBytesAndTheHashAreTheSameOnEveryPlatform) {
  EXPECT_EQ(save(300U), "\xac\x02");
  EXPECT_EQ(save(-2), "\x03");
  EXPECT_EQ(save(2.0), "\x40");
  EXPECT_EQ(save(std::string("hi")), "\x02hi");
  EXPECT_EQ(hashBytes("a"), 0xaf63dc4c8601ec8c);
}

TEST(Archive, BytesThatAreCutShortOrRunOnAreRefused) {
  const std::string bytes = save(fullSample());
  Sample restored;
  for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(restore(restored, bytes.substr(0, size)));
  EXPECT_EQ(restore(restored, bytes + "x").error().code, "damaged");
}

TEST(Archive, AValueThatItsFieldCannotHoldIsRefused) {
  EXPECT_TRUE(restoresAs<std::uint8_t>(255U));
  EXPECT_FALSE(restoresAs<std::uint8_t>(256U));
  EXPECT_FALSE(restoresAs<std::int16_t>(-40000));
  EXPECT_FALSE(restoresAs<bool>(2U));
  EXPECT_FALSE(restoresAs<Difficulty>(3U));
}

TEST(Archive, AModestFieldRefusesWhatLaterArithmeticCouldNotHold) {
  const auto restoresModestly = [](const Sample& sample) {
    const std::string bytes = save(sample) + save(1e300);
    Archive archive{std::string_view(bytes)};
    Sample restored;
    double next = 0;
    archive.modest(restored);
    archive(next);
    return archive.finish() && restored == sample && next == 1e300;
  };
  EXPECT_TRUE(
      restoresModestly({.wide = -(std::int64_t{1} << 60), .number = -1e9, .maybe = 500'000'000, .pair = {32767}}));
  EXPECT_FALSE(restoresModestly({.number = 1.1e9}));
  EXPECT_FALSE(restoresModestly({.number = std::numeric_limits<double>::quiet_NaN()}));
  EXPECT_FALSE(restoresModestly({.wide = std::numeric_limits<std::int64_t>::min()}));
  EXPECT_FALSE(restoresModestly({.lists = {{1, std::numeric_limits<int>::max()}}}));
}

TEST(Archive, AListLongerThanTheBytesIsRefusedBeforeItIsAllocated) {
  EXPECT_FALSE(restoresAs<std::vector<Sample>>(std::uint64_t{1} << 60));
  EXPECT_FALSE(restoresAs<std::string>(std::uint64_t{1} << 60));
}

TEST(Archive, DamagedBytesAreRefusedOrGiveAValueThatSavesAgain) {
  checkProperty(500, [](std::uint64_t seed) {
    Random random(seed);
    std::string bytes = save(fullSample());
    char& damaged = bytes[random.below(bytes.size())];
    damaged = static_cast<char>(random.bits());
    Sample restored;
    RC_ASSERT(!restore(restored, bytes) || restoresAs<Sample>(restored));
  });
}

}  // namespace gamekeeper::testing
