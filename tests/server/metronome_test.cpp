#include "server/rooms/metronome.hpp"

#include <gtest/gtest.h>

namespace gamekeeper::testing {

using namespace std::chrono_literals;

TEST(Metronome, TheTimeThatWorkTakesCausesNoDrift) {
  for (const int rate : {20, 30, 7}) {
    Metronome metronome(Time{}, rate);
    int ticks = 0;
    for (Time now; (now = std::max(now, metronome.nextDue())) < Time{} + 1min; now += 20ms)
      ticks += metronome.take(now);
    EXPECT_EQ(ticks, 60 * rate);
    EXPECT_EQ(metronome.nextDue(), Time{} + 1min);
    EXPECT_EQ(metronome.dropped(), 0);
  }
}

TEST(Metronome, NothingIsDueEarly) {
  Metronome metronome(Time{} + 1s, 20);
  EXPECT_EQ(metronome.take(Time{} + 999ms), 0);
  EXPECT_EQ(metronome.take(Time{} + 1s), 1);
  EXPECT_EQ(metronome.take(Time{} + 1049ms), 0);
}

TEST(Metronome, AfterAStallItCatchesUpFiveTicksAndDropsTheRest) {
  Metronome metronome(Time{}, 20);
  EXPECT_EQ(metronome.take(Time{} + 110ms), 3);
  EXPECT_EQ(metronome.take(Time{} + 24h + 10ms), 5);
  EXPECT_EQ(metronome.dropped(), 24 * 3600 * 20 + 1 - 3 - 5);
  EXPECT_EQ(metronome.nextDue(), Time{} + 24h + 50ms);
}

}  // namespace gamekeeper::testing
