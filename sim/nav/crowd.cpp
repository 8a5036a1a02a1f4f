#include "sim/nav/crowd.hpp"

#include <vector>

namespace gamekeeper {
namespace {

/// About a twentieth of a core, at most.
constexpr std::int64_t searchWorkPerSecond = 4'000'000;

// Progress is judged in cells of travel, so that it is the same at any speed and tick rate.
constexpr double leastProgress = 0.2;
/// After this much with no progress, a walker settles beside those who fill its target, however far off that is.
constexpr double patienceAtTarget = 5;
/// It squeezes through the others after this much: with the right of way, or in a narrow passage.
constexpr double patienceInFront = 8;
constexpr double patienceInPassage = 12;
/// Enough to pass one body.
constexpr double squeeze = 1.25;

}  // namespace

Crowd::Crowd(World& world, const Ground& ground, int tickRate, double patience)
    : world_(world),
      ground_(ground),
      tickRate_(tickRate),
      patience_(patience),
      budget_(searchWorkPerSecond / tickRate) {}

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
  walker.course = std::isfinite(lengthSquared(course)) ? course : Vec2{};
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
  static thread_local std::vector<Mover> kept;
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
  const double effort = stride > 0 ? length(walker.course) : 0;
  double rank = effort == 0 || (notes.led && walker.agent.arrived()) ? restingRank : roamingRank;
  if (effort > 0 && notes.led && walker.agent.status() == NavStatus::moving && !walker.agent.returning())
    rank = walker.agent.distanceLeft(body.centre);
  return {.position = body.centre,
          .radius = body.radius,
          .ahead = effort > 0 ? walker.course / effort : Vec2{},
          .pace = std::min(effort, 1.0) * stride,
          .stride = stride,
          .manner = notes.squeezing > 0 ? Manner::passes : walker.manner,
          .rank = rank,
          .claim = notes.claim,
          .touches = walkers_.indexOf(walker.touches)};
}

void Crowd::follow(Walker& walker, const Mover& mover) {
  Entity& entity = world_[walker.entity];
  const Vec2 motion = mover.position - entity.position;
  entity.speed = length(motion) * tickRate_;
  entity.position = mover.position;
  if (mover.rank < restingRank) entity.heading = angleOf(mover.ahead);

  walker.notes.claim = mover.claim;
  if (walker.notes.led) walker.agent.checkArrival(mover.position);
  if (walker.notes.led && mover.blockedBy != Mover::nobody) gather(walker, walkers_[mover.blockedBy]);
  judgeProgress(walker, mover, dot(motion, mover.ahead));
}

void Crowd::judgeProgress(Walker& walker, const Mover& mover, double advance) {
  Walker::Notes& notes = walker.notes;
  if (!notes.led || walker.agent.status() != NavStatus::moving || walker.manner != Manner::yields || mover.pace == 0) {
    notes.stalled = notes.squeezing = 0;
    return;
  }
  notes.gathered = 0;
  const double left = walker.agent.distanceLeft(mover.position);
  if (notes.stalled == 0 || left < notes.nearest - leastProgress) {
    notes.nearest = left;
    notes.stalled = notes.stuck = notes.wedged = 0;
  }
  notes.stalled += mover.stride;
  if (!mover.gaveWay)
    notes.stuck = std::max(0.0, notes.stuck + mover.stride * (1 - 2 * std::max(0.0, advance) / mover.pace));
  // A squeeze lasts to the end of a passage, or the walker would be wedged again by the next that it meets.
  if (ground_.isNarrow(cellAt(mover.position))) {
    if (mover.gaveWay || mover.blockedBy != Mover::nobody) notes.wedged += mover.stride;
  } else {
    notes.squeezing = std::max(0.0, notes.squeezing - mover.pace);
  }
  if (notes.stuck > patienceInFront || notes.wedged > patienceInPassage || notes.stalled > patience_) {
    notes.squeezing = squeeze;
    notes.stalled = 0;
  }
}

/// Settles a walker beside one that fills its target, once it is as near as so many can get or it gets no nearer.
void Crowd::gather(Walker& walker, const Walker& blocker) {
  const Disc body = bodyOf(walker);
  const double reach = body.radius + bodyOf(blocker).radius;
  const auto isAtTarget = [&](Vec2 place) { return lengthSquared(place - walker.agent.target()) < reach * reach; };
  const auto hasGathered = [&](const Walker& other) {
    return other.notes.led && other.agent.arrived() && isAtTarget(other.agent.target());
  };
  const bool standsOnTarget =
      blocker.manner == Manner::holds && blocker.course == Vec2{} && isAtTarget(bodyOf(blocker).centre);
  if (!hasGathered(blocker) && !standsOnTarget) return;

  if (!walker.agent.arrived()) {
    const double spread = (reach + elbowRoom) * (1 + std::sqrt(blocker.notes.gathered) / 2);
    if (walker.agent.distanceLeft(body.centre) > spread && walker.notes.stalled < patienceAtTarget) return;
    walker.notes.gathered = static_cast<std::uint32_t>(std::ranges::count_if(walkers_, hasGathered));
  }
  walker.agent.settle(body.centre);
}

}  // namespace gamekeeper
