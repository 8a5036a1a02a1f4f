#include "tests/support/stroll.hpp"

#include "sim/core/per_entity.hpp"

namespace gamekeeper::testing {
namespace {

struct StrollSettings {
  Outline outline;
  OptionId roundSeconds{};
  double sight = 0;
};

class Stroll final : public Rules {
 public:
  Stroll(const StrollSettings& settings, Stage& stage) : settings_(settings), stage_(stage) {}

  void setUpRound() override {
    walkers_.clear();
    for (int bot = 0; bot < settings_.outline.bots; ++bot) stage_.world[enter(std::nullopt)].bot = true;
  }

  EntityId enter(std::optional<Team> team) override {
    Entity& entity = stage_.world.spawn("walker", {});
    entity.inPlay = true;
    entity.team = team;
    return walkers_.add({entity.id}).entity;
  }

  void exit(EntityId entity) override { walkers_.remove(entity); }
  void beginPlay() override {
    stage_.phaseEndsAt = stage_.tick + stage_.ticksIn(stage_.choices[settings_.roundSeconds]);
  }
  void steer(EntityId entity, const Input& input) override { walkers_.find(entity)->course = input.course; }

  Result<> act(EntityId entity, std::size_t /*action*/) override {
    stage_.events.emit("stroll.waved", entity);
    return {};
  }

  void move() override {
    for (const Walker& walker : walkers_) {
      Entity& entity = stage_.world[walker.entity];
      entity.speed = length(walker.course) * entity.effects.speed;
      entity.position += walker.course * (entity.effects.speed * stage_.secondsPerTick());
    }
  }

  void decide() override {
    for (Walker& walker : walkers_) {
      stage_.world[walker.entity].award(1);
      if (stage_.world[walker.entity].bot) walker.course = {1, 0};
    }
  }

  View viewOf(std::optional<Team> /*team*/, EntityId entity) const override {
    if (settings_.sight == 0) return View::everything;
    return static_cast<View>(entity ? entity.slot + 2 : 1);
  }

  bool sees(View view, const Entity& entity) const override {
    const auto number = static_cast<std::size_t>(view);
    if (number == 1) return false;
    const Entity& viewer = stage_.world.slots()[number - 2];
    return length(entity.position - viewer.position) <= settings_.sight * viewer.effects.sight;
  }

  std::span<const Standing> standings() const override {
    standings_.clear();
    for (const Walker& walker : walkers_)
      standings_.push_back({walker.entity, static_cast<int>(standings_.size()) + 1});
    return standings_;
  }

  void showHud(EntityId entity, Facts& facts) const override {
    if (const Vec2 course = walkers_.find(entity)->course; course != Vec2{})
      facts.thousandths("course", angleOf(course));
  }

  void describe(Archive& archive) override { archive(walkers_); }

 private:
  struct Walker {
    EntityId entity;
    Vec2 course;

    void describe(Archive& archive) { archive(entity, course); }
  };

  const StrollSettings& settings_;
  Stage& stage_;
  PerEntity<Walker> walkers_;
  mutable std::vector<Standing> standings_;
};

class StrollRuleSet final : public RuleSet {
 public:
  explicit StrollRuleSet(GameFile& file) {
    settings_.outline = {.controls = Controls::course,
                         .seats = file["seats"].count(0, mostSeats, 4),
                         .bots = file["bots"].count(0, mostBots, 0),
                         .actions = {"wave"},
                         .topics = {"stroll.waved"}};
    if (file["teams"].flag(false)) {
      const int half = settings_.outline.seats / 2;
      settings_.outline.teams = {{"red", settings_.outline.seats - half}, {"blue", half}};
    }
    constexpr Range round = above(0, mostSeconds, "seconds");
    settings_.roundSeconds = file.offer({"roundSeconds", round, file["roundSeconds"].number(round, 600)});
    settings_.sight = file["sight"].number({0, 1000}, 0);
  }

  const Outline& outline() const override { return settings_.outline; }
  std::unique_ptr<Rules> makeRules(Stage& stage) const override { return std::make_unique<Stroll>(settings_, stage); }
  Vec2 readPlace(const Field& at) const override { return at.point(); }
  void showWorld(Facts& facts) const override { facts.text("field", "endless"); }

 private:
  StrollSettings settings_;
};

}  // namespace

std::unique_ptr<const RuleSet> loadStroll(GameFile& file) { return std::make_unique<StrollRuleSet>(file); }

}  // namespace gamekeeper::testing
