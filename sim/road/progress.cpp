#include "sim/road/progress.hpp"

#include <limits>
#include <tuple>

#include "sim/road/resort.hpp"

namespace gamekeeper {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

int floorDivide(int number, int divisor) { return number / divisor - (number % divisor < 0 ? 1 : 0); }

inline bool leads(const Progress* a, const Progress* b) {
  if (a->finishedAt || b->finishedAt) return a->finishedAt && (!b->finishedAt || a->place < b->place);
  return a->distance != b->distance ? a->distance > b->distance : a->entity < b->entity;
}

}  // namespace

ProgressTracker::ProgressTracker(const Road& road, const World& world) : road_(road), world_(world) { restart(); }

void ProgressTracker::restart(std::optional<int> laps) {
  laps_ = laps;
  clock_ = 0;
  finishers_ = 0;
  rows_.clear();
  order_.clear();
  splits_.assign(road_.checkpoints().size(), {});
}

double ProgressTracker::distanceOf(int number) const {
  const int lap = floorDivide(number, checkpointCount());
  if (!road_.closed() && lap != 0) return lap < 0 ? -never : never;
  return lap * road_.length() + road_.checkpoints()[static_cast<std::size_t>(number - lap * checkpointCount())];
}

int ProgressTracker::lapsBefore(int next) const {
  return std::max(0, road_.closed() ? next - 1 : next) / checkpointCount();
}

void ProgressTracker::aimAt(Row& row, int next) const {
  row.next = next;
  row.nextCheckpoint = next - floorDivide(next, checkpointCount()) * checkpointCount();
  row.laps = lapsBefore(next);
  row.sectorBegins = distanceOf(next - 1);
  row.sectorEnds = distanceOf(next);
}

ProgressTracker::Row& ProgressTracker::add(EntityId entity, double distance) {
  Row row;
  row.entity = entity;
  row.distance = row.along = distance;
  row.s = road_.wrapped(road_.startLine() + distance);
  row.origin = road_.closed() ? distance - row.s : -road_.startLine();
  int next = road_.closed() ? -checkpointCount() : 0;
  // Nobody starts an open road having finished it.
  while (distanceOf(next) <= distance && lapsBefore(next + 1) == 0) ++next;
  aimAt(row, next);
  row.furthest = next;
  if (!world_.alive(entity)) checkedAt_.reset();
  Row& added = rows_.add(row);
  listRows();
  return added;
}

const Progress* ProgressTracker::progress(EntityId entity) {
  if (!world_.alive(entity)) return nullptr;
  if (const Row* row = rows_.find(entity)) return row;
  dropDespawned();
  const Nearest where = road_.closest(road_.transform().toRoad(world_[entity].position));
  double distance = where.s + where.beyond - road_.startLine();
  if (road_.closed()) {
    distance = road_.wrapped(distance);
    if (distance >= 0.75 * road_.length()) distance -= road_.length();
  }
  Row& row = add(entity, distance);
  row.pastEdge = std::abs(where.offset) - where.halfWidth;
  // Part of a lap sets no lap time.
  if (distance >= 0 && distance < road_.step()) row.lapBegan = clock_;
  return &row;
}

void ProgressTracker::lineUp(EntityId entity, double distance) {
  rows_.remove(entity);
  Row& row = add(entity, distance);
  if (distance >= 0) row.lapBegan = clock_;
}

void ProgressTracker::carryBack(EntityId entity, double s) {
  Row* row = rows_.find(entity);
  if (row == nullptr || row->finishedAt) return;
  row->s = road_.wrapped(s);
  if (road_.closed()) {
    // Of the laps that it could be on, take the one nearest to the distance that counted.
    const double first = row->s - road_.startLine();
    row->origin = road_.length() * std::round((row->distance - first) / road_.length()) - road_.startLine();
  }
  row->along = row->origin + row->s;
  row->pastEdge = 0;
  while (row->along < row->sectorBegins) aimAt(*row, row->next - 1);
  row->missedCheckpoint = row->along >= row->sectorEnds;
  row->distance = std::min(row->distance, row->along);
}

std::span<const Progress* const> ProgressTracker::standings() {
  dropDespawned();
  return order_;
}

double ProgressTracker::windowOf(const Row& row, double seconds) const {
  return std::max(usualWindowM, 2 * std::abs(world_[row.entity].speed) * seconds);
}

Nearest ProgressTracker::search(const Row& row, double seconds) const {
  return road_.locate(road_.transform().toRoad(world_[row.entity].position), row.s, windowOf(row, seconds));
}

