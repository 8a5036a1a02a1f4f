#include "sim/road/lookout.hpp"

namespace gamekeeper {
namespace {

constexpr std::size_t mostCarsWatched = 6;
/// Below this speed a car can leave its lines for any part of the road.
constexpr double nimbleSpeed = 12;
/// How long a look holds with a car near, but not beside.
constexpr double glanceSeconds = 0.09;
constexpr double passingSpeedPerMetre = 25;

class Lookout {
 public:
  Lookout(const Cockpit& cockpit, const Course& course, Lane lane, bool attacking)
      : me_(cockpit),
        road_(cockpit.traffic.road()),
        spec_(cockpit.traffic.spec()),
        course_(course),
        lane_(lane),
        attacking_(attacking),
        safeGap_(spec_.length + 1 + 0.07 * me_.speed),
        closeM_(safeGap_ + 2.5 * spec_.length),
        perBraking_(0.5 / me_.safeBraking()) {}

  Surroundings look() {
    me_.traffic.forEachAhead(me_.index, interestM(0), mostCarsWatched, [&](const Car& other, double metres) {
      const bool matters = metres < closeM_ || metres < interestM(std::max(0.0, other.speed()));
      if (matters && !other.ghost()) noticeAhead(other, metres);
    });
    me_.traffic.forEachBehind(me_.index, safeGap_ + 2 * spec_.length, mostCarsWatched,
                              [&](const Car& other, double metres) {
                                if (!other.ghost()) noticeBehind(other, metres);
                              });
    return found_;
  }

 private:
  /// The metres that it takes to slow to another car's speed.
  double sheddingM(double otherSpeed) const {
    return std::max(0.0, me_.speed * me_.speed - otherSpeed * otherSpeed) * perBraking_;
  }
  double interestM(double otherSpeed) const { return closeM_ + 1.3 * sheddingM(otherSpeed); }
  /// A driver leaves room for a car that has pulled out this near behind it.
  double yieldGap() const { return safeGap_ + 1.25 * spec_.length; }
  double clearance() const { return spec_.width + 0.4; }

  /// Near cars are measured in a straight line, since round a bend the centre line's metres are not theirs.
  double gapTo(const Car& other, double metres) const {
    if (metres > 5 * spec_.length) return metres;
    return std::abs(dot(other.position - me_.car.position, (me_.car.forward + other.where.tangent) * 0.5));
  }

  void noticeAhead(const Car& other, double metres) {
    lookAgainIn(glanceSeconds);
    const Road::Between there = road_.between(other.where.s);
    const LinePoint line = course_.line().at(there);
    const Vec2 moving{dot(other.where.tangent, other.velocity), cross(other.where.tangent, other.velocity)};
    const double otherSpeed = std::max(0.0, dot(line.direction, moving));
    const double gap = gapTo(other, metres);
    const double beside = other.where.offset - line.offset - course_.astrayAt(gap);
    const bool stopped = otherSpeed < creepSpeed / 2 && other.pedals.throttle < 0.5;
    if (stopped || (otherSpeed < 0.3 * me_.speed && line.limitSquared * me_.gripShare > 4 * otherSpeed * otherSpeed)) {
      noticeObstacle(other, otherSpeed, gap, beside);
      return;
    }
    const bool abreast = gap < spec_.length + 0.5;
    const bool slower = isSlower(other, otherSpeed, there.index);
    found_.heldUp = found_.heldUp || slower;

    const double drift = moving.y - line.direction.y * otherSpeed;
    const double soon = other.where.offset + 0.5 * drift - line.offset - course_.astrayAt(gap + 0.5 * otherSpeed);
    const bool inTheWay = beside * soon <= 0 || std::min(std::abs(beside), std::abs(soon)) < spec_.width + 0.2;
    if (inTheWay) follow(otherSpeed, gap);
    // A pass that is going nowhere ends with the car behind lifting, or the two would block the road.
    if (!inTheWay && !attacking_ && !slower && gap > spec_.length / 4 && gap < yieldGap() + 1) {
      slowTo(std::max(otherSpeed - 1, nimbleSpeed));
    }

    if (abreast) {
      stayBeside(other, beside, gap);
    } else if ((attacking_ || slower) && gap < nearestGap_) {
      takeSide(sideToPass(other, beside), gap, false);
    }
  }

  /// A car that has all but stopped will not make room, so it is passed the more slowly the nearer the course comes.
  void noticeObstacle(const Car& other, double otherSpeed, double gap, double beside) {
    // It decides the lane, however much nearer any moving car is.
    constexpr double outranking = 1e6;
    const double broadside = std::abs(cross(other.forward, other.where.tangent)) * (spec_.length - spec_.width) / 2;
    const double needed = clearance() + broadside;
    const double spare = std::abs(beside) - needed;
    follow(otherSpeed + passingSpeedPerMetre * std::max(spare, 0.0), gap - 2 * spec_.length);

    const Road::Between there = road_.between(other.where.s);
    const auto roomOn = [&](Lane lane) { return std::abs(me_.lines[lane].at(there).offset - other.where.offset); };
    const Lane roomier = roomOn(Lane::left) > roomOn(Lane::right) ? Lane::left : Lane::right;
    if (me_.speed < nimbleSpeed && gap < 4 * spec_.length) {
      const double side = sideWithRoom(other, me_.car.where.offset - other.where.offset, needed);
      keepClear(other, side, needed);
      takeSide(side, gap - outranking, false);
      return;
    }
    if (spare < 0.5) found_.mergeWithinM = std::min(found_.mergeWithinM, gap);
    takeLane(roomOn(lane_) > std::min(needed + 0.5, roomOn(roomier) - 0.1) ? lane_ : roomier, gap - outranking, false);
  }

