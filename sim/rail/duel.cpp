#include "sim/rail/duel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace gamekeeper {
namespace {

/// The most junctions that one search branches at.
constexpr std::size_t mostLines = 500;
/// With more lines than this waiting, it follows only those that could still take the token.
constexpr std::size_t widestSearch = 40;
/// In tiles of driving: how long a line is followed, and how much longer for a collision that it cannot avoid.
constexpr double longestLine = 80;
constexpr double longestAftermath = 12;
/// In tiles. At a high tick rate, following every stride would cost more than it tells.
constexpr double finestStride = 0.06;

// Worth is in tokens. Being placed for the next one counts for less than taking this one.
constexpr double worthOfPlace = 0.8;
constexpr double worthOfMatch = 2;
/// Where the outcome is not played out: what being the nearer to the token is worth, and the place that may follow.
constexpr double worthOfLead = 0.5;
constexpr double worthOfUnknownPlace = 0.4;
// Between ways that do as well, these favour the one that is quick and has no crash.
constexpr double costOfTile = 0.0005;
constexpr double costOfCrash = 0.01;
/// Running into the rival often leaves it the worse placed, but a smart bot avoids that unless much depends on it.
constexpr double costOfCollision = 0.25;

/// One way that the race could go, so far.
struct Line {
  Carriage own;
  Carriage rival;
  Turn first = Turn::straight;
  /// The time that it has taken, in tiles at top speed.
  double tiles = 0;
  /// What its own crashes take from its worth.
  double cost = 0;
};

/// After a `repeated` collision a carriage gathers speed at a random rate, so nothing further can be foreseen.
enum class Contact : std::uint8_t { none, first, repeated };

class DuelSearch {
 public:
  DuelSearch(const Duel& duel, const Carriage& own)
      : duel_(duel),
        track_(duel.railway.track()),
        model_(duel.railway.model()),
        token_(duel.railway.token()),
        speed_(model_.topSpeed * std::max({own.pace, duel.traffic.taker()->pace, 1e-3})),
        dt_(std::clamp(duel.railway.strideSeconds(), finestStride / speed_, longestStride / speed_)),
        startingLag_(own.tuned(model_).lagFrom(own.speed)) {}

  std::optional<Turn> from(const Line& start) {
    static thread_local std::vector<Line> lines;
    lines.reserve(mostLines + allDirections.size());
    lines.assign(1, start);
    bool complete = true;
    std::size_t next = 0;
    for (; next < lines.size() && lines.size() <= mostLines; ++next) {
      complete = complete && lines.size() - next <= widestSearch;
      duel_.ownRoutes.forEachStep(lines[next].own.to, [&](const RouteStep& step) {
        Line line = lines[next];
        if (next == 0) line.first = step.turn;
        line.cost += step.turnsBack ? costOfCrash : 0;
        take(line.own, step);
        if (playToJunction(line) && (complete || marginOf(line) > -strikingDistance) && isNew(line)) {
          lines.push_back(line);
        }
      });
    }
    return (complete && next == lines.size()) || bestTakesToken_ ? best_ : std::nullopt;
  }

 private:
  /// Plays on to its own carriage's next junction. If the line ends before that, it is judged, and this says false.
  bool playToJunction(Line& line) {
    while (true) {
      if (line.rival.progress >= 1) take(line.rival, duel_.rivalRoutes.bestStep(line.rival.to));
      if (collide(line) == Contact::repeated || line.tiles > longestLine) {
        consider(line, (marginOf(line) > 0 ? worthOfLead : 0) + worthOfUnknownPlace, false);
        return false;
      }
      if (line.own.tile() == token_.tile || line.rival.tile() == token_.tile) {
        judgeTaking(line);
        return false;
      }
      roll(line);
      if (line.own.progress < 1) continue;
      if (meetsBystander(line)) return false;
      if (track_.waysOn(line.own.to).isJunction()) return true;
      take(line.own, duel_.ownRoutes.bestStep(line.own.to));
    }
  }

  void roll(Line& line) const {
    line.own.roll(model_, dt_);
    line.rival.roll(model_, dt_);
    line.tiles += speed_ * dt_;
  }

