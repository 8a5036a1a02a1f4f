// Laps, places and times of the entities on one road.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/core/per_entity.hpp"
#include "sim/core/world.hpp"
#include "sim/road/road.hpp"

namespace gamekeeper {

/// Times are seconds, and change only when the entity reaches a checkpoint for the first time in a lap.
struct Progress {
  EntityId entity;
  /// Completed, from 0.
  int laps = 0;
  double s = 0;
  /// Metres that count, from the first crossing of the start line. Negative on the grid.
  double distance = 0;
  /// An index into the road's checkpoints.
  int nextCheckpoint = 0;
  /// From 1.
  int place = 0;
  /// It is past its next checkpoint without having crossed it, and gains nothing until it has.
  bool missedCheckpoint = false;
  /// How long after the leader it passed its latest checkpoint, besides `lapsDown` whole laps.
  std::optional<double> gap;
  int lapsDown = 0;
  std::optional<double> lastLap;
  std::optional<double> bestLap;
  /// On the tracker's clock. From then on nothing but `s` changes.
  std::optional<double> finishedAt;
};

/// One room's view of one road. A room with several roads has one for each.
class ProgressTracker {
 public:
  /// The road and the world outlive it.
  ProgressTracker(const Road& road, const World& world);
  ProgressTracker(const ProgressTracker&) = delete;
  ProgressTracker& operator=(const ProgressTracker&) = delete;

  /// Forgets everybody and zeroes the clock. With `laps`, whoever completes that many finishes and keeps their place.
  void restart(std::optional<int> laps = {});

  /// The first call starts tracking the entity where it is. Null unless it is alive. The pointer lasts until an entity
  /// joins or leaves the standings.
  const Progress* progress(EntityId entity);
  const Progress* progress(std::string_view name) { return progress(world_.named(name)); }
  /// Null unless it is tracked already.
  const Progress* tracked(EntityId entity) const { return rows_.find(entity); }
  /// Leader first.
  std::span<const Progress* const> standings();

  /// Starts tracking an entity that stands `distance` past the start line, however far back a long grid puts it.
  void lineUp(EntityId entity, double distance);
  /// Tells of an entity that was carried back to `s`, which gives up the checkpoints in between.
  void carryBack(EntityId entity, double s);

  /// Call once a tick, after movement.
  void step(double seconds) {
    step(seconds, [](EntityId /*entity*/) -> const Nearest* { return nullptr; });
  }
  /// For a caller that has found entities on the road already: `known(entity)` points to where, or is null.
  void step(double seconds, auto known) {
    dropDespawned();
    for (Row& row : rows_) {
      const Nearest* where = known(row.entity);
      observe(row, where ? *where : search(row, seconds), seconds);
    }
    endStep(seconds);
  }

  /// The seconds stepped so far.
  double clock() const { return clock_; }
  void describe(Archive& archive);

 private:
  /// Checkpoints are numbered on from lap to lap, and number 0 is the first crossing of the start line.
  struct Row : Progress {
    int next = 0;
    /// The highest that `next` has been. Only a crossing that raises it is timed.
    int furthest = 0;
    /// The distances of checkpoints `next - 1` and `next`.
    double sectorBegins = 0;
    double sectorEnds = 0;
    /// The distance at which `s` is 0 on this lap.
    double origin = 0;
    /// Like `distance`, but whether or not it counts.
    double along = 0;
    double pastEdge = 0;
    std::optional<double> lapBegan;

    void describe(Archive& archive);
  };

  /// The leader's latest crossing of one checkpoint.
  struct Split {
    int number = -1;
    double time = 0;

    void describe(Archive& archive) { archive(number, time); }
  };

  struct Crossing {
    double time = 0;
    int number = 0;
    EntityId entity;
  };

  int checkpointCount() const { return static_cast<int>(road_.checkpoints().size()); }
  double distanceOf(int number) const;
  int lapsBefore(int next) const;
  void aimAt(Row& row, int next) const;
  Row& add(EntityId entity, double distance);

  double windowOf(const Row& row, double seconds) const;
  Nearest search(const Row& row, double seconds) const;
  void observe(Row& row, const Nearest& where, double seconds);
  void crossCheckpoints(Row& row, double along, double pastEdge, double seconds);
  void time(const Crossing& crossing);
  void endStep(double seconds);

  void dropDespawned();
  void listRows();
  void rank();

  const Road& road_;
  const World& world_;
  std::optional<int> laps_;
  double clock_ = 0;
  int finishers_ = 0;
  PerEntity<Row> rows_;
  std::vector<Split> splits_;
  /// Not saved: the rows in order of place, and the crossings of the step under way.
  std::vector<Progress*> order_;
  std::vector<Crossing> crossings_;
  /// The world's `departures` when every row's entity was last found alive.
  std::optional<std::uint64_t> checkedAt_;
};

}  // namespace gamekeeper
