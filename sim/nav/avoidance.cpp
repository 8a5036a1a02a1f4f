#include "sim/nav/avoidance.hpp"

#include <array>

#include "sim/grid/nearby.hpp"
#include "sim/nav/sliding.hpp"

namespace gamekeeper {
namespace {

// Lengths are in cells.
/// The gap that is kept from anyone with the right of way. They advance by closing it, so it sets how fast they can.
constexpr double elbowRoom = 0.12;
/// How far off, between centres, a body starts to go round another.
constexpr double foresight = 2;
/// A longer move is made in parts, up to `mostParts`.
constexpr double longestPart = 0.25;
constexpr int mostParts = 32;
/// Oncoming bodies both keep right, unless they are this far to the other side already.
constexpr double keepRight = 0.3;
constexpr double swerve = 1.5;
constexpr double aside = 0.5;
constexpr double lane = 0.3;
/// What a rank loses each time that it is passed on.
constexpr double rankHandicap = 0.01;
/// Bounds the work in a heap of bodies, such as many spawned at one place.
constexpr std::size_t mostNeighbours = 96;

struct Neighbour {
  std::size_t index = 0;
  Vec2 offset;
  /// Of length 1, toward it.
  Vec2 direction;
  /// Between the two bodies; below 0 if they overlap.
  double gap = 0;
};

/// Takes away the part of `motion` that goes further than `most` along `direction`.
Vec2 limited(Vec2 motion, Vec2 direction, double most) {
  return motion - direction * std::max(0.0, dot(motion, direction) - most);
}

/// One part of a move. Bodies move one after another, each seeing where the others are by then.
class Shuffle {
 public:
  void run(const Ground& ground, std::span<Mover> movers, double share) {
    ground_ = &ground;
    movers_ = movers;
    share_ = share;
    spots_.reset(movers.size());
    for (std::size_t index = 0; index < movers.size(); ++index) {
      if (movers[index].manner != Manner::passes)
        spots_.add({spotAt(movers[index].position), static_cast<std::uint32_t>(index)});
    }
    for (std::size_t index = 0; index < movers.size(); ++index) {
      Mover& mover = movers[index];
      findNeighbours(index);
      mover.claim = {mover.wish * share, mover.rank};
      mover.position = neighbours_.empty() ? slid(mover, mover.claim.toward) : weave(mover);
    }
  }

 private:
  /// The index is given quarter cells, which makes its buckets about as wide as the foresight.
  static constexpr double spotsPerCell = 4;
  struct Spot {
    Cell cell;
    std::uint32_t index = 0;
  };

  static Cell spotAt(Vec2 position) { return cellAt(position * spotsPerCell); }
  static double bodyRadius(const Mover& mover) { return std::min(mover.radius, widestRadius); }
  Vec2 slid(const Mover& mover, Vec2 motion) const { return slide(*ground_, {mover.position, mover.radius}, motion); }

  void findNeighbours(std::size_t self) {
    neighbours_.clear();
    const Mover& mover = movers_[self];
    if (mover.manner != Manner::yields) return;
    const double range = mover.wish == Vec2{} ? 1.5 : foresight;
    spots_.any(spotAt(mover.position), static_cast<int>(range * spotsPerCell), [&](const Spot& spot) {
      const Mover& other = movers_[spot.index];
      const Vec2 offset = other.position - mover.position;
      if (lengthSquared(offset) >= range * range || spot.index == self || spot.index == mover.touches ||
          other.touches == self)
        return false;
      const double distance = length(offset);
      const Vec2 direction = distance > 0 ? offset / distance : partingOf(self, spot.index);
      neighbours_.push_back({spot.index, offset, direction, distance - bodyRadius(mover) - bodyRadius(other)});
      return neighbours_.size() == mostNeighbours;
    });
  }

  /// A direction between two bodies at the very same place, which differs from pair to pair.
  static Vec2 partingOf(std::size_t self, std::size_t other) {
    return unitVector(static_cast<double>(self + other)) * (self < other ? 1 : -1);
  }

  Vec2 weave(Mover& mover) {
    const double stride = mover.stride * share_;
    Vec2 motion = swerved(mover);
    std::erase_if(neighbours_, [&](const Neighbour& near) { return near.gap > elbowRoom + stride; });
    if (neighbours_.empty()) return slid(mover, motion);
    motion = givingWay(mover, motion, stride);
    mover.claim.toward = motion;
    noteBlocker(mover);
    return withoutContact(mover, motion, stride);
  }

