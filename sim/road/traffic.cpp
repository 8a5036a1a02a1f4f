#include "sim/road/traffic.hpp"

#include "sim/road/resort.hpp"

namespace gamekeeper {
namespace {

constexpr double longestStepSeconds = 0.05;
constexpr double mostStepsPerSecond = 2000;
/// Round the inside of a hairpin, cars that touch can be this many car lengths apart along the centre line.
constexpr double touchingLengths = 6;
/// Bounds the work in a heap of cars.
constexpr std::size_t mostNeighbours = 32;

}  // namespace

Car& Traffic::add(EntityId entity, double s, double offset) {
  Car& car = cars_.add({.entity = entity});
  car.standAt(road_, s, offset);
  order_.push_back({.index = static_cast<std::uint32_t>(cars_.size() - 1)});
  sortAlongRoad();
  return car;
}

void Traffic::remove(EntityId entity) {
  cars_.remove(entity);
  listCars();
}

void Traffic::clear() {
  cars_.clear();
  order_.clear();
}

void Traffic::carry(Car& car, double s, double offset) {
  car.standAt(road_, s, offset);
  sortAlongRoad();
}

void Traffic::teleport(Car& car, Vec2 position) {
  car.position = position;
  car.where = road_.locate(position, car.where.s);
  if (car.where.pastEdge() > road_.verge()) car.where = road_.closest(position);
  sortAlongRoad();
}

int Traffic::stepsIn(double seconds) const {
  double fastestSquared = 0;
  for (const Car& car : cars_) fastestSquared = std::max(fastestSquared, lengthSquared(car.velocity));
  const double perSecond = std::max(1 / longestStepSeconds, std::sqrt(fastestSquared) / (0.75 * spec_.length));
  return std::max(1, static_cast<int>(std::ceil(seconds * std::min(perSecond, mostStepsPerSecond) - 1e-9)));
}

/// Compiled as one piece, which spares each car a dozen calls. What seldom happens is marked to stay outside.
[[gnu::flatten]] void Traffic::step(double seconds) {
  for (Car& car : cars_) roll(car, handlingOf(car, spec_, road_), seconds);
  collideAll(seconds);
  for (Car& car : cars_) {
    const double expectedS = car.where.s + dot(car.velocity, car.where.tangent) * seconds;
    car.wallImpact = 0;
    if (road_.barrier()) {
      car.where = road_.follow(car.position, expectedS);
      keepInsideBarrier(car, spec_, road_);
    } else {
      car.where = road_.locate(car.position, expectedS);
    }
  }
  sortAlongRoad();
}

void Traffic::collideAll(double seconds) {
  for (Car& car : cars_) {
    if (car.ghost()) car.ghostSeconds = std::max(0.0, car.ghostSeconds - seconds);
  }
  for (std::size_t index = 0; index < cars_.size(); ++index) {
    Car& car = cars_[index];
    walk<1>(index, touchingLengths * spec_.length, mostNeighbours, [&](std::size_t otherIndex, double /*metres*/) {
      Car& other = cars_[otherIndex];
      if (lengthSquared(other.position - car.position) >= spec_.length * spec_.length) return;
      if (!car.ghost() && !other.ghost()) {
        collide(car, other, spec_);
      } else if (overlap(car, other, spec_)) {
        for (Car* each : {&car, &other}) {
          if (each->ghost()) each->ghostSeconds = std::max(each->ghostSeconds, 3 * longestStepSeconds);
        }
      }
    });
  }
}

void Traffic::listCars() {
  order_.resize(cars_.size());
  for (std::uint32_t index = 0; index < order_.size(); ++index) order_[index].index = index;
  sortAlongRoad();
}

void Traffic::sortAlongRoad() {
  for (InLine& each : order_) each.s = cars_[each.index].where.s;
  resort(order_, [](const InLine& a, const InLine& b) { return a.s != b.s ? a.s < b.s : a.index < b.index; });
  rankOf_.resize(order_.size());
  for (std::uint32_t rank = 0; rank < order_.size(); ++rank) rankOf_[order_[rank].index] = rank;
}

void Traffic::describe(Archive& archive) {
  archive(cars_);
  if (!archive.restoring()) return;
  archive.require(std::ranges::all_of(cars_, [](const Car& car) {
    return std::max(lengthSquared(car.forward), lengthSquared(car.where.tangent)) < 1.01;
  }));
  listCars();
}

}  // namespace gamekeeper
