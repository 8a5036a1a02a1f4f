#include "sim/road/driver.hpp"

#include <array>

namespace gamekeeper {
namespace {

/// The shares of the car's grip and top speed that a driver dares to use, from the least talented to the most.
struct Nerve {
  double leastGrip;
  double mostGrip;
  double leastSpeed;
  double mostSpeed;
};

constexpr std::array<Nerve, 3> nerveByDifficulty{{
    {0.52, 0.58, 0.80, 0.83},
    {0.72, 0.78, 0.90, 0.925},
    {0.97, 0.985, 0.998, 1},
}};

constexpr double betweenPlansSeconds = 0.19;
/// How long a driver keeps to a pass, and to its side, after the last reason to.
constexpr double patienceSeconds = 5;
constexpr double laneHoldSeconds = 0.5;
/// The time in which a driver mends a small error, and the multiples of its briskest merge that it tries.
constexpr double holdLineSeconds = 0.7;
constexpr std::array mergeStretches{1.0, 1.8, 2.8, 4.2};

Cockpit cockpitOf(const Driver& driver, const Traffic& traffic, std::size_t index, const RacingLines& lines,
                  Difficulty difficulty) {
  const Car& car = traffic.cars()[index];
  const CarSpec& spec = traffic.spec();
  const Nerve& nerve = nerveByDifficulty[static_cast<std::size_t>(difficulty)];
  const Handling handling = handlingOf(car, spec, traffic.road());
  return {.traffic = traffic,
          .index = index,
          .car = car,
          .lines = lines,
          .handling = handling,
          .speed = car.speed(),
          .here = traffic.road().between(car.where.s),
          .gripShare = mix(nerve.leastGrip, nerve.mostGrip, driver.talent) * handling.grip / spec.grip,
          .topSpeed = mix(nerve.leastSpeed, nerve.mostSpeed, driver.talent) * spec.topSpeed * car.speedFactor};
}

bool hasSpun(const Cockpit& me) { return dot(me.car.forward, me.car.where.tangent) < 0.2 || me.speed < -1; }

/// After a spin: slows to a crawl, and turns the way that has more road.
Pedals turnRound(const Car& car) {
  const double speed = car.speed();
  if (speed > 2 * creepSpeed || speed < -1) return {.brake = 1};
  const double facing = dot(car.forward, car.where.tangent);
  const double pointing = cross(car.where.tangent, car.forward) + 0.15 * std::min(facing, 0.0) * car.where.offset;
  return {.throttle = 1, .brake = speed > creepSpeed / 2 ? 1.0 : 0.0, .steer = pointing > 0 ? -1.0 : 1.0};
}

/// One decision of one driver.
class Decision {
 public:
  Decision(Driver& driver, const Cockpit& cockpit, double seconds)
      : driver_(driver),
        me_(cockpit),
        road_(cockpit.traffic.road()),
        seconds_(seconds),
        next_(road_.between(me_.car.where.s + me_.speed * seconds)),
        course_(courseTo(driver.lane, driver.mergeM)) {}

  Pedals make() {
    const double speed = plan();
    return pedalsFor(curvatureWithin(driver_.around), speed);
  }

  const Course& course() const { return course_; }

  /// Settles the course, and gives the speed to go at.
  double plan() {
    const Surroundings& around = look();
    const Lane wanted = laneWanted(around);
    Prospect prospect = prospectOf(course_);
    if (driver_.planSeconds <= 0 &&
        (wanted != driver_.lane || !prospect.fine || course_.mergeM() > around.mergeWithinM)) {
      driver_.planSeconds = betweenPlansSeconds;
      replan(wanted, prospect);
    }
    driver_.mergeM = course_.mergeM() - me_.speed * seconds_;

    double limitSquared = prospect.limitSquared;
    // It owes the car beside it room, so it slows to what its own side allows.
    if (around.alongside && wanted != driver_.lane) {
      limitSquared = std::min(limitSquared, 0.9 * me_.lines[wanted].at(next_).limitSquared * me_.gripShare);
    }
    const double allowed = std::min(me_.topSpeed, around.speed);
    return allowed * allowed < limitSquared ? allowed : std::sqrt(limitSquared);
  }

 private:
  struct Prospect {
    /// The square of the speed to go at.
    double limitSquared = 0;
    /// Whether the car can keep to the course and the road from the speed that it has.
    bool fine = true;
  };

  double shortestMergeM() const {
    return std::max(1.5 * me_.traffic.spec().turningRadius, holdLineSeconds * me_.speed);
  }
  Course courseTo(Lane lane, double mergeM) const {
    return {me_.car, me_.here, me_.lines[lane], std::max(mergeM, shortestMergeM())};
  }

  const Surroundings& look() {
    Surroundings& around = driver_.around;
    around.holdsSeconds -= seconds_;
    if (around.holdsSeconds > 0) return around;
    around = me_.car.ghost() ? Surroundings{} : lookAround(me_, course_, driver_.lane, driver_.attackSeconds > 0);
    return around;
  }

  Lane laneWanted(const Surroundings& around) {
    driver_.planSeconds = std::max(0.0, driver_.planSeconds - seconds_);
    driver_.attackSeconds = around.heldUp ? patienceSeconds : std::max(0.0, driver_.attackSeconds - seconds_);
    const bool called = around.lane != Lane::fastest;
    driver_.laneSeconds = called ? laneHoldSeconds : std::max(0.0, driver_.laneSeconds - seconds_);
    return called || driver_.laneSeconds == 0 ? around.lane : driver_.lane;
  }

