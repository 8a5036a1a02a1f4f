#include "sim/rules/sandbox/sandbox.hpp"

#include <algorithm>
#include <utility>

#include "sim/nav/sliding.hpp"
#include "sim/rules/ranking.hpp"
#include "sim/rules/sandbox/doors.hpp"
#include "sim/rules/sandbox/forager.hpp"

namespace gamekeeper {
namespace sandbox {
namespace {

constexpr double playerRadius = 0.3;
constexpr auto spectatorView = static_cast<View>(1);
/// A player's view is its entity's slot plus this.
constexpr std::uint32_t firstPlayerView = 2;

struct Roamer {
  EntityId entity;
  /// Where it starts, and is sent back to.
  Vec2 spawn;
  Vec2 course;
  /// The newest course that has not been moved by yet, so that a tap counts.
  Vec2 tap;
  int caught = 0;
  /// Its one lure, if that is out, and the ticks on which it ends and the next is ready.
  EntityId lure;
  Tick lureEndsAt = 0;
  Tick lureReadyAt = 0;
  ForagerMemory memory;

  void describe(Archive& archive) {
    archive(entity, spawn, course, tap, caught, lure, lureEndsAt, lureReadyAt, memory);
  }
};

class Sandbox final : public Rules {
 public:
  Sandbox(const Settings& settings, Stage& stage) : settings_(settings), stage_(stage) {}

  void attach(const Fixtures& fixtures) override {
    npcs_ = fixtures.npcs;
    pickups_ = &fixtures.pickups;
    doors_.emplace(settings_, stage_, *npcs_, fixtures.modes);
  }

  void setUpRound() override {
    roamers_.clear();
    standings_.clear();
    entered_ = 0;
    doors_->setUpRound();
    for (const std::optional<Difficulty> difficulty : settings_.bots) {
      Entity& bot = stage_.world[enter(std::nullopt)];
      bot.bot = true;
      bot.difficulty = difficulty;
    }
  }

  EntityId enter(std::optional<Team> /*team*/) override {
    Entity& entity = stage_.world.spawn(playerKind, centreOf(settings_.spawns[entered_++ % settings_.spawns.size()]));
    entity.radius = playerRadius;
    entity.inPlay = true;
    roamers_.add({entity.id, entity.position});
    standings_.push_back({entity.id, static_cast<int>(standings_.size()) + 1});
    if (stage_.phase == Phase::playing) shield(entity.id);
    return entity.id;
  }

  void exit(EntityId entity) override {
    stage_.world.despawn(roamers_.find(entity)->lure);
    roamers_.remove(entity);
    std::erase_if(standings_, [&](const Standing& standing) { return standing.entity == entity; });
  }

  void beginPlay() override {
    stage_.phaseEndsAt = stage_.tick + std::max<Tick>(1, stage_.ticksIn(stage_.choices[settings_.roundSeconds]));
    for (Roamer& roamer : roamers_) roamer.tap = {};
  }

  void endPlay() override { look(); }

  void steer(EntityId entity, const Input& input) override {
    Roamer& roamer = *roamers_.find(entity);
    roamer.course = capped(input.course, 1);
    if (roamer.course != Vec2{}) roamer.tap = roamer.course;
  }

  Result<> act(EntityId entity, std::size_t action) override {
    return static_cast<Action>(action) == Action::door ? doors_->work(stage_.world[entity])
                                                       : throwLure(*roamers_.find(entity));
  }

  void capture(EntityId entity, EntityId by) override {
    Roamer* roamer = roamers_.find(entity);
    if (roamer == nullptr) return;
    ++roamer->caught;
    roamer->memory = {};
    stage_.world[entity].placeAt(roamer->spawn);
    shield(entity);
    stage_.events.emit(caughtTopic, entity).facts.id("by", by);
  }

  void overrule(EntityId entity, const Input& input) override {
    roamers_.find(entity)->course = input.course;
    doors_->openAhead(stage_.world[entity], input.course);
  }

  double walkingSpeed() const override { return settings_.speed; }

