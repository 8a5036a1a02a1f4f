// How cars move, and meet walls and each other.
#include "sim/road/traffic.hpp"

#include "tests/support/circuits.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

struct TestDrive {
  explicit TestDrive(RoadDefinition definition, CarSpec spec = {})
      : road(roadFrom(std::move(definition))), traffic(road, spec) {}

  void add(double s, double offset, double speed, Pedals pedals = {}) {
    const auto count = static_cast<std::uint32_t>(traffic.cars().size());
    Car& car = traffic.add({count + 1, count}, s, offset);
    car.velocity = car.forward * speed;
    car.pedals = pedals;
  }
  void tick(double seconds = 0.05) {
    const int steps = traffic.stepsIn(seconds);
    for (int step = 0; step < steps; ++step) traffic.step(seconds / steps);
  }
  void run(int ticks) {
    for (int each = 0; each < ticks; ++each) tick();
  }
  Car& operator[](std::size_t index) { return traffic[index]; }

  Road road;
  Traffic traffic;
};

const Circuit apron{{{0, 0}, 900, 900}, {{5000, 0}, 900, 900}};

TEST(Car, AcceleratesToItsTopSpeedAndBrakesToAStop) {
  TestDrive drive({apron});
  drive.add(0, 0, 0, {.throttle = 1});
  drive.run(40);
  EXPECT_NEAR(drive[0].speed(), 10, 1e-9);
  EXPECT_NEAR(drive[0].position.x, 10, 1e-9);
  drive.run(400);
  EXPECT_NEAR(drive[0].speed(), 56, 1e-9);
  drive[0].pedals = {.brake = 1};
  drive.run(40);
  EXPECT_NEAR(drive[0].speed(), 29, 1e-9);
  drive.run(200);
  EXPECT_EQ(drive[0].speed(), 0);
}

TEST(Car, TheBrakePressedAnewAtAStandstillReverses) {
  TestDrive drive({apron});
  drive.add(100, 0, 0, {.brake = 1});
  drive.run(100);
  EXPECT_NEAR(drive[0].speed(), -6, 1e-9);
}

TEST(Car, SteeringLeftMakesTheHeadingGrow) {
  TestDrive drive({apron});
  drive.add(100, 0, 10, {.steer = 0.5});
  drive.run(10);
  EXPECT_GT(drive[0].heading, 0.1);
  EXPECT_GT(drive[0].position.y, 0.1);
}

TEST(Car, NoInputGetsMoreThanTheFrictionCircle) {
  checkProperty(30, [](std::uint64_t seed) {
    Random random(seed);
    TestDrive drive({apron});
    drive.add(2500, 0, random.between(0, 56));
    for (int tick = 0; tick < 100; ++tick) {
      drive[0].pedals.throttle = random.unit();
      drive[0].pedals.brake = random.chance(0.3) ? 1 : 0;
      drive[0].pedals.steer = random.chance(0.5) ? 1 : -1;
      const Vec2 before = drive[0].velocity;
      drive.tick();
      RC_ASSERT(length(drive[0].velocity - before) / 0.05 < 13.5 * 1.01);
    }
  });
}

TEST(Car, BrakingInABendCostsTurning) {
  TestDrive drive({apron});
  drive.add(100, 0, 40, {.steer = 1});
  drive.add(900, 0, 40, {.brake = 1, .steer = 1});
  drive.tick();
  EXPECT_NEAR(drive[1].heading / drive[0].heading, 0.707, 0.01);
}

TEST(Car, IsSlowerOffTheRoadButNotOnTheKerb) {
  TestDrive drive({.points = straightTrack(5000), .kerbWidth = 2});
  drive.add(0, 7, 56, {.throttle = 1});
  drive.add(50, -9, 56, {.throttle = 1});
  drive.run(200);
  EXPECT_NEAR(drive[0].speed(), 56, 1e-9);
  EXPECT_LT(drive[1].speed(), 20);
}

