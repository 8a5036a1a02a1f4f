#include <gtest/gtest.h>

#include "tests/server/allocation/arcade.hpp"
#include "tests/support/allocations.hpp"

namespace gamekeeper::testing {
namespace {

/// Over that many ticks in the middle of a round.
std::size_t allocationsOver(Arcade& arcade, int ticks) {
  std::size_t allocations = 0;
  while (ticks > 0) {
    arcade.play();
    const Stage& stage = arcade.match().stage();
    const bool wasPlaying = stage.phase == Phase::playing;
    const std::size_t inTick = allocationsIn([&] { arcade.tick(); });
    if (!wasPlaying || stage.phase != Phase::playing) continue;
    allocations += inTick;
    --ticks;
  }
  return allocations;
}

void expectNoAllocation(const Json& file) {
  for (const MotionForm form : {MotionForm::patch, MotionForm::compact}) {
    Arcade arcade(file, 1, form);
    // Buffers grow at first, and the backlog of events until it is twice as old as it need be.
    EXPECT_GT(allocationsOver(arcade, 6000), 0);
    arcade.frames = arcade.checkpoints = 0;
    EXPECT_EQ(allocationsOver(arcade, 1200), 0) << nameOf(form);
    EXPECT_GE(arcade.frames, 1200 * arcade.players());
    EXPECT_GE(arcade.checkpoints, 60);
  }
}

}  // namespace

TEST(SteadyTick, ARaceRoomAllocatesNothing) { expectNoAllocation(raceWorkload()); }

TEST(SteadyTick, AHuntRoomAllocatesNothing) { expectNoAllocation(huntWorkload()); }

}  // namespace gamekeeper::testing