  void move() override {
    for (Roamer& roamer : roamers_) {
      if (roamer.lure && stage_.tick >= roamer.lureEndsAt) stage_.world.despawn(std::exchange(roamer.lure, {}));
      Entity& entity = stage_.world[roamer.entity];
      const Vec2 tap = std::exchange(roamer.tap, {});
      const Vec2 course = !entity.inPlay ? Vec2{} : capped(roamer.course == Vec2{} ? tap : roamer.course, 1);
      const Vec2 motion = course * (settings_.speed * entity.effects.speed * stage_.secondsPerTick());
      const Vec2 to = slide(ground(), {entity.position, entity.radius}, motion);
      entity.speed = length(to - entity.position) * stage_.tickRate;
      entity.position = to;
      if (course != Vec2{}) entity.heading = angleOf(course);
    }
  }

  void decide() override {
    doors_->update();
    Foraging foraging{
        stage_, *npcs_, *pickups_, doors_->unlocked(), settings_.speed, settings_.fog ? &settings_.cone : nullptr};
    for (Roamer& roamer : roamers_) {
      const Entity& entity = stage_.world[roamer.entity];
      if (!entity.bot || !entity.inPlay) continue;
      roamer.course = forage(foraging, entity, roamer.memory);
      doors_->openAhead(entity, roamer.course);
    }
  }

  void look() override {
    rankBy(standings_, [&](EntityId entity) { return -stage_.world[entity].score; });
  }

  View viewOf(std::optional<Team> /*team*/, EntityId entity) const override {
    if (!settings_.fog) return View::everything;
    return stage_.world.alive(entity) ? static_cast<View>(entity.slot + firstPlayerView) : spectatorView;
  }

  bool sees(View view, const Entity& entity) const override {
    if (view == spectatorView) return false;
    const Entity& viewer = stage_.world.slots()[std::to_underlying(view) - firstPlayerView];
    const Cone cone = settings_.cone.reaching(settings_.sight.range * viewer.effects.sight);
    const auto inView = [&](Vec2 place) { return npcs_->scene().sees(viewer, cone, place); };
    if (const auto door = doors_->doorOf(entity.id))
      return std::ranges::any_of(settings_.map.doors[*door].cells, inView, centreOf);
    return inView(entity.position) || roamers_.find(viewer.id)->lure == entity.id;
  }

  std::span<const Standing> standings() const override { return standings_; }

  void showRoom(Facts& facts) const override {
    const bool drawn = standings_.empty() || (standings_.size() > 1 && standings_[1].place == 1);
    if (stage_.phase == Phase::finished && !drawn) facts.id("winner", standings_.front().entity);
  }

  void showEntity(const Entity& entity, Facts& facts) const override {
    if (const auto door = doors_->doorOf(entity.id)) doors_->show(*door, facts);
  }

  void showHud(EntityId entity, Facts& facts) const override {
    const Roamer& roamer = *roamers_.find(entity);
    facts.integer("caught", roamer.caught);
    if (stage_.tick < roamer.lureReadyAt) facts.integer("lureReadyAt", roamer.lureReadyAt);
    if (settings_.fog) showSight(sightOf(stage_.world[entity]), facts);
  }

  void showResult(EntityId entity, Facts& facts) const override {
    facts.integer("caught", roamers_.find(entity)->caught);
    if (stage_.world[entity].bot) facts.text("difficulty", nameOf(stage_.difficultyOf(stage_.world[entity])));
  }

  void showMind(const Entity& entity, Mind& mind) const override {
    const Roamer* roamer = roamers_.find(entity.id);
    if (roamer == nullptr) return;
    showForagerMind(roamer->memory, *pickups_, mind);
    if (settings_.fog) mind.sight = sightOf(entity);
  }

