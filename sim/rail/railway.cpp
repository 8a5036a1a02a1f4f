#include "sim/rail/railway.hpp"

#include <algorithm>
#include <cmath>

namespace gamekeeper {
namespace {

/// In tiles. A carriage that is boxed in turns back again and again, which is still one crash.
constexpr double shortestRun = 0.1;
/// In tiles: the most that a repeated collision costs on top of the usual.
constexpr double mostExtraLag = 3;

void turnShownHeading(Carriage& carriage, double most) {
  const double heading = angleOf(carriage.course());
  const double off = wrapAngle(heading - carriage.shownHeading);
  carriage.shownHeading = std::abs(off) <= most ? heading : wrapAngle(carriage.shownHeading + std::copysign(most, off));
}

/// The carriages on each tile, as linked lists of their indexes. It costs nothing for the tiles that have none.
class Occupancy {
 public:
  void fill(const Track& track, const PerEntity<Carriage>& carriages) {
    for (const Link& link : links_) firstOn_[link.tile] = none;
    links_.clear();
    if (firstOn_.size() < track.size()) firstOn_.resize(track.size(), none);
    for (const Carriage& carriage : carriages) {
      const auto index = static_cast<std::uint32_t>(links_.size());
      links_.push_back({carriage.tile(), std::exchange(firstOn_[carriage.tile()], index)});
    }
  }

