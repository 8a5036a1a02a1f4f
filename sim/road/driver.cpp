#include "sim/road/driver.hpp"

#include <array>
#include <limits>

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
    {0.56, 0.62, 0.82, 0.85},
    {0.76, 0.82, 0.91, 0.94},
    {0.965, 0.98, 0.995, 1},
}};

constexpr double unlimited = std::numeric_limits<double>::infinity();
constexpr double lanesPerSecond = 0.8;
/// How long a driver keeps to its side after the last reason to.
constexpr double laneHoldSeconds = 0.6;
constexpr double creepSpeed = 2;
constexpr std::size_t mostCarsWatched = 6;

/// What the other cars leave a driver free to do.
struct Room {
  double speed = unlimited;
  double leastSlope = -1;
  double mostSlope = 1;
  /// The side to keep to, for the car that is `sideGap` ahead or behind; 0 for none.
  double side = 0;
  double sideGap = unlimited;
};

/// One decision of one driver.
class Decision {
 public:
  Decision(Driver& driver, const Traffic& traffic, std::size_t index, const RacingLines& lines, Difficulty difficulty,
           double seconds)
      : driver_(driver),
        traffic_(traffic),
        index_(index),
        car_(traffic.cars()[index]),
        spec_(traffic.spec()),
        lines_(lines),
        handling_(handlingOf(car_, spec_, traffic.road())),
        seconds_(seconds),
        speed_(car_.speed()),
        perReach_(1 / std::max(0.7 * spec_.length, 0.3 * speed_)),
        here_(traffic.road().between(car_.where.s)),
        next_(traffic.road().between(car_.where.s + speed_ * seconds)) {
    const Nerve& nerve = nerveByDifficulty[static_cast<std::size_t>(difficulty)];
    gripShare_ = mix(nerve.leastGrip, nerve.mostGrip, driver.talent) * handling_.grip / spec_.grip;
    topSpeed_ = mix(nerve.leastSpeed, nerve.mostSpeed, driver.talent) * spec_.topSpeed * car_.speedFactor;
  }

  Pedals make() {
    if (handling_.grip <= 0) return {};
    if (dot(car_.forward, car_.where.tangent) < 0.2 || speed_ < -1) return turnRound();
    if (!car_.ghost()) lookAround();
    changeLane();
    const LinePoint line = lines_.at(here_, driver_.lane);
    const LinePoint next = lines_.at(next_, driver_.lane);
    return pedalsFor((line.curvature + next.curvature) / 2, correctionToward(line), speedFor(line, next));
  }

 private:
  /// After a spin: slows to a crawl, and turns the way that has more road.
  Pedals turnRound() const {
    const double facing = dot(car_.forward, car_.where.tangent);
    const double pointing = cross(car_.where.tangent, car_.forward) + 0.15 * std::min(facing, 0.0) * car_.where.offset;
    const double steer = pointing > 0 ? -1 : 1;
    if (std::abs(speed_) > 2 * creepSpeed || speed_ < -1) return {.brake = 1};
    return {.throttle = 1, .brake = speed_ > creepSpeed ? 1.0 : 0.0, .steer = steer};
  }

  void lookAround() {
    const double stopping = speed_ * speed_ / followBraking();
    traffic_.forEachAhead(index_, 4 * spec_.length + 0.5 * speed_ + stopping / 2, mostCarsWatched,
                          [&](const Car& other, double metres) { noticeAhead(other, metres); });
    traffic_.forEachBehind(index_, 3 * spec_.length, mostCarsWatched,
                           [&](const Car& other, double metres) { noticeBehind(other, metres); });
  }

  double followBraking() const { return 0.6 * std::min(handling_.grip, handling_.braking); }
  double clearance() const { return spec_.width + 0.5; }

  /// Near cars are measured in a straight line, since round a bend the centre line's metres are not theirs.
  double gapTo(const Car& other, double metres) const {
    if (metres > 5 * spec_.length) return metres;
    return std::abs(dot(other.position - car_.position, normalised(car_.where.tangent + other.where.tangent)));
  }