  void noticeBehind(const Car& other, double metres) {
    const double lineOffset = course_.line().at(road_.between(other.where.s)).offset;
    const double beside = other.where.offset - lineOffset - course_.astrayAt(0);
    if (std::abs(beside) < 0.6 * spec_.width) return;
    lookAgainIn(glanceSeconds);
    const double gap = gapTo(other, metres);
    if (gap < spec_.length + 0.5) {
      stayBeside(other, beside, gap);
    } else if (gap < yieldGap() + 3 * (other.speed() - me_.speed)) {
      takeSide(std::copysign(1.0, -beside), gap, false);
    }
  }

  void lookAgainIn(double seconds) { found_.holdsSeconds = std::min(found_.holdsSeconds, seconds); }
  void slowTo(double speed) { found_.speed = std::min(found_.speed, speed); }

  void follow(double otherSpeed, double gap) {
    const double allowedSquared = otherSpeed * otherSpeed + 2 * me_.safeBraking() * (gap - safeGap_);
    slowTo(std::sqrt(std::max(allowedSquared, creepSpeed * creepSpeed)));
  }

  /// A car that is not speeding up shows how fast it dares to go.
  bool isSlower(const Car& other, double otherSpeed, std::size_t index) const {
    if (other.pedals.throttle > 0.5 && otherSpeed > me_.speed - 3) return false;
    const RacingLine& side = other.where.offset > 0 ? me_.lines.left : me_.lines.right;
    const double limitSquared = std::min(side.points[index].limitSquared, me_.lines.fastest.points[index].limitSquared);
    const double needed = 1.05 * otherSpeed;
    return needed < me_.topSpeed && needed * needed < limitSquared * me_.gripShare;
  }

  /// The side of the other car that the driver leans to, if there is road there, or else the wider.
  double sideWithRoom(const Car& other, double lean, double needed) const {
    const RoadPoint& point = road_.samples()[road_.between(other.where.s).index];
    const double roomLeft = point.left - other.where.offset;
    const double roomRight = point.right + other.where.offset;
    if (lean != 0 && (lean > 0 ? roomLeft : roomRight) > needed + spec_.width / 2) return std::copysign(1.0, lean);
    return roomLeft > roomRight ? 1 : -1;
  }

  /// A driver keeps to its lane unless the other car is further over that way.
  double sideToPass(const Car& other, double beside) const {
    const double ownSide = lane_ == Lane::left ? 1 : -1;
    const bool keeps = lane_ != Lane::fastest && ownSide * beside < spec_.width / 2;
    return sideWithRoom(other, keeps ? ownSide : 0, clearance());
  }

  void takeSide(double side, double gap, bool alongside) {
    takeLane(side > 0 ? Lane::left : Lane::right, gap, alongside);
  }

  void takeLane(Lane lane, double gap, bool alongside) {
    if (gap >= nearestGap_) return;
    nearestGap_ = gap;
    found_.lane = lane;
    found_.alongside = alongside;
  }

  void stayBeside(const Car& other, double beside, double gap) {
    const double side = std::copysign(1.0, -beside);
    takeSide(side, gap, true);
    if (std::abs(beside) < 2 * clearance()) keepClear(other, side, clearance());
  }

  /// Forbids steering nearer to the other car than `apart`, though never by leaving the road.
  void keepClear(const Car& other, double side, double apart) {
    lookAgainIn(0);
    const double perReach = 1 / std::max(0.7 * spec_.length, 0.4 * me_.speed);
    const double own = side * me_.car.where.offset;
    const double otherSlope = side * cross(other.where.tangent, other.velocity) / std::max(me_.speed, 2 * creepSpeed);
    const double clearing = otherSlope + (side * other.where.offset + apart - own) * perReach;

    const RoadPoint& point = road_.samples()[me_.here.index];
    const LinePoint& lane = (side > 0 ? me_.lines.left : me_.lines.right).points[me_.here.index];
    const double safe = me_.speed < nimbleSpeed
                            ? ((side > 0 ? point.left : point.right) - spec_.width / 2 - own) * perReach / 2
                            : side * lane.direction.y + (side * lane.offset - own) * perReach / 2;
    const double slope = std::min({clearing, safe, 0.7});
    if (side > 0) {
      found_.leastSlope = std::max(found_.leastSlope, slope);
    } else {
      found_.mostSlope = std::min(found_.mostSlope, -slope);
    }
  }

  const Cockpit& me_;
  const Road& road_;
  const CarSpec& spec_;
  const Course& course_;
  Lane lane_;
  bool attacking_;
  double safeGap_;
  /// A car this near ahead matters at any speed.
  double closeM_;
  double perBraking_;
  double nearestGap_ = Surroundings::unlimited;
  Surroundings found_;
};

}  // namespace

[[gnu::noinline, gnu::flatten]] Surroundings lookAround(const Cockpit& cockpit, const Course& course, Lane lane,
                                                        bool attacking) {
  return Lookout(cockpit, course, lane, attacking).look();
}

}  // namespace gamekeeper
