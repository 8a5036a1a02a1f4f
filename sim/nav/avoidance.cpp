#include "sim/nav/avoidance.hpp"

#include <vector>

#include "sim/grid/nearby.hpp"
#include "sim/nav/sliding.hpp"

namespace gamekeeper {
namespace {

// Lengths and ranks are in cells.

/// A longer move is made in parts, up to `mostParts`.
constexpr double longestPart = 0.25;
constexpr int mostParts = 32;
/// Bounds the work in a heap of bodies, such as many spawned at one place.
constexpr std::size_t mostNeighbours = 64;
/// Less overlap than this is rounding.
constexpr double slightestOverlap = 1e-3;

/// How far off, between centres, a body starts to go round another.
constexpr double foresight = 2;
/// Oncoming bodies both keep right, unless they are this far to the other side already.
constexpr double keepRight = 0.3;
/// How hard a body turns, as a slope: from one that it would hit, and to the right for any that is oncoming.
constexpr double swerve = 1.5;
constexpr double drift = 0.3;

/// Bodies go together when the cosine between their courses is above this, and form a stream within this gap.
constexpr double sameWay = 0.6;
constexpr double streamGap = 0.5;
/// What a rank gains in a passage one cell wide, where nobody can step aside.
constexpr double narrowPrivilege = 15;
/// What a rank loses each time that it is passed on, so that it fades once its owner has gone.
constexpr double rankHandicap = 0.3;
/// The longest row of bodies that back away for one. It ends a push that has gone round in a ring.
constexpr int mostBacking = 20;

struct Neighbour {
  std::size_t index = 0;
  Vec2 offset;
  /// Of length 1, toward it.
  Vec2 direction;
  /// Between the two bodies.
  double gap = 0;

  bool overlaps() const { return gap < -slightestOverlap; }
  double room() const { return std::max(0.0, gap); }
};

/// Takes away the part of `motion` that goes further than `most` along `direction`.
Vec2 limited(Vec2 motion, Vec2 direction, double most) {
  return motion - direction * std::max(0.0, dot(motion, direction) - most);
}

double bodyRadius(const Mover& mover) { return std::min(mover.radius, widestRadius); }
bool rests(const Mover& mover) { return mover.rank >= restingRank; }

/// A direction between two bodies at the very same place, which differs from pair to pair.
Vec2 partingOf(std::size_t self, std::size_t other) {
  return unitVector(static_cast<double>(self + other)) * (self < other ? 1 : -1);
}

bool goTogether(const Mover& mover, const Mover& other) {
  return !rests(mover) && !rests(other) && other.claim.backing == 0 && dot(mover.ahead, other.ahead) > sameWay;
}

/// One part of a move. Bodies move one after another, each seeing where the others are by then.
class Shuffle {
 public:
  void run(const Ground& ground, std::span<Mover> movers, double share) {
    ground_ = &ground;
    movers_ = movers;
    share_ = share;
    spots_.reset(movers.size());
    for (std::uint32_t index = 0; index < movers.size(); ++index) {
      if (movers[index].manner != Manner::passes) spots_.add({spotAt(movers[index].position), index});
    }
    for (std::size_t index = 0; index < movers.size(); ++index) {
      Mover& mover = movers[index];
      findNeighbours(index);
      mover.claim = {mover.wish() * share, mover.rank};
      mover.position = neighbours_.empty() ? slid(mover, mover.claim.toward) : weave(mover);
    }
  }

 private:
  /// The index is given fractions of cells, which makes its buckets about as wide as a search.
  static constexpr double spotsPerCell = 2;
  struct Spot {
    Cell cell;
    std::uint32_t index = 0;
  };

  static Cell spotAt(Vec2 position) { return cellAt(position * spotsPerCell); }
  Vec2 slid(const Mover& mover, Vec2 motion) const { return slide(*ground_, {mover.position, mover.radius}, motion); }

  void findNeighbours(std::size_t self) {
    neighbours_.clear();
    const Mover& mover = movers_[self];
    if (mover.manner != Manner::yields) return;
    spots_.any(spotAt(mover.position), static_cast<int>(foresight * spotsPerCell), [&](const Spot& spot) {
      const Mover& other = movers_[spot.index];
      const Vec2 offset = other.position - mover.position;
      if (spot.index == self || lengthSquared(offset) >= foresight * foresight) return false;
      if (spot.index == mover.touches || other.touches == self) return false;
      const double distance = length(offset);
      const Vec2 direction = distance > 0 ? offset / distance : partingOf(self, spot.index);
      neighbours_.push_back({spot.index, offset, direction, distance - bodyRadius(mover) - bodyRadius(other)});
      return neighbours_.size() == mostNeighbours;
    });
  }

  Vec2 weave(Mover& mover) {
    const double stride = mover.stride * share_;
    if (!rests(mover)) {
      mover.claim.toward = swerved(mover) * (mover.pace * share_);
      mover.claim.rank = streamRank(mover);
    }
    std::erase_if(neighbours_, [&](const Neighbour& near) { return near.gap > elbowRoom + stride; });
    if (neighbours_.empty()) return slid(mover, mover.claim.toward);
    giveWay(mover, stride);
    noteBlocker(mover);
    return withoutContact(mover, stride);
  }