void ProgressTracker::observe(Row& row, const Nearest& where, double seconds) {
  const double moved = where.s - row.s;
  row.s = where.s;
  if (row.finishedAt) return;
  if (road_.closed() && 2 * std::abs(moved) > road_.length()) row.origin -= std::copysign(road_.length(), moved);
  const double pastEdge = std::abs(where.offset) - where.halfWidth;
  if (const double along = row.origin + where.s + where.beyond; along < row.sectorBegins || along >= row.sectorEnds) {
    crossCheckpoints(row, along, pastEdge, seconds);
  }
  row.along = row.origin + where.s + where.beyond;
  row.pastEdge = pastEdge;
  row.missedCheckpoint = row.along >= row.sectorEnds;
  const bool counts = !row.missedCheckpoint && pastEdge <= road_.verge();
  row.distance = counts ? row.along : std::min(row.distance, row.along);
}

[[gnu::noinline]] void ProgressTracker::crossCheckpoints(Row& row, double along, double pastEdge, double seconds) {
  const auto fractionAt = [&](double distance) { return (distance - row.along) / (along - row.along); };
  const auto passesThrough = [&](double distance) {
    return mix(row.pastEdge, pastEdge, fractionAt(distance)) <= road_.verge();
  };
  if (std::abs(along - row.along) <= windowOf(row, seconds)) {
    while (row.along < row.sectorEnds && along >= row.sectorEnds && passesThrough(row.sectorEnds)) {
      if (row.next >= row.furthest) {
        crossings_.push_back({clock_ + seconds * fractionAt(row.sectorEnds), row.next, row.entity});
        row.furthest = row.next + 1;
      }
      aimAt(row, row.next + 1);
    }
    while (row.along >= row.sectorBegins && along < row.sectorBegins && passesThrough(row.sectorBegins)) {
      aimAt(row, row.next - 1);
    }
  }
  // Whoever drives on past a missed checkpoint comes round to it again from behind.
  const double fromMiddle = road_.closed() ? along - (row.sectorBegins + row.sectorEnds) / 2 : 0;
  if (2 * std::abs(fromMiddle) > road_.length()) row.origin -= std::copysign(road_.length(), fromMiddle);
}

void ProgressTracker::time(const Crossing& crossing) {
  Row& row = *rows_.find(crossing.entity);
  if (crossing.number < 0 || row.finishedAt) return;
  Split& split = splits_[static_cast<std::size_t>(crossing.number % checkpointCount())];
  if (crossing.number > split.number) split = {crossing.number, crossing.time};
  row.gap = crossing.time - split.time;
  row.lapsDown = (split.number - crossing.number) / checkpointCount();

  const int laps = lapsBefore(crossing.number + 1);
  const bool endsLap = laps > lapsBefore(crossing.number);
  if (endsLap && row.lapBegan) {
    row.lastLap = crossing.time - *row.lapBegan;
    row.bestLap = std::min(row.bestLap.value_or(never), *row.lastLap);
  }
  if (endsLap || crossing.number == 0) row.lapBegan = crossing.time;
  if (endsLap && laps == laps_) {
    row.finishedAt = crossing.time;
    row.place = ++finishers_;
    row.distance = distanceOf(crossing.number);
    aimAt(row, crossing.number + 1);
  }
}

void ProgressTracker::endStep(double seconds) {
  if (!crossings_.empty()) {
    std::ranges::sort(crossings_, {},
                      [](const Crossing& each) { return std::tie(each.time, each.entity, each.number); });
    for (const Crossing& crossing : crossings_) time(crossing);
    crossings_.clear();
  }
  clock_ += seconds;
  rank();
}

void ProgressTracker::dropDespawned() {
  if (std::exchange(checkedAt_, world_.departures()) == world_.departures()) return;
  const auto despawned = [&](const Row& row) { return !world_.alive(row.entity); };
  if (std::ranges::none_of(rows_, despawned)) return;
  rows_.removeIf(despawned);
  listRows();
}

void ProgressTracker::listRows() {
  order_.clear();
  for (Row& row : rows_) order_.push_back(&row);
  crossings_.reserve(order_.capacity());
  rank();
}

void ProgressTracker::rank() {
  resort(order_, [](const Progress* a, const Progress* b) { return leads(a, b); });
  // A finisher who has left keeps their place, so the others count on from all who finished.
  int place = finishers_;
  for (Progress* each : order_) {
    if (!each->finishedAt) each->place = ++place;
  }
}

void ProgressTracker::Row::describe(Archive& archive) {
  archive(entity, s, distance, place, missedCheckpoint, gap, lapsDown, lastLap, bestLap, finishedAt, next, furthest,
          origin, along, pastEdge, lapBegan);
}

void ProgressTracker::describe(Archive& archive) {
  archive(laps_, clock_, finishers_, rows_, splits_);
  if (!archive.restoring()) return;
  archive.require(splits_.size() == road_.checkpoints().size());
  order_.clear();
  checkedAt_.reset();
  if (archive.damaged()) return;
  for (Row& row : rows_) aimAt(row, row.next);
  listRows();
}

}  // namespace gamekeeper
