#include "sim/road/car.hpp"

namespace gamekeeper {
namespace {

/// Metres a second squared: with no throttle, and above the top speed that the ground allows.
constexpr double coastingDrag = 0.5;
constexpr double overspeedDrag = 9;
constexpr double reverseSpeed = 6;
/// Under full throttle a car turns as if it went at least this fast, so that it can turn away from a wall.
constexpr double pivotSpeed = 3;
/// Radians a second squared with which the tyres stop a spin, for each unit of grip.
constexpr double spinDamping = 0.5;
constexpr double fastestSpin = 7;
constexpr double bounce = 0.15;
constexpr double wallFriction = 0.4;

/// Most turns are so small that a short series gives their sine and cosine in full.
void turnBy(Car& car, double angle) {
  if (std::abs(angle) > 0.06) {
    car.face(car.heading + angle);
    return;
  }
  const double square = angle * angle;
  const double cosine = 1 - square * (1.0 / 2 - square * (1.0 / 24 - square * (1.0 / 720)));
  const double sine = angle * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))));
  car.heading = wrapAngle(car.heading + angle);
  car.forward = car.forward * cosine + leftOf(car.forward) * sine;
}

/// The brake is also the reverse gear, when it is pressed anew at a standstill.
void chooseGear(Car& car, double speed) {
  const bool braking = car.pedals.brake > 0;
  car.reversing = braking && car.pedals.throttle == 0 && (car.reversing || (!car.brakeHeld && std::abs(speed) < 0.3));
  car.brakeHeld = braking;
}

/// The change of speed that the pedals ask of the tyres. It never overshoots a standstill or the top speed.
double speedChangeAsked(const Car& car, const Handling& handling, double speed, double seconds) {
  const double engine = handling.acceleration * seconds;
  if (car.reversing) {
    return -std::clamp(speed + std::min(reverseSpeed, handling.topSpeed), 0.0, car.pedals.brake * engine);
  }
  const double driven = std::min(std::max(handling.topSpeed - speed, 0.0), car.pedals.throttle * engine);
  const double coasting = car.pedals.throttle > 0 ? 0 : coastingDrag;
  const double slowing = std::max(car.pedals.brake * handling.braking, coasting) * seconds;
  return driven - std::min(std::max(speed + driven, -slowing), slowing);
}

/// `normal` points from the wall into the road.
[[gnu::noinline]] void hitWall(Car& car, Vec2 normal, double depth) {
  car.position += normal * depth;
  const double impact = -dot(car.velocity, normal);
  if (impact <= 0) return;
  const Vec2 along = leftOf(normal);
  const double sliding = dot(car.velocity, along);
  const double scrubbed = std::min(std::abs(sliding), wallFriction * impact);
  car.velocity = along * (sliding - std::copysign(scrubbed, sliding)) + normal * (bounce * impact);
  car.wallImpact = std::max(car.wallImpact, impact);
  // The wall knocks the nose aside, so that a glancing car slides on.
  const double noseIn = std::max(0.0, -dot(car.forward, normal));
  car.face(car.heading + std::copysign(std::min(noseIn, 0.06 * impact), cross(car.forward, normal)));
}

/// A car's body is every point within half its width of its spine, which runs this far each way from its centre.
double halfSpine(const CarSpec& spec) { return (spec.length - spec.width) / 2; }

/// The nearest points of two spines, each from its own car's centre.
struct Arms {
  Vec2 a;
  Vec2 b;
};

Arms nearestOnSpines(const Car& a, const Car& b, const CarSpec& spec) {
  const auto onSpine = [half = halfSpine(spec)](double along) { return std::clamp(along, -half, half); };
  const Vec2 apart = b.position - a.position;
  const double sine = cross(a.forward, b.forward);
  const double first = onSpine(std::abs(sine) > 1e-3 ? cross(apart, b.forward) / sine : dot(apart, a.forward) / 2);
  const Vec2 armB = b.forward * onSpine(dot(a.forward * first - apart, b.forward));
  return {a.forward * onSpine(dot(apart + armB, a.forward)), armB};
}

}  // namespace

void Car::standAt(const Road& road, double s, double offset) {
  const RoadPoint point = road.at(s);
  position = point.beside(offset);
  velocity = {};
  spin = 0;
  face(angleOf(point.tangent));
  where = road.follow(position, s);
}

