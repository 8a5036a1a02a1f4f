// Leads one body to a target.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/disc_tree.hpp"
#include "sim/core/names.hpp"
#include "sim/nav/ground.hpp"

namespace gamekeeper {

enum class NavStatus : std::uint8_t { idle, moving, arrived, unreachable };
constexpr auto namesOf(NavStatus /*tag*/) { return words("idle", "moving", "arrived", "unreachable"); }

/// Follows an optimal path, straightened wherever the body fits, and plans again when it is pushed off the path or a
/// door changes. It only gives courses: `slide` moves a body, and a Crowd does both for many.
class NavAgent {
 public:
  /// Returns whether the target can be reached now. One that cannot is kept, in case a door opens. This does not
  /// search, so it may be called on every tick, with the same target or a moving one.
  bool goTo(const Ground& ground, Disc body, Vec2 target);
  void stop();

  NavStatus status() const { return status_; }
  /// It stays true while the body is only jostled, and the course leads it back.
  bool arrived() const { return status_ == NavStatus::arrived; }
  /// Whether it had arrived, and is moving only because it was pushed away.
  bool returning() const { return returning_; }
  Vec2 target() const { return target_; }
  /// In cells along the path, while it is moving.
  double distanceLeft(Vec2 position) const { return length(aim() - position) + beyondAim_; }
  /// The next few places that it will walk between. None unless it is moving, with its search made.
  std::vector<Vec2> way(std::size_t most) const;

  /// The course for a tick in which the body can go `stride` cells. Its length is 1, or less so as not to overshoot.
  /// A search takes its work from `budget`, and waits while there is none left.
  Vec2 course(const Ground& ground, Disc body, double stride, std::int64_t& budget);
  Vec2 course(const Ground& ground, Disc body, double stride);

  /// Makes the search that is waiting, if there is one.
  void catchUp(const Ground& ground, Disc body, std::int64_t& budget);
  /// Arrives if the body is at the end. `course` does this too, which is a tick later.
  void checkArrival(Vec2 position);
  /// Arrives here, because others fill the target.
  void settle(Vec2 position);

  void describe(Archive& archive);

 private:
  Vec2 aimAt(std::size_t waypointsLeft) const {
    return waypointsLeft == 0 ? end_ : centreOf(waypoints_[waypointsLeft - 1]);
  }
  Vec2 aim() const { return aimAt(waypoints_.size()); }
  void setOut(const Ground& ground, Disc body);
  void review(const Ground& ground, Disc body, double stride);
  void cutCorners(const Ground& ground, Disc body);

  NavStatus status_ = NavStatus::idle;
  Vec2 target_;
  /// Where the body can stand at the target, or where it came to rest.
  Vec2 end_;
  /// Those before `end_`, with the next one last.
  std::vector<Cell> waypoints_;
  double beyondAim_ = 0;
  bool needsPath_ = false;
  bool returning_ = false;
  /// Where it last checked the way ahead, and the cells of travel until it does so again.
  Vec2 checkedAt_;
  double untilCheck_ = 0;
  std::uint32_t doorChanges_ = 0;
};

}  // namespace gamekeeper
