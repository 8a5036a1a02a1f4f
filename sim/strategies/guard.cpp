#include "sim/strategies/guard.hpp"

#include <array>
#include <utility>

#include "sim/nav/sliding.hpp"

namespace gamekeeper {
namespace {

/// How long it looks about where it finds a lure, by Difficulty.
constexpr std::array lureSeconds{3.0, 2.0, 1.0};
/// In radians a second.
constexpr double lookingAbout = pi / 2;
/// A guard that is held up decides again after the time for this many cells.
constexpr double longestWait = 2;
/// Within this many cells it goes straight for its quarry.
constexpr double lunge = 2;

struct Watch {
  struct Post {
    Vec2 place;
    double heading = 0;

    void describe(Archive& archive) { archive(place, heading); }
  };

  std::optional<Post> post;
  PatrolMemory patrol;
  SeekerMemory seeker;
  /// The last decision: its stage, where it was made, the cell that it leads to, and the cells of travel since.
  SeekerStage stage = SeekerStage::none;
  Cell decidedAt;
  std::optional<Cell> goal;
  double travel = 0;
  double secondsToLookAbout = 0;

  bool looksAbout() const {
    return stage != SeekerStage::quarry && (secondsToLookAbout > 0 || (stage != SeekerStage::none && !goal));
  }
  void describe(Archive& archive) {
    archive.modest(post, patrol, seeker, stage, decidedAt, goal, travel, secondsToLookAbout);
  }
};

/// One call's work.
class Shift {
 public:
  Shift(const Guard& orders, const Cone& cone, Actor& actor, Watch& watch)
      : orders_(orders),
        actor_(actor),
        watch_(watch),
        scene_(actor.scene),
        self_(actor.entity()),
        here_(cellAt(self_.position)) {
    look(cone.reaching(std::min<double>(cone.range() * self_.effects.sight, 2 * longestGridSide)));
  }

  Vec2 course() {
    if (!watch_.post) watch_.post = {self_.position, self_.heading};
    // The seeker's stages know only cells, and would move on from a quarry that the guard has yet to touch.
    if (const Entity* quarry = untouchedInOwnCell()) return goFor(*quarry);
    watch_.travel += actor_.stride();
    if (isDue()) decide();

    if (watch_.stage == SeekerStage::quarry) return goFor(scene_.world()[*watch_.seeker.lastSeenId]);
    if (watch_.looksAbout()) return lookAbout();
    if (watch_.stage == SeekerStage::none) return keepWatch();
    actor_.demeanour.alert = Alert::searching;
    return scene_.crowd().courseToward(actor_.id, centreOf(*watch_.goal));
  }

 private:
  static inline thread_local std::vector<Quarry> visible;
  static inline thread_local std::vector<Cell> heard;

  void look(const Cone& cone) {
    visible.clear();
    scene_.all(orders_.kind).each(here_, static_cast<int>(cone.range()) + 1, [&](const Whereabouts& each) {
      if (each.id == self_.id || !scene_.world().alive(each.id) || !scene_.sees(self_, cone, each.position)) return;
      if (scene_.ground().connected(here_, each.cell)) {
        visible.push_back({each.id, each.cell});
      } else {
        actor_.demeanour.quarry = each.id;
        actor_.demeanour.unreachable = each.position;
      }
    });
  }

  /// Fills `heard`, and returns the nearest that it has not been to.
  std::optional<Cell> listen() {
    heard.clear();
    std::optional<Cell> nearest;
    int least = unreached;
    const auto& reached = watch_.seeker.reachedLures;
    scene_.all(lureKind).each(here_, longestGridSide, [&](const Whereabouts& lure) {
      // One that it has been to stays listed, or it would turn back for it at the edge of its hearing.
      if (lure.cell == here_ || std::ranges::count(reached, lure.cell) > 0) {
        heard.push_back(lure.cell);
        return;
      }
      if (manhattan(here_, lure.cell) > orders_.hearing || !scene_.ground().connected(here_, lure.cell)) return;
      const int steps = stepsBetween(scene_.arena().board, here_, lure.cell, orders_.hearing);
      if (steps != unreached) heard.push_back(lure.cell);
      if (steps < least) nearest = lure.cell;
      least = std::min(least, steps);
    });
    return nearest;
  }

  bool hasMet(Quarry quarry) const {
    return std::ranges::count(watch_.seeker.met, quarry, &SeekerMemory::Met::quarry) > 0;
  }

  const Entity* untouchedInOwnCell() const {
    for (const Quarry& quarry : visible) {
      if (quarry.cell != here_ || hasMet(quarry)) continue;
      const Entity& entity = scene_.world()[quarry.id];
      if (length(entity.position - self_.position) > self_.radius + entity.radius + 1e-3) return &entity;
    }
    return nullptr;
  }