void roll(Car& car, const Handling& handling, double seconds) {
  const double speed = car.speed();
  const double slip = cross(car.forward, car.velocity);
  chooseGear(car, speed);

  const double change = speedChangeAsked(car, handling, speed, seconds);
  const double rolling =
      car.reversing || speed < -pivotSpeed ? speed : std::max(speed, pivotSpeed * car.pedals.throttle);
  const double turn = car.pedals.steer * handling.sharpestTurn(speed) * rolling * seconds;
  // The friction circle: where the pedals, the turn and ending a slide ask for too much, each gets the same share.
  const double askedSquared = lengthSquared({change, (speed + std::max(change, 0.0) / 2) * turn - slip});
  const double available = handling.grip * seconds;
  const double share = askedSquared > available * available ? available / std::sqrt(askedSquared) : 1;
  const double drag = std::min(std::max(speed - handling.topSpeed, 0.0), overspeedDrag * seconds);

  const Vec2 before = car.velocity;
  turnBy(car, turn * share);
  car.velocity = car.forward * (speed + change * share - drag) + leftOf(car.forward) * (slip * (1 - share));
  car.position += (before + car.velocity) * (seconds / 2);
  if (car.spin != 0) {
    turnBy(car, car.spin * seconds);
    car.spin -= std::clamp(car.spin, -spinDamping * available, spinDamping * available);
  }
}

void keepInsideBarrier(Car& car, const CarSpec& spec, const Road& road) {
  Nearest& where = car.where;
  if (where.pastEdge() + spec.length / 2 <= road.verge()) return;
  const auto depthInto = [&](Vec2 normal, double out) {
    return out + spec.width / 2 + halfSpine(spec) * std::abs(dot(car.forward, normal)) - where.halfWidth - road.verge();
  };
  const Vec2 inward = leftOf(where.tangent) * (where.offset > 0 ? -1 : 1);
  if (const double depth = depthInto(inward, std::abs(where.offset)); depth > 0) {
    hitWall(car, inward, depth);
    where.offset += where.offset > 0 ? -depth : depth;
  }
  // An open road is walled off as far beyond each end as beside it, and a car's length more.
  const Vec2 back = where.tangent * (where.beyond > 0 ? -1 : 1);
  if (const double depth = depthInto(back, std::abs(where.beyond) - spec.length); depth > 0 && where.beyond != 0) {
    hitWall(car, back, depth);
    where.beyond -= std::copysign(depth, where.beyond);
  }
  where.distance = length({where.beyond, where.offset});
}

[[gnu::noinline]] bool overlap(const Car& a, const Car& b, const CarSpec& spec) {
  const Arms arms = nearestOnSpines(a, b, spec);
  return lengthSquared(b.position + arms.b - a.position - arms.a) < spec.width * spec.width;
}

[[gnu::noinline]] void collide(Car& a, Car& b, const CarSpec& spec) {
  const Arms arms = nearestOnSpines(a, b, spec);
  const Vec2 apart = b.position + arms.b - a.position - arms.a;
  if (lengthSquared(apart) >= spec.width * spec.width) return;
  // Cars that closed fast may be so deep in each other that their spines say nothing of where they came from.
  const Vec2 centres = b.position - a.position;
  Vec2 normal = normalised(length(apart) > spec.width / 4 ? apart : centres);
  if (normal == Vec2{}) normal = leftOf(a.forward);
  const Vec2 push = normal * ((spec.width - length(apart)) / 2);
  a.position -= push;
  b.position += push;

  const double leverA = cross(arms.a, normal);
  const double leverB = cross(arms.b, normal);
  const double closing = dot(a.velocity - b.velocity, normal) + a.spin * leverA - b.spin * leverB;
  if (closing <= 0) return;
  // For each unit of mass. It is above a free body's, since the tyres resist a twist.
  const double inertia = spec.length * spec.length / 5;
  const double impulse = (1 + bounce) * closing / (2 + (leverA * leverA + leverB * leverB) / inertia);
  a.velocity -= normal * impulse;
  b.velocity += normal * impulse;
  a.spin = std::clamp(a.spin - impulse * leverA / inertia, -fastestSpin, fastestSpin);
  b.spin = std::clamp(b.spin + impulse * leverB / inertia, -fastestSpin, fastestSpin);
}

}  // namespace gamekeeper