  void describe(Archive& archive) override {
    archive.modest(roamers_, *doors_, entered_);
    if (!archive.restoring()) return;
    archive.require(std::ranges::all_of(stage_.world.slots(), [&](const Entity& entity) {
      return entity.player == PlayerId::none || roamers_.find(entity.id) != nullptr;
    }));
    standings_.clear();
    for (const Roamer& roamer : roamers_) {
      const Entity* entity = stage_.world.find(roamer.entity);
      archive.require(entity != nullptr && npcs_->isOnFloor(entity->position) && npcs_->isOnFloor(roamer.spawn));
      archive.require(!roamer.memory.pickup || *roamer.memory.pickup < pickups_->plan().pickups.size());
      standings_.push_back({roamer.entity});
    }
  }

 private:
  const Ground& ground() const { return npcs_->scene().ground(); }
  Sight sightOf(const Entity& entity) const {
    return {settings_.sight.range * entity.effects.sight, settings_.sight.angle};
  }
  void shield(EntityId entity) { npcs_->shield(entity, stage_.tick + stage_.ticksIn(settings_.safeSeconds)); }

  Result<> throwLure(Roamer& roamer) {
    if (stage_.tick < roamer.lureReadyAt) {
      return failure("cooling_down", "your next lure is ready in {:.2f} seconds",
                     static_cast<double>(roamer.lureReadyAt - stage_.tick) * stage_.secondsPerTick());
    }
    const Entity& thrower = stage_.world[roamer.entity];
    const Vec2 flight = unitVector(thrower.heading) * settings_.lure.distance;
    const Vec2 place = slide(ground(), {thrower.position, thrower.radius}, flight);
    stage_.world.despawn(roamer.lure);
    roamer.lure = stage_.world.spawn(lureKind, place).id;
    roamer.lureEndsAt = stage_.tick + stage_.ticksIn(settings_.lure.durationSeconds);
    // At least a tick, so that a flood of actions makes one lure.
    roamer.lureReadyAt = stage_.tick + std::max<Tick>(1, stage_.ticksIn(settings_.lure.cooldownSeconds));
    stage_.events.emit(lureTopic, roamer.lure);
    return {};
  }

  const Settings& settings_;
  Stage& stage_;
  Npcs* npcs_ = nullptr;
  const Pickups* pickups_ = nullptr;
  std::optional<Doors> doors_;
  PerEntity<Roamer> roamers_;
  std::size_t entered_ = 0;
  /// Not saved.
  std::vector<Standing> standings_;
};

class SandboxRuleSet final : public RuleSet {
 public:
  explicit SandboxRuleSet(GameFile& file) : settings_(file) {}

  const Outline& outline() const override { return settings_.outline; }
  bool hasFog() const override { return settings_.fog; }
  std::unique_ptr<Rules> makeRules(Stage& stage) const override { return std::make_unique<Sandbox>(settings_, stage); }

  std::optional<Habitat> habitat() const override {
    static constexpr auto kinds = words(playerKind, lureKind, doorKind);
    return Habitat{
        .map = settings_.map, .starts = settings_.spawns, .kinds = kinds, .worksDoors = true, .catches = true};
  }

  Vec2 readPlace(const Field& at) const override {
    const GridMap& map = settings_.map;
    const Cell cell = cellAt(map.readPlace(at));
    const auto start =
        std::ranges::find_if(settings_.spawns, [&](Cell spawn) { return map.regions.connected(spawn, cell); });
    return map.readPlace(at, start == settings_.spawns.end() ? settings_.spawns.front() : *start);
  }

  void showWorld(Facts& facts) const override {
    settings_.map.show(facts);
    facts.flag("fog", settings_.fog);
    facts.hundredths("speed", settings_.speed);
    facts.hundredths("radius", playerRadius);
    const auto doors = facts.object("doors");
    const auto points = facts.list("points");
    for (std::int64_t index = 0; const Door& door : settings_.map.doors) {
      for (const Cell cell : door.cells) {
        const auto point = facts.list();
        for (const std::int64_t number : {std::int64_t{cell.column}, std::int64_t{cell.row}, index})
          facts.integer({}, number);
      }
      ++index;
    }
  }

 private:
  Settings settings_;
};

}  // namespace
}  // namespace sandbox

std::unique_ptr<const RuleSet> loadSandbox(GameFile& file) { return std::make_unique<sandbox::SandboxRuleSet>(file); }

}  // namespace gamekeeper