TEST(Barrier, HoldsACarToItsOwnStretchAtAnySpeedAndTickRate) {
  // The hairpins are tighter than the wall is far, and the straights' walls overlap.
  const RoadDefinition paperclip{.points = stadiumTrack(300, 6.5), .barrier = Barrier{2}};
  checkProperty(30, [&](std::uint64_t seed) {
    Random random(seed);
    TestDrive drive(paperclip, {.acceleration = 100, .topSpeed = 300});
    const double seconds = 1.0 / std::array{1, 7, 20, 240}[random.below(4)];
    drive.add(random.between(0, drive.road.length()), 0, 0, {.throttle = 1});
    for (int tick = 0; tick < 100; ++tick) {
      if (tick % 10 == 0) drive[0].face(random.between(-pi, pi));
      if (tick % 10 == 0) drive[0].velocity = drive[0].forward * random.between(0, 300);
      const int steps = drive.traffic.stepsIn(seconds);
      for (int step = 0; step < steps; ++step) {
        const double before = drive[0].where.s;
        drive.traffic.step(seconds / steps);
        RC_ASSERT(length(drive[0].position - drive.road.at(drive[0].where.s).position) < 8);
        RC_ASSERT(std::abs(drive.road.ahead(before, drive[0].where.s)) < 40);
      }
    }
  });
}

TEST(Barrier, ClosesBothEndsOfAnOpenRoad) {
  TestDrive drive({.points = straightTrack(100), .barrier = Barrier{}});
  drive.add(60, 0, 56);
  drive.add(40, 0, -56);
  drive.run(40);
  EXPECT_LT(drive[0].position.x, 115);
  EXPECT_GT(drive[1].position.x, -15);
}

TEST(Barrier, ACarNoseToTheWallCanSteerOffIt) {
  TestDrive drive({.points = straightTrack(1000), .barrier = Barrier{}});
  drive.add(100, 5, 0, {.throttle = 1});
  drive[0].face(pi / 2);
  drive.run(20);
  drive[0].pedals.steer = -1;
  for (int tick = 0; tick < 80 && drive[0].heading > -0.2; ++tick) drive.tick();
  EXPECT_LE(drive[0].heading, -0.2);
}

TEST(Collision, CarsTradeMomentumAndDoNotPassThroughEachOther) {
  for (const double seconds : {1.0, 0.05, 1.0 / 240}) {
    TestDrive drive({apron}, {.topSpeed = 300});
    drive.add(1000, 0, 200);
    drive.add(1200, 0, 0);
    drive[1].face(pi);
    drive[1].velocity = {-100, 0};
    for (int tick = 0; tick * seconds < 1; ++tick) drive.tick(seconds);
    EXPECT_LT(drive[0].position.x, drive[1].position.x);
    EXPECT_NEAR(drive[0].velocity.x + drive[1].velocity.x, 100, 1.5);
  }
}

TEST(Collision, AKnockOnTheTailSpinsACar) {
  TestDrive drive({apron});
  drive.add(100, 0, 0);
  drive.add(98.7, -5, 0);
  drive[1].face(pi / 2);
  drive[1].velocity = {0, 25};
  drive.run(30);
  EXPECT_LT(drive[0].heading, -0.5);
}

TEST(Collision, CarsOnTheTwoLevelsOfACrossingDoNotMeet) {
  TestDrive drive({.points = eightTrack(400), .barrier = Barrier{}});
  drive.add(drive.road.length() / 4 - 10, 0, 10);
  drive.add(drive.road.length() * 3 / 4 - 10, 0, 10);
  drive.run(20);
  ASSERT_LT(length(drive[0].position - drive[1].position), 1);
  drive.run(20);
  EXPECT_NEAR(drive[0].speed(), 9, 1e-6);
  EXPECT_NEAR(drive[1].speed(), 9, 1e-6);
}

TEST(Collision, CarsMeetAcrossTheStartLine) {
  TestDrive drive({circleTrack(500)});
  drive.add(-8, 0, 10);
  drive.add(2, 0, 0);
  drive.run(14);
  EXPECT_GT(drive[1].speed(), 3);
}

TEST(Collision, AGhostTurnsSolidOnlyOnceItIsClear) {
  TestDrive drive({apron});
  drive.add(100, 0, 0);
  drive.add(101, 0, 0);
  drive[1].ghostSeconds = 1;
  drive.run(60);
  EXPECT_TRUE(drive[1].ghost());
  EXPECT_NEAR(drive[0].position.x, 100, 1e-9);
  drive[1].pedals.throttle = 1;
  drive.run(40);
  EXPECT_FALSE(drive[1].ghost());
}

}  // namespace
}  // namespace gamekeeper::testing
