#include "server/rooms/strain.hpp"

#include <gtest/gtest.h>

namespace gamekeeper::testing {

TEST(Strain, LastingWorkIsTooMuchButOneStallIsNotAndItRecovers) {
  using std::chrono::milliseconds;
  Strain strain;
  Time now = Clock::now();
  const auto work = [&](int busyOfHundred, int periods) {
    for (int period = 0; period < periods; ++period, now += milliseconds(100))
      strain.noteWork(now, now + milliseconds(busyOfHundred));
    return strain.tooHigh();
  };
  EXPECT_FALSE(work(60, 100));
  strain.noteWork(now, now + milliseconds(5000));
  now += milliseconds(5000);
  EXPECT_FALSE(strain.tooHigh());
  EXPECT_FALSE(work(80, 100));
  EXPECT_TRUE(work(95, 20));
  EXPECT_FALSE(work(50, 10));
}

}  // namespace gamekeeper::testing