  /// Its wish, turned away from those that it would run into.
  Vec2 swerved(const Mover& mover) const {
    const Vec2 wish = mover.wish * share_;
    if (wish == Vec2{}) return wish;
    const Vec2 ahead = normalised(wish);
    double turn = 0;
    for (const Neighbour& near : neighbours_) {
      const Mover& other = movers_[near.index];
      const Vec2 closing = normalised(mover.wish - other.wish);
      if (dot(near.offset, closing) <= 0 || dot(near.offset, ahead) <= 0) continue;
      const double width = bodyRadius(mover) + bodyRadius(other) + elbowRoom;
      const double miss = cross(closing, near.offset);
      const double nearness = 1 - length(near.offset) / foresight;
      const bool oncoming = dot(ahead, normalised(other.wish)) < -0.5;
      if (oncoming) turn += lane * nearness;
      if (std::abs(miss) >= width) continue;
      const double side = miss > (oncoming ? keepRight : 0) ? -1 : 1;
      const double haste = std::min(1.0, length(mover.wish - other.wish) / length(mover.wish));
      turn += side * dot(closing, ahead) * swerve * nearness * haste * std::min(1.0, 1 + side * miss / width);
    }
    // Within a stride of the end there is no time to go round.
    if (length(mover.wish) < 0.99 * mover.stride && mover.stride <= longestPart) return wish;
    return normalised(ahead + leftOf(ahead) * std::clamp(turn, -1.0, 1.0)) * length(wish);
  }

  /// Keeps clear of those with the right of way. If they press on, it backs off and takes on their rank, so that those
  /// behind it back off in turn.
  Vec2 givingWay(Mover& mover, Vec2 motion, double stride) const {
    for (const Neighbour& near : neighbours_) {
      const Mover& other = movers_[near.index];
      if (near.gap < -1e-6) motion = limited(motion, near.direction, std::max(near.gap, -stride));
      if (other.manner != Manner::yields || other.claim.rank + rankHandicap >= mover.rank) continue;
      mover.gaveWay = true;
      const bool presses = near.gap < elbowRoom && dot(other.claim.toward, near.direction) < 0;
      if (!presses) {
        motion = limited(motion, near.direction, std::max(0.0, near.gap - elbowRoom));
        continue;
      }
      const Vec2 across = leftOf(normalised(other.claim.toward));
      const Vec2 away = normalised(-near.direction + across * (dot(across, near.direction) < 0 ? aside : -aside));
      motion = limited(limited(motion, near.direction, 0), -away, -std::min(stride, elbowRoom - near.gap));
      mover.claim.rank = std::min(mover.claim.rank, other.claim.rank + rankHandicap);
    }
    return capped(motion, stride);
  }

  void noteBlocker(Mover& mover) const {
    double least = elbowRoom + mover.stride * share_;
    for (const Neighbour& near : neighbours_) {
      if (near.gap >= least || dot(mover.wish, near.direction) <= 0) continue;
      least = near.gap;
      mover.blockedBy = near.index;
    }
  }

  /// Slides along bodies and walls by turns, and stops short of whatever is still in the way after that.
  Vec2 withoutContact(const Mover& mover, Vec2 motion, double stride) const {
    constexpr int rounds = 3;
    double share = 0;
    for (int round = 0; round < rounds && share < 1; ++round) {
      for (const Neighbour& near : neighbours_) motion = limited(motion, near.direction, std::max(0.0, near.gap));
      motion = slid(mover, capped(motion, stride)) - mover.position;
      share = 1;
      for (const Neighbour& near : neighbours_) {
        const double toward = dot(motion, near.direction);
        if (near.gap > -1e-3 && toward > std::max(0.0, near.gap) + 1e-9)
          share = std::min(share, std::max(0.0, near.gap) / toward);
      }
    }
    return share == 1 ? mover.position + motion : slid(mover, motion * share);
  }

  const Ground* ground_ = nullptr;
  std::span<Mover> movers_;
  double share_ = 1;
  Nearby<Spot> spots_;
  std::vector<Neighbour> neighbours_;
};

}  // namespace

void moveTogether(const Ground& ground, std::span<Mover> movers) {
  double longest = 0;
  for (const Mover& mover : movers) {
    if (mover.manner == Manner::yields) longest = std::max(longest, mover.stride);
  }
  const int parts = static_cast<int>(std::clamp<double>(std::ceil(longest / longestPart), 1, mostParts));
  thread_local Shuffle shuffle;
  for (int part = 0; part < parts; ++part) shuffle.run(ground, movers, 1.0 / parts);
}

}  // namespace gamekeeper