  void take(Carriage& carriage, const RouteStep& step) const {
    if (step.turnsBack) {
      carriage.turnBack(track_);
    } else {
      carriage.goOnTo(step.to);
    }
  }

  Contact collide(Line& line) const {
    if (manhattan(track_.cellOf(line.own.to.tile), track_.cellOf(line.rival.to.tile)) > 2) return Contact::none;
    const auto own = line.own.overshootInto(line.rival, track_, dt_);
    const auto rival = line.rival.overshootInto(line.own, track_, dt_);
    line.cost += own ? costOfCollision : 0;
    return std::max(rebound(line.own, own), rebound(line.rival, rival));
  }

  Contact rebound(Carriage& carriage, std::optional<double> overshoot) const {
    if (!overshoot) return Contact::none;
    carriage.progress -= *overshoot;
    carriage.turnBack(track_);
    return std::exchange(carriage.collidedOn, token_.number) == token_.number ? Contact::repeated : Contact::first;
  }

  bool meetsBystander(const Line& line) const {
    const double steps = line.tiles / speed_ * model_.topSpeed * line.own.pace - startingLag_;
    return duel_.traffic.meetsBystander(line.own.to, std::max(static_cast<int>(std::round(steps)), 1));
  }

  /// In tiles: how much sooner than the rival its own carriage comes to its next waypoint, and to the token.
  double leadOf(const Line& line) const { return line.rival.tilesAhead(model_) - line.own.tilesAhead(model_); }
  double marginOf(const Line& line) const {
    return leadOf(line) + duel_.rivalRoutes.costFrom(line.rival.to) - duel_.ownRoutes.costFrom(line.own.to);
  }

  /// A dead heat counts as lost.
  void judgeTaking(const Line& line) {
    const bool taken = line.rival.tile() != token_.tile;
    if ((taken ? line.own : line.rival).tokens + 1 >= duel_.railway.tokensToWin()) {
      consider(line, taken ? worthOfMatch : -worthOfMatch, taken);
      return;
    }
    const Line after = afterForcedCollision(line).value_or(line);
    const double place = duel_.landmarks.worthOf(after.own.to, after.rival.to, leadOf(after));
    consider(after, (taken ? 1 : 0) + worthOfPlace * place, taken);
  }

  /// Where they are once they have collided, if they do so before either has a choice.
  std::optional<Line> afterForcedCollision(Line line) const {
    for (const double end = line.tiles + longestAftermath; line.tiles < end;) {
      roll(line);
      for (Carriage* carriage : {&line.own, &line.rival}) {
        if (carriage->progress < 1) continue;
        if (track_.waysOn(carriage->to).isJunction()) return std::nullopt;
        take(*carriage, duel_.rivalRoutes.bestStep(carriage->to));
      }
      if (collide(line) != Contact::none) return line;
    }
    return std::nullopt;
  }

  void consider(const Line& line, double worth, bool takesToken) {
    worth -= line.tiles * costOfTile + line.cost;
    if (best_ && worth <= bestWorth_) return;
    best_ = line.first;
    bestWorth_ = worth;
    bestTakesToken_ = takesToken;
  }

  /// Lines that bring both to the same waypoints within the same tile of driving are one. A line whose slot another has
  /// taken is only followed twice.
  bool isNew(const Line& line) {
    const std::uint64_t key =
        (line.own.to.index() << 40) | (line.rival.to.index() << 20) | (static_cast<std::uint64_t>(line.tiles) + 1);
    return std::exchange(seen_[(key * 0x9e3779b97f4a7c15) >> (64 - slotBits)], key) != key;
  }

  static constexpr int slotBits = 10;

  const Duel& duel_;
  const Track& track_;
  const CarriageModel& model_;
  const Token& token_;
  /// The top speed of the faster of the two.
  double speed_;
  double dt_;
  double startingLag_;
  std::array<std::uint64_t, std::size_t{1} << slotBits> seen_{};
  std::optional<Turn> best_;
  double bestWorth_ = 0;
  bool bestTakesToken_ = false;
};

}  // namespace

std::optional<Turn> Duel::bestTurn(const Carriage& own) const {
  Line start{own, *traffic.taker()};
  start.own.progress = std::max(own.progress, 1.0);
  return DuelSearch(*this, own).from(start);
}

}  // namespace gamekeeper
