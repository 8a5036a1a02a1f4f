#include "sim/nav/crowd.hpp"

#include <vector>

namespace gamekeeper {
namespace {

/// About a twentieth of a core, at most.
constexpr std::int64_t searchWorkPerSecond = 4'000'000;

// The walker with the least way left goes first. That makes queues orderly, and whoever is further through a narrow
// place keeps going. These two come after all that have a target.
constexpr double roamingRank = 1e8;
constexpr double restingRank = 2e8;

// Progress is judged in cells of travel, so that it is the same at any speed and tick rate.
constexpr double leastProgress = 0.2;
/// After losing this much, a walker settles beside those who fill its target.
constexpr double patienceAtTarget = 1.5;
/// After losing this much though it has the right of way, or the second in any case, it squeezes through the others.
constexpr double patienceInFront = 8;
constexpr double patienceInQueue = 200;
/// How much nearer its target it squeezes.
constexpr double squeeze = 1;

}  // namespace

Crowd::Crowd(World& world, const Ground& ground, int tickRate)
    : world_(world), ground_(ground), tickRate_(tickRate), budget_(searchWorkPerSecond / tickRate) {}

Disc Crowd::bodyOf(const Walker& walker) const {
  return {world_[walker.entity].position, world_[walker.entity].radius};
}

double Crowd::strideOf(const Walker& walker) const {
  return walker.speed * world_[walker.entity].effects.speed / tickRate_;
}

bool Crowd::goTo(EntityId entity, Vec2 target) {
  Walker& walker = *find(entity);
  walker.notes.guided = true;
  return walker.agent.goTo(ground_, bodyOf(walker), target);
}

void Crowd::steer(EntityId entity, Vec2 course) {
  Walker& walker = *find(entity);
  walker.notes.guided = false;
  walker.course = course;
}

Vec2 Crowd::courseToward(EntityId entity, Vec2 target) {
  Walker& walker = *find(entity);
  walker.agent.goTo(ground_, bodyOf(walker), target);
  return lead(walker);
}

Vec2 Crowd::lead(Walker& walker) {
  walker.notes.led = true;
  return walker.agent.course(ground_, bodyOf(walker), strideOf(walker), budget_);
}

void Crowd::step() {
  walkers_.removeIf([&](const Walker& walker) { return !world_.alive(walker.entity); });
  planForThoseWaiting();
  thread_local std::vector<Mover> kept;
  std::vector<Mover>& movers = kept;
  movers.clear();
  for (Walker& walker : walkers_) {
    if (walker.notes.guided) walker.course = lead(walker);
    movers.push_back(moverOf(walker));
  }
  moveTogether(ground_, movers);
  for (std::size_t row = 0; row < movers.size(); ++row) follow(walkers_[row], movers[row]);
  for (Walker& walker : walkers_) walker.notes.led = false;
}

void Crowd::planForThoseWaiting() {
  const bool ranOut = budget_ <= 0;
  budget_ = std::min<std::int64_t>(budget_, 0) + searchWorkPerSecond / tickRate_;
  for (std::size_t turn = 0; ranOut && turn < walkers_.size() && budget_ > 0; ++turn) {
    nextToPlan_ = static_cast<std::uint32_t>((nextToPlan_ + 1) % walkers_.size());
    Walker& walker = walkers_[nextToPlan_];
    if (walker.notes.guided || walker.notes.led) walker.agent.catchUp(ground_, bodyOf(walker), budget_);
  }
}

Mover Crowd::moverOf(const Walker& walker) const {
  const Disc body = bodyOf(walker);
  const double stride = strideOf(walker);
  const Walker::Notes& notes = walker.notes;
  const bool squeezes = notes.stuck > patienceInFront || notes.stalled > patienceInQueue;
  double rank = walker.course == Vec2{} || (notes.led && walker.agent.arrived()) ? restingRank : roamingRank;
  if (notes.led && walker.agent.status() == NavStatus::moving) rank = walker.agent.distanceLeft(body.centre);
  return {.position = body.centre,
          .radius = body.radius,
          .wish = capped(walker.course, 1) * stride,
          .stride = stride,
          .manner = squeezes && walker.manner == Manner::yields ? Manner::passes : walker.manner,
          .rank = rank,
          .claim = notes.claim,
          .touches = walkers_.indexOf(walker.touches)};
}

void Crowd::follow(Walker& walker, const Mover& mover) {
  Entity& entity = world_[walker.entity];
  entity.speed = length(mover.position - entity.position) * tickRate_;
  entity.position = mover.position;
  if (mover.rank < restingRank && mover.wish != Vec2{}) entity.heading = angleOf(mover.wish);

  Walker::Notes& notes = walker.notes;
  notes.claim = mover.claim;
  if (notes.led) walker.agent.checkArrival(mover.position);
  if (!notes.led || walker.agent.status() != NavStatus::moving || walker.manner != Manner::yields) {
    notes.nearest = roamingRank;
    notes.stalled = notes.stuck = 0;
    return;
  }
  const double left = walker.agent.distanceLeft(mover.position);
  const bool unhindered =
      mover.manner == Manner::yields && !mover.gaveWay && mover.blockedBy == Mover::nobody && notes.stalled == 0;
  if (unhindered || left < notes.nearest - (mover.manner == Manner::passes ? squeeze : leastProgress)) {
    notes.nearest = left;
    notes.stalled = notes.stuck = 0;
    return;
  }
  notes.stalled += length(mover.wish);
  if (!mover.gaveWay) notes.stuck += length(mover.wish);
  if (notes.stalled > patienceAtTarget && fillsTarget(mover.blockedBy, walker)) walker.agent.settle(mover.position);
}

/// Whether the walker in that row has come to rest at the same target, or stands on it.
bool Crowd::fillsTarget(std::size_t blocker, const Walker& walker) const {
  if (blocker == Mover::nobody) return false;
  const Walker& other = walkers_[blocker];
  const double reach = bodyOf(walker).radius + bodyOf(other).radius;
  if (other.notes.led && other.agent.arrived()) return length(other.agent.target() - walker.agent.target()) < reach;
  return other.course == Vec2{} && length(bodyOf(other).centre - walker.agent.target()) < reach;
}

}  // namespace gamekeeper