  void noticeAhead(const Car& other, double metres) {
    const double otherSpeed = std::max(0.0, dot(other.velocity, other.where.tangent));
    const double safeGap = spec_.length + 1 + 0.08 * speed_;
    const double shedding = std::max(0.0, speed_ * speed_ - otherSpeed * otherSpeed) / (2 * followBraking());
    if (other.ghost() || metres > 3 * spec_.length + safeGap + 1.5 * shedding) return;

    const double gap = gapTo(other, metres);
    const double beside = other.where.offset - car_.where.offset;
    const bool abreast = gap < spec_.length + 0.5;
    const double drift = cross(other.where.tangent, other.velocity) - cross(car_.where.tangent, car_.velocity);
    const double soon = beside + drift * 0.5;
    const double apart = beside * soon <= 0 ? 0 : std::min(std::abs(beside), std::abs(soon));
    if (abreast ? std::abs(beside) < 0.8 * spec_.width : apart < spec_.width + 0.2) {
      const double allowedSquared = otherSpeed * otherSpeed + 2 * followBraking() * (gap - safeGap);
      room_.speed = std::min(room_.speed, std::sqrt(std::max(allowedSquared, creepSpeed * creepSpeed)));
    }

    const bool catching = gap < safeGap + spec_.length + 1.5 * shedding && isFasterThan(other, otherSpeed);
    if (!abreast && !catching) return;
    const double side = abreast ? std::copysign(1.0, -beside) : sideToPass(other);
    takeSide(side, gap);
    if (abreast || otherSpeed < 0.5 * speed_ + creepSpeed || side * beside < -spec_.width) keepClear(other, side);
  }

  void noticeBehind(const Car& other, double metres) {
    const double beside = other.where.offset - car_.where.offset;
    if (other.ghost() || std::abs(beside) < 0.6 * spec_.width) return;
    const double gap = gapTo(other, metres);
    const double closing = std::max(0.0, other.speed() - speed_);
    if (gap > spec_.length + 0.5 + 1.5 * closing) return;
    const double side = std::copysign(1.0, -beside);
    takeSide(side, gap);
    if (gap < spec_.length + 0.5) keepClear(other, side);
  }

  /// Whether it would be going clearly faster than the other car, in that car's place.
  bool isFasterThan(const Car& other, double otherSpeed) const {
    const double limitSquared = lines_.fastest.at(traffic_.road().between(other.where.s)).limitSquared * gripShare_;
    const double needed = 1.02 * otherSpeed;
    return needed < topSpeed_ && needed * needed < limitSquared && speed_ > otherSpeed - 0.5;
  }

  /// The side that it is on already, if there is road there, or else the wider.
  double sideToPass(const Car& other) const {
    const RoadPoint& road = traffic_.road().samples()[traffic_.road().between(other.where.s).index];
    const double roomLeft = road.left - other.where.offset;
    const double roomRight = road.right + other.where.offset;
    const double lean = car_.where.offset - other.where.offset + driver_.wantedLane * spec_.width / 2;
    if (std::abs(lean) > spec_.width / 3 && (lean > 0 ? roomLeft : roomRight) > clearance() + spec_.width / 2) {
      return std::copysign(1.0, lean);
    }
    return roomLeft > roomRight ? 1 : -1;
  }

  void takeSide(double side, double gap) {
    if (gap >= room_.sideGap) return;
    room_.side = side;
    room_.sideGap = gap;
  }

  /// Forbids steering nearer to the other car than the clearance, though never by leaving the road.
  void keepClear(const Car& other, double side) {
    const RoadPoint& road = traffic_.road().samples()[here_.index];
    const double wanted = side * other.where.offset + clearance();
    const double edge = (side > 0 ? road.left : road.right) - spec_.width / 2;
    const double own = side * car_.where.offset;
    const double otherSlope = side * cross(other.where.tangent, other.velocity) / std::max(speed_, 2 * creepSpeed);
    const double slope = std::min({otherSlope + (wanted - own) * perReach_, (edge - own) * perReach_ / 2, 0.7});
    if (side > 0) {
      room_.leastSlope = std::max(room_.leastSlope, slope);
    } else {
      room_.mostSlope = std::min(room_.mostSlope, -slope);
    }
  }