  Prospect prospectOf(const Course& course) const {
    const double lineSquared = course.line().at(next_).limitSquared;
    if (course.settled() && course.mergeM() <= shortestMergeM()) return {lineSquared * me_.gripShare};

    // Changing line, a driver dares a little more than it usually does, and brakes a little earlier.
    const double gripBuiltFor = me_.traffic.spec().grip;
    const double daring = std::min(1.15 * me_.gripShare, 0.9 * me_.handling.grip / gripBuiltFor);
    const auto outlook = course.outlook(road_, me_.car.where.s, daring * gripBuiltFor, me_.safeBraking());
    const double speedSquared = me_.speed * me_.speed;
    double limitSquared = std::min(outlook.limitSquared, lineSquared * std::min(daring, me_.gripShare));
    if (!outlook.staysOnRoad) limitSquared = std::min(limitSquared, 0.9 * speedSquared);
    return {std::max(limitSquared, creepSpeed * creepSpeed),
            outlook.staysOnRoad && outlook.trusty &&
                speedSquared <= 1.02 * std::min(outlook.limitSquared, lineSquared * daring)};
  }

  /// Takes the briskest merge into the lane that is fine, if there is one.
  bool tryLane(Lane lane, Prospect& prospect) {
    const double briskest = courseTo(lane, 0).mergeM();
    for (const double stretch : mergeStretches) {
      const Course course = courseTo(lane, briskest * stretch);
      if (course.mergeM() > driver_.around.mergeWithinM) break;
      const Prospect tried = prospectOf(course);
      if (!tried.fine) continue;
      driver_.lane = lane;
      course_ = course;
      prospect = tried;
      return true;
    }
    return false;
  }

  /// A car that has been knocked off its course takes any lane that it can still reach.
  [[gnu::noinline]] void replan(Lane wanted, Prospect& prospect) {
    if (tryLane(wanted, prospect) || prospect.fine) return;
    for (const Lane lane : {me_.car.where.offset > 0 ? Lane::left : Lane::right, Lane::fastest}) {
      if (lane != wanted && tryLane(lane, prospect)) return;
    }
  }

  /// The course's curvature over the next step, bent where it would close on a car alongside.
  double curvatureWithin(const Surroundings& around) const {
    const double line = (course_.start().curvature + course_.line().at(next_).curvature) / 2;
    const double free = line * (1 + line * course_.astrayAt(0)) + course_.extraCurvatureAt(me_.speed * seconds_ / 2);
    if (around.leastSlope == -1 && around.mostSlope == 1) return free;
    const double slope = cross(me_.car.where.tangent, me_.car.forward);
    const double gain = 4 / shortestMergeM();
    const double least = line + (around.leastSlope - slope) * gain;
    const double most = line + (around.mostSlope - slope) * gain;
    return least > most ? (least + most) / 2 : std::clamp(free, least, most);
  }

  /// Shares the friction circle out. The turn comes first.
  Pedals pedalsFor(double curvature, double wantedSpeed) const {
    const Handling& handling = me_.handling;
    const double steer = std::clamp(handling.steerFor(curvature, me_.speed), -1.0, 1.0);
    const double sideways = curvature * me_.speed * me_.speed;
    const double spareSquared = std::max(0.0, handling.grip * handling.grip - sideways * sideways);
    const double push = (wantedSpeed - me_.speed) / seconds_;
    if (push < 0) {
      const double braking =
          push * push <= spareSquared ? -push : std::max(std::sqrt(spareSquared), urgency(wantedSpeed));
      return {.brake = std::min(1.0, std::min(-push, braking) / handling.braking), .steer = steer};
    }
    // The lightest touch holds the speed, which coasting would not.
    constexpr double lightest = 1e-6;
    const double wanted = std::min(push, handling.acceleration);
    const double given = wanted * wanted <= spareSquared ? wanted : std::sqrt(spareSquared);
    return {.throttle = given > lightest ? given / handling.acceleration : lightest, .steer = steer};
  }

  /// The braking that is worth running wide for. Braking late leaves less grip to brake with, so a car above the line's
  /// own limit must be slowed at once.
  double urgency(double wantedSpeed) const {
    const double limit = std::sqrt(course_.start().limitSquared * me_.handling.grip / me_.traffic.spec().grip);
    return std::max(1.5 * (me_.speed - limit), std::min(0.2 * (me_.speed - wantedSpeed), 0.4)) * me_.handling.grip;
  }

  Driver& driver_;
  const Cockpit& me_;
  const Road& road_;
  double seconds_;
  Road::Between next_;
  Course course_;
};

}  // namespace

/// Compiled as one piece, as `Traffic::step` is.
[[gnu::flatten]] Pedals Driver::drive(const Traffic& traffic, std::size_t index, const RacingLines& lines,
                                      Difficulty difficulty, double seconds) {
  const Cockpit cockpit = cockpitOf(*this, traffic, index, lines, difficulty);
  if (cockpit.handling.grip <= 0) return {};
  if (hasSpun(cockpit)) return turnRound(cockpit.car);
  return Decision(*this, cockpit, seconds).make();
}

std::optional<Driver::Aim> Driver::aim(const Traffic& traffic, std::size_t index, const RacingLines& lines,
                                       Difficulty difficulty) const {
  const Cockpit cockpit = cockpitOf(*this, traffic, index, lines, difficulty);
  if (hasSpun(cockpit)) return std::nullopt;
  Driver copy = *this;
  Decision decision(copy, cockpit, 0);
  const double speed = decision.plan();
  return Aim{decision.course(), speed};
}

}  // namespace gamekeeper