  void forEachOn(Tile tile, auto visit) const {
    if (tile == noTile) return;
    for (std::uint32_t index = firstOn_[tile]; index != none; index = links_[index].next) visit(index);
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  struct Link {
    Tile tile = 0;
    std::uint32_t next = none;
  };

  std::vector<std::uint32_t> firstOn_;
  std::vector<Link> links_;
};

}  // namespace

Railway::Railway(const Track& track, CarriageModel model, Random& random, int tokensToWin)
    : track_(&track), model_(model), tokensToWin_(tokensToWin) {
  placeToken(anyFreeTile(random));
}

Carriage& Railway::add(EntityId entity, Tile tile, Direction heading, Random& random) {
  Carriage& carriage = carriages_.add({.entity = entity});
  stand(carriage, tile, heading);
  collisions_.reserve(carriages_.size());
  if (tile == token_.tile) placeToken(anyFreeTile(random));
  return carriage;
}

void Railway::stand(Carriage& carriage, Tile tile, Direction heading) const {
  carriage.from = tile;
  carriage.to = track_->leaving(tile, heading);
  carriage.progress = carriage.speed = 0;
  carriage.run = 1;
  carriage.shownHeading = angleOf(carriage.course());
}

bool Railway::isFree(Tile tile) const {
  return std::ranges::none_of(carriages_,
                              [&](const Carriage& each) { return each.from == tile || each.to.tile == tile; });
}

Tile Railway::anyFreeTile(Random& random) const {
  // Every tile is as likely as any other, but a packed track is searched in order, so that the search ends.
  constexpr std::size_t mostDraws = 32;
  std::size_t tile = 0;
  for (std::size_t tries = 0; tries < mostDraws + track_->size(); ++tries) {
    tile = tries < mostDraws ? random.below(track_->size()) : (tile + 1) % track_->size();
    if (tile != token_.tile && isFree(static_cast<Tile>(tile))) break;
  }
  return static_cast<Tile>(tile);
}

void Railway::step(double dt, Random& random, RailwayObserver& observer) {
  double fastest = 0;
  for (const Carriage& carriage : carriages_) fastest = std::max(fastest, carriage.pace * model_.topSpeed);
  const int strides = std::max(1, static_cast<int>(std::ceil(fastest * dt / longestStride)));
  strideSeconds_ = dt / strides;
  for (int stride = 0; stride < strides && !winner_; ++stride) {
    // All move before any chooses, so that each sees the others as they are at that moment.
    for (Carriage& carriage : carriages_) carriage.roll(model_, strideSeconds_);
    for (Carriage& carriage : carriages_) {
      if (carriage.progress >= 1) passWaypoint(carriage, observer);
      turnShownHeading(carriage, model_.turnRate * strideSeconds_);
    }
    // All are found before any turns back, so that the order of the carriages favours none.
    findCollisions(strideSeconds_);
    for (const Collision& collision : collisions_) collide(collision, random, observer);
    token_.age += strideSeconds_;
    collectToken(random, observer);
  }
}

/// Sets it on its way to the next waypoint, or crashes it.
void Railway::passWaypoint(Carriage& carriage, RailwayObserver& observer) {
  observer.atWaypoint(carriage);
  const Ways ways = track_->waysOn(carriage.to);
  Turn turn = ways.turns[0];
  if (ways.isJunction()) {
    const Turn chosen = std::exchange(carriage.choice, std::nullopt).value_or(Turn::straight);
    turn = ways.has(chosen) ? chosen : Turn::straight;
  }
  if (ways.has(turn)) {
    carriage.goOnTo(track_->after(carriage.to, turn));
  } else {
    crash(carriage, ways.isDeadEnd() ? CrashCause::deadEnd : CrashCause::junction, {}, observer);
  }
}

void Railway::crash(Carriage& carriage, CrashCause cause, EntityId other, RailwayObserver& observer) {
  carriage.turnBack(*track_);
  if (std::exchange(carriage.run, 0) < shortestRun) return;
  ++carriage.crashes;
  observer.crashed(carriage, cause, other);
}

/// Two carriages on a loop can meet at the same two points for ever, short of every way out. So one that collides again
/// before the token is taken gathers speed more slowly, by chance, which moves the meeting point.
void Railway::collide(const Collision& collision, Random& random, RailwayObserver& observer) {
  Carriage& carriage = carriages_[collision.carriage];
  carriage.progress -= collision.overshoot;
  if (std::exchange(carriage.collidedOn, token_.number) == token_.number) {
    const double lag = model_.lagFrom(0);
    carriage.recovery = lag / (lag + random.between(0, mostExtraLag));
  }
  crash(carriage, CrashCause::carriage, collision.other, observer);
}

void Railway::findCollisions(double dt) {
  static thread_local Occupancy occupancy;
  occupancy.fill(*track_, carriages_);
  collisions_.clear();
  for (std::size_t index = 0; index < carriages_.size(); ++index) {
    const auto check = [&](std::size_t other) {
      if (other != index) checkCollision(index, carriages_[other], dt);
    };
    // Whatever it runs into is on a tile at one end of its way, or just beyond the far end.
    const Carriage& carriage = carriages_[index];
    occupancy.forEachOn(carriage.to.tile, check);
    for (const Direction direction : allDirections)
      occupancy.forEachOn(track_->next(carriage.to.tile, direction), check);
  }
}

void Railway::checkCollision(std::size_t index, const Carriage& other, double dt) {
  if (!collisions_.empty() && collisions_.back().carriage == index) return;
  if (const auto overshoot = carriages_[index].overshootInto(other, *track_, dt)) {
    collisions_.push_back({index, other.entity, *overshoot});
  }
}

/// The token goes to whoever is furthest onto its tile, and between equals by lot.
void Railway::collectToken(Random& random, RailwayObserver& observer) {
  Carriage* taker = nullptr;
  double furthest = 0;
  std::size_t equals = 0;
  for (Carriage& carriage : carriages_) {
    if (carriage.tile() != token_.tile) continue;
    const double onto = std::abs(carriage.progress - 0.5);
    if (onto < furthest) continue;
    equals = onto > furthest ? 1 : equals + 1;
    furthest = onto;
    if (equals == 1 || random.below(equals) == 0) taker = &carriage;
  }
  if (taker == nullptr) return;
  if (++taker->tokens >= tokensToWin_) winner_ = taker->entity;
  placeToken(anyFreeTile(random));
  observer.collected(*taker);
}

void Railway::describe(Archive& archive) {
  archive(tokensToWin_, carriages_, token_, winner_);
  if (!archive.restoring()) return;
  const auto within = [](double value, double most) { return value >= 0 && value <= most; };
  constexpr double largestFactor = 1000;
  archive.require(token_.tile < track_->size() && carriages_.size() <= capacityOf(*track_));
  for (const Carriage& each : carriages_) {
    archive.require(each.from < track_->size() && each.to.tile != noTile &&
                    track_->leaving(each.from, each.to.heading) == each.to);
    archive.require(within(each.progress, 1) && within(each.recovery, 1) && within(each.pace, largestFactor) &&
                    within(each.grip, largestFactor) && within(each.speed, largestFactor * model_.topSpeed) &&
                    std::abs(each.shownHeading) <= tau);
  }
  collisions_.reserve(carriages_.size());
}

}  // namespace gamekeeper
