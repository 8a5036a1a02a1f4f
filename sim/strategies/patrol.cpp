#include "sim/strategies/patrol.hpp"

#include <utility>

namespace gamekeeper {
namespace {

/// In cells. A little slack lets a queue of walkers flow past a point.
constexpr double nearPoint = 0.2;
/// Keeps a tick short where nearly all of a long list is behind a door.
constexpr std::size_t mostTries = 8;

bool isAt(const Actor& actor, Vec2 point) {
  return lengthSquared(point - actor.entity().position) <= nearPoint * nearPoint;
}

class Patrolling final : public StrategyWith<PatrolMemory> {
 public:
  explicit Patrolling(Patrol route) : route_(std::move(route)) {}

  std::span<const Vec2> posts() const override { return route_.points; }

 private:
  Vec2 decide(Actor& actor, PatrolMemory& memory) const override { return route_.walk(actor, memory); }

  void reveal(const PatrolMemory& memory, Mind& mind) const override {
    mind.brain = "patrol";
    mind.state = memory.secondsThere ? "waiting" : "patrolling";
  }

  Patrol route_;
};

}  // namespace

Vec2 Patrol::walk(Actor& actor, PatrolMemory& memory) const {
  if (points.empty()) return {};
  const std::size_t last = points.size() - 1;
  const std::size_t lap = end == PatrolEnd::reverse && last > 0 ? 2 * last : points.size();
  if (!memory.passed) {
    const auto under = std::ranges::find(points, cellAt(actor.entity().position), cellAt);
    memory.passed = static_cast<std::uint32_t>(under == points.end() ? 0 : under - points.begin());
  }

  for (std::size_t tries = 0; tries < std::min(lap + 1, mostTries); ++tries) {
    const std::size_t step = *memory.passed % lap;
    const Vec2 point = points[step <= last ? step : lap - step];
    const Vec2 course = actor.toward(point);
    if (step == last && (last == 0 || end == PatrolEnd::stop)) return course;
    if (!memory.secondsThere && (isAt(actor, point) || actor.arrived())) memory.secondsThere = 0;
    if (!memory.secondsThere && actor.walker().agent.status() != NavStatus::unreachable) return course;
    if (memory.secondsThere && *memory.secondsThere < waitSeconds - 1e-9) {
      *memory.secondsThere += actor.secondsPerTick();
      // Holding the point against the next to arrive would set the two circling.
      return {};
    }
    memory = {.passed = static_cast<std::uint32_t>((step + 1) % lap)};
  }
  return {};
}

StrategyPtr patrol(Patrol route) { return std::make_shared<Patrolling>(std::move(route)); }

}  // namespace gamekeeper