  bool isDue() const {
    const SeekerMemory& memory = watch_.seeker;
    if (here_ != watch_.decidedAt || watch_.travel >= longestWait) return true;
    if (watch_.stage != SeekerStage::quarry) {
      return std::ranges::any_of(visible, [&](Quarry quarry) { return !hasMet(quarry); });
    }
    return !memory.lastSeen || !memory.lastSeenId ||
           std::ranges::count(visible, Quarry{*memory.lastSeenId, *memory.lastSeen}) == 0;
  }

  void decide() {
    SeekerMemory& memory = watch_.seeker;
    // A lure that it is making for stays in mind, though a detour round a door may lead out of earshot.
    const bool lured = watch_.stage == SeekerStage::lure && watch_.goal;
    std::optional<Cell> lure = listen();
    if (lured && here_ == watch_.goal) watch_.secondsToLookAbout = lureSeconds[std::to_underlying(actor_.difficulty)];
    if (lured && !lure && here_ != watch_.goal && isStillThere(*watch_.goal)) lure = heard.emplace_back(*watch_.goal);

    const auto isActive = [this](std::optional<EntityId> id) { return !id || scene_.finds(orders_.kind, *id); };
    const SeekerStep step = pursue(
        scene_.arena().board,
        {.cell = here_, .difficulty = actor_.difficulty, .visible = visible, .isActive = isActive, .lures = heard},
        memory);
    // A smart seeker's step along the quarry's heading may meet a wall, which leaves its search to go on.
    watch_.stage = step.stage == SeekerStage::none && memory.lastSeen ? SeekerStage::lastSeen : step.stage;
    watch_.decidedAt = here_;
    watch_.travel = 0;
    watch_.goal = step.stage == SeekerStage::lure ? lure : nextInSearch(step);
    if (step.stage == SeekerStage::quarry) watch_.secondsToLookAbout = 0;
  }

  bool isStillThere(Cell lure) const {
    return scene_.ground().connected(here_, lure) &&
           scene_.all(lureKind).any(lure, 0, [](const Whereabouts& /*each*/) { return true; });
  }

  /// None where a closed door is in the way, at which it waits until it gives up.
  std::optional<Cell> nextInSearch(SeekerStep step) const {
    const SeekerMemory& memory = watch_.seeker;
    if (step.stage != SeekerStage::lastSeen) return std::nullopt;
    if (!memory.investigating && scene_.ground().connected(here_, *memory.lastSeen)) return memory.lastSeen;
    const Cell next = neighbour(here_, *step.direction);
    return scene_.ground().isOpen(next) ? std::optional(next) : std::nullopt;
  }

  Vec2 goFor(const Entity& quarry) {
    actor_.demeanour.alert = Alert::chasing;
    actor_.demeanour.quarry = quarry.id;
    actor_.demeanour.unreachable.reset();
    // A path would end beside any NPC that stands on the quarry, which would then shelter it.
    const Vec2 offset = quarry.position - self_.position;
    const bool lunges = length(offset) < lunge && actor_.stride() > 0 &&
                        fitsStraight(scene_.ground(), {self_.position, self_.radius / 2}, quarry.position);
    return lunges ? capped(offset / actor_.stride(), 1) : actor_.toward(quarry.position);
  }

  Vec2 lookAbout() {
    actor_.demeanour.alert = Alert::searching;
    watch_.secondsToLookAbout = std::max(0.0, watch_.secondsToLookAbout - actor_.secondsPerTick());
    self_.heading = wrapAngle(self_.heading + lookingAbout * actor_.secondsPerTick());
    return {};
  }

  Vec2 keepWatch() {
    actor_.demeanour.alert = Alert::calm;
    if (!orders_.patrol.points.empty()) return orders_.patrol.walk(actor_, watch_.patrol);
    const Vec2 course = actor_.toward(watch_.post->place);
    if (actor_.arrived()) self_.heading = watch_.post->heading;
    return course;
  }

  const Guard& orders_;
  Actor& actor_;
  Watch& watch_;
  Scene& scene_;
  Entity& self_;
  Cell here_;
};

class Guarding final : public StrategyWith<Watch> {
 public:
  explicit Guarding(Guard orders) : orders_(std::move(orders)), cone_(orders_.sight) {}

  Demeanour atRest() const override { return {Alert::calm, orders_.sight}; }
  std::span<const Vec2> posts() const override { return orders_.patrol.points; }

 private:
  Vec2 decide(Actor& actor, Watch& watch) const override {
    actor.demeanour.sight = orders_.sight;
    return Shift(orders_, cone_, actor, watch).course();
  }

  void reveal(const Watch& watch, Mind& mind) const override {
    mind.brain = "guard";
    mind.state = orders_.patrol.points.empty() ? "atPost" : "patrolling";
    if (watch.stage != SeekerStage::none) mind.state = nameOf(watch.stage);
    if (watch.looksAbout()) mind.state = "lookingAbout";
    mind.recall(watch.seeker);
  }

  Guard orders_;
  Cone cone_;
};

}  // namespace

StrategyPtr guard(Guard orders) { return std::make_shared<Guarding>(std::move(orders)); }

}  // namespace gamekeeper