  void changeLane() {
    if (room_.side != 0) {
      driver_.wantedLane = room_.side;
      driver_.wantedSeconds = laneHoldSeconds;
    } else if (driver_.wantedLane != 0) {
      driver_.wantedSeconds -= seconds_;
      if (driver_.wantedSeconds <= 0) driver_.wantedLane = 0;
    }
    if (driver_.lane == driver_.wantedLane) return;
    const double most = lanesPerSecond * seconds_;
    const double toGo = driver_.wantedLane - driver_.lane;
    const double lane = std::abs(toGo) <= most ? driver_.wantedLane : driver_.lane + std::copysign(most, toGo);
    const double limitSquared = lines_.at(next_, lane).limitSquared * gripShare_ * 0.95;
    room_.speed = std::min(room_.speed, std::sqrt(limitSquared));
    // A line can be joined only at a speed that it allows.
    if (speed_ * speed_ <= 1.05 * limitSquared) driver_.lane = lane;
  }

  /// The curvature to add to the line's own. It closes on the line without overshooting.
  double correctionToward(const LinePoint& line) const {
    const double steepest = 0.5 * spec_.length * perReach_ * 0.5;
    const double closing = std::clamp((line.offset - car_.where.offset) * perReach_ / 2, -steepest, steepest);
    const double free = std::clamp(line.slope + closing, -0.95, 0.95);
    const bool squeezed = room_.leastSlope > room_.mostSlope;
    const double slope =
        squeezed ? (room_.leastSlope + room_.mostSlope) / 2 : std::clamp(free, room_.leastSlope, room_.mostSlope);
    return (slope - cross(car_.where.tangent, car_.forward)) * 2 * perReach_;
  }

  /// Away from its line, or askew to it, a driver keeps grip in hand to get back.
  double speedFor(const LinePoint& line, const LinePoint& next) const {
    const double askew = (cross(car_.where.tangent, car_.forward) - line.slope) * speed_;
    const double astray = std::abs(car_.where.offset - line.offset) + 0.5 * std::abs(askew);
    const double caution = std::clamp(1.03 - 0.1 * astray, 0.6, 1.0);
    return std::min({std::sqrt(next.limitSquared * gripShare_ * caution), topSpeed_, room_.speed});
  }

  /// Shares the friction circle out: the turn comes first, unless the car is much too fast.
  Pedals pedalsFor(double curvature, double correction, double wantedSpeed) const {
    const double sharpest = handling_.sharpestTurn(speed_);
    const double steer = std::clamp((curvature + correction) / sharpest, -1.0, 1.0);
    const double sideways = steer * sharpest * speed_ * speed_;
    const double spare = std::sqrt(std::max(0.0, handling_.grip * handling_.grip - sideways * sideways));
    const double push = (wantedSpeed - speed_) / seconds_;
    if (push >= 0) {
      // The lightest touch holds the speed, which coasting would not.
      const double throttle = std::min(push, spare) / std::max(handling_.acceleration, 1e-6);
      return {.throttle = std::clamp(throttle, 1e-6, 1.0), .steer = steer};
    }
    const double urgent = (speed_ - wantedSpeed) * 0.4 * handling_.grip;
    return {.brake = std::min(1.0, std::min(-push, std::max(spare, urgent)) / handling_.braking), .steer = steer};
  }

  Driver& driver_;
  const Traffic& traffic_;
  std::size_t index_;
  const Car& car_;
  const CarSpec& spec_;
  const RacingLines& lines_;
  Handling handling_;
  double seconds_;
  double speed_;
  /// One over the distance in which it means to mend an error.
  double perReach_;
  Road::Between here_;
  Road::Between next_;
  /// Of the grip that the lines were built for.
  double gripShare_;
  double topSpeed_;
  Room room_;
};

}  // namespace

Pedals Driver::drive(const Traffic& traffic, std::size_t index, const RacingLines& lines, Difficulty difficulty,
                     double seconds) {
  return Decision(*this, traffic, index, lines, difficulty, seconds).make();
}

}  // namespace gamekeeper
