#include "sim/rail/lookahead.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

namespace gamekeeper {
namespace {

/// In steps. The rest of what RailTraffic follows is for seeing a corridor out.
constexpr int horizon = 32;
/// Open ground has far more ways than a track. A search stops early, at the step on which it has tried this many.
constexpr std::size_t mostProspects = 4000;

/// What a place loses for each turning back on the way. Without it, a bot waits by shuttling in a siding.
constexpr double costOfTurningBack = 0.03;

/// Where a carriage could be after some steps, and the turn that it must take now to be there.
struct Prospect {
  Approach arrival;
  int step = 0;
  Turn first = Turn::straight;
  std::uint8_t turnsBack = 0;

  Prospect after(const RouteStep& on) const {
    return {on.to, step + on.cost, step == 0 ? on.turn : first,
            static_cast<std::uint8_t>(turnsBack + (on.turnsBack ? 1 : 0))};
  }
};

/// Walks every way on from a junction, step by step.
class Explorer {
 public:
  /// `visit(prospect, last)` says whether to go on from there. `last` is true where the search goes no further.
  void explore(const Routes& routes, Approach junction, int steps, auto visit) {
    seenOn_.resize(std::max(seenOn_.size(), routes.track().size() * 4));
    next_.clear();
    branch(routes, {junction});
    std::size_t tried = 0;
    for (int step = 1; !next_.empty(); ++step) {
      std::swap(now_, next_);
      next_.clear();
      ++round_;
      tried += now_.size();
      const bool last = step >= steps || tried >= mostProspects;
      for (const Prospect& prospect : now_) {
        if (prospect.step > step && !last) {
          next_.push_back(prospect);
        } else if (isNew(prospect.arrival) && visit(prospect, last) && !last) {
          branch(routes, prospect);
        }
      }
    }
  }

 private:
  bool isNew(Approach arrival) { return std::exchange(seenOn_[arrival.index()], round_) != round_; }

  void branch(const Routes& routes, const Prospect& from) {
    routes.forEachStep(from.arrival, [&](const RouteStep& on) { next_.push_back(from.after(on)); });
  }

  std::vector<Prospect> now_;
  std::vector<Prospect> next_;
  /// By Approach, the last round in which it was visited.
  std::vector<std::uint64_t> seenOn_;
  std::uint64_t round_ = 0;
};

Explorer& explorer() {
  thread_local Explorer scratch;
  return scratch;
}

/// The first turn of the best prospect so far.
struct Favourite {
  std::optional<Turn> turn;
  double worth = 0;

  void consider(const Prospect& prospect, double itsWorth) {
    itsWorth -= prospect.turnsBack * costOfTurningBack;
    if (!turn || itsWorth > worth) *this = {prospect.first, itsWorth};
  }
};

/// Whether it meets a rival there, or further on before a junction offers a way out.
bool isTrapped(const Routes& routes, const RailTraffic& traffic, Prospect prospect) {
  while (prospect.step <= RailTraffic::mostSteps) {
    if (traffic.meets(prospect.arrival, prospect.step)) return true;
    if (routes.track().waysOn(prospect.arrival).isJunction()) break;
    prospect = prospect.after(routes.bestStep(prospect.arrival));
  }
  return false;
}

}  // namespace

Turn Lookahead::quickestDash() const {
  Turn turn = Turn::straight;
  int fewest = std::numeric_limits<int>::max();
  const auto offer = [&](const Prospect& prospect, int more) {
    if (prospect.step + more >= fewest) return;
    turn = prospect.first;
    fewest = prospect.step + more;
  };
  explorer().explore(routes, junction, horizon, [&](const Prospect& prospect, bool last) {
    const int rest = routes.costFrom(prospect.arrival);
    if (rest > 0 && traffic.meets(prospect.arrival, prospect.step)) {
      offer(prospect, routes.crashCost() + 1 + routes.costFrom(routes.track().back(prospect.arrival)));
      return false;
    }
    if (rest == 0 || last) offer(prospect, rest);
    return prospect.step + rest < fewest;
  });
  return turn;
}

Turn Lookahead::bestReposition() const {
  const Approach rival = traffic.takersArrival();
  const double taken = std::clamp<double>(traffic.stepsUntilTaken(), 0, horizon);
  // The next token appears as the rival enters this one's tile, half a step before the waypoint.
  const auto steps = static_cast<int>(std::ceil(taken - 0.5));
  Favourite best;
  explorer().explore(routes, junction, steps, [&](const Prospect& prospect, bool last) {
    if (last ? isTrapped(routes, traffic, prospect) : traffic.meets(prospect.arrival, prospect.step)) {
      // Any place is better than a collision, and a later one has more time not to happen.
      best.consider(prospect, -1 - 1.0 / prospect.step);
      return false;
    }
    if (last) best.consider(prospect, landmarks.worthOf(prospect.arrival, rival, taken - prospect.step));
    return true;
  });
  return *best.turn;
}

}  // namespace gamekeeper