  /// Its direction, turned away from those that it would run into before its target.
  Vec2 swerved(const Mover& mover) const {
    double turn = 0;
    for (const Neighbour& near : neighbours_) {
      const double along = dot(near.offset, mover.ahead);
      if (along <= 0 || along > mover.rank - elbowRoom) continue;
      const Mover& other = movers_[near.index];
      const Vec2 closing = mover.wish() - other.wish();
      if (dot(near.offset, closing) <= 0) continue;

      const double nearness = 1 - dot(near.offset, near.direction) / foresight;
      const bool oncoming = dot(mover.ahead, other.ahead) < -0.5;
      if (oncoming) turn += drift * nearness;
      const double width = bodyRadius(mover) + bodyRadius(other) + elbowRoom;
      const double miss = cross(normalised(closing), near.offset);
      if (std::abs(miss) >= width) continue;
      const double side = miss > (oncoming ? keepRight : 0) ? -1 : 1;
      const double haste = std::clamp(dot(closing, mover.ahead) / mover.pace, -1.0, 1.0);
      turn += side * swerve * nearness * haste * std::min(1.0, 1 + side * miss / width);
    }
    return turn == 0 ? mover.ahead : normalised(mover.ahead + leftOf(mover.ahead) * std::clamp(turn, -1.0, 1.0));
  }

  /// Those that go together share their best rank, so that they get through a narrow place in one go.
  double streamRank(const Mover& mover) const {
    double rank = mover.rank - (ground_->isNarrow(cellAt(mover.position)) ? narrowPrivilege : 0);
    for (const Neighbour& near : neighbours_) {
      const Mover& other = movers_[near.index];
      if (near.gap >= streamGap || other.manner != Manner::yields || !goTogether(mover, other)) continue;
      rank = std::min(rank, other.claim.rank + rankHandicap);
    }
    return rank;
  }

  /// Keeps its distance from those ahead of it in its stream, and from any others that outrank it.
  void giveWay(Mover& mover, double stride) const {
    const double rank = mover.claim.rank;
    Vec2 motion = mover.claim.toward;
    Vec2 retreat;
    for (const Neighbour& near : neighbours_) {
      const Mover& other = movers_[near.index];
      if (near.overlaps()) {
        retreat += near.direction * near.gap;
        // Or those that rest round a heap would wall it in.
        mover.claim.rank = std::min(mover.claim.rank, roamingRank);
      }
      if (near.overlaps() || other.manner != Manner::yields) continue;
      const bool together = goTogether(mover, other);
      if (together ? dot(near.direction, mover.ahead + other.ahead) <= 0 : other.claim.rank >= rank) continue;
      mover.gaveWay = true;
      motion = limited(motion, near.direction, std::max(0.0, near.gap - elbowRoom));
      if (!together && other.claim.rank + rankHandicap < rank) retreat += backOff(mover.claim, near, other.claim);
    }
    if (retreat != Vec2{}) motion = limited(motion, -normalised(retreat), -std::min(stride, length(retreat)));
    mover.claim.toward = capped(motion, stride);
  }

  /// The way out of the path of one that presses on. It takes on that one's rank, so those behind it back off in turn.
  static Vec2 backOff(Precedence& own, const Neighbour& near, const Precedence& pressing) {
    if (near.gap >= elbowRoom || dot(pressing.toward, near.direction) >= 0 || pressing.backing >= mostBacking)
      return {};
    if (pressing.rank + rankHandicap < own.rank) {
      own.rank = pressing.rank + rankHandicap;
      own.backing = static_cast<std::uint8_t>(pressing.backing + 1);
    }
    const Vec2 along = normalised(pressing.toward);
    const Vec2 aside = leftOf(along) * (cross(along, near.direction) < 0 ? 0.5 : -0.5);
    return normalised(along + aside - near.direction) * (elbowRoom - near.gap);
  }

  void noteBlocker(Mover& mover) const {
    double least = foresight;
    for (const Neighbour& near : neighbours_) {
      if (near.gap >= least || dot(mover.ahead, near.direction) <= 0) continue;
      least = near.gap;
      mover.blockedBy = near.index;
    }
  }

  /// Slides along bodies and walls by turns, and stops short of whatever is still in the way after that.
  Vec2 withoutContact(const Mover& mover, double stride) {
    // Those that it is inside already must not hold it there.
    std::erase_if(neighbours_, [](const Neighbour& near) { return near.overlaps(); });
    constexpr int rounds = 3;
    Vec2 motion = mover.claim.toward;
    double share = 0;
    for (int round = 0; round < rounds; ++round) {
      for (const Neighbour& near : neighbours_) motion = limited(motion, near.direction, near.room());
      const Vec2 place = slid(mover, capped(motion, stride));
      motion = place - mover.position;
      share = freeShareOf(motion);
      if (share == 1) return place;
    }
    return slid(mover, motion * share);
  }

  double freeShareOf(Vec2 motion) const {
    constexpr double rounding = 1e-9;
    double share = 1;
    for (const Neighbour& near : neighbours_) {
      const double toward = dot(motion, near.direction);
      if (toward > near.room() + rounding) share = std::min(share, near.room() / toward);
    }
    return share;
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
  static thread_local Shuffle shuffle;
  for (int part = 0; part < parts; ++part) shuffle.run(ground, movers, 1.0 / parts);
}

}  // namespace gamekeeper
