// A rule set of one's own in the whole server: king of the hill on an open field. Standing on the hill scores.
#include <algorithm>

#include "server/cli/command_line.hpp"
#include "sim/core/per_entity.hpp"

namespace {

using namespace gamekeeper;

/// What the game file says. Every room shares it.
struct Settings {
  Outline outline;
  double pointsToWin = 0;
};

class Hill final : public Rules {
 public:
  Hill(const Settings& settings, Stage& stage) : settings_(settings), stage_(stage) {}

  void setUpRound() override {
    climbers_.clear();
    for (int bot = 0; bot < settings_.outline.bots; ++bot) stage_.world[enter(std::nullopt)].bot = true;
  }

  EntityId enter(std::optional<Team> /*team*/) override {
    const Vec2 bearing = unitVector(stage_.random.between(0, tau));
    Entity& entity = stage_.world.spawn("climber", bearing * stage_.random.between(8, 12));
    entity.inPlay = true;
    return climbers_.add({entity.id, {}}).entity;
  }

  void exit(EntityId entity) override { climbers_.remove(entity); }
  void steer(EntityId entity, const Input& input) override { climbers_.find(entity)->course = input.course; }

  void move() override {
    for (const Climber& climber : climbers_) {
      Entity& entity = stage_.world[climber.entity];
      entity.position += climber.course * (entity.effects.speed * stage_.secondsPerTick());
    }
  }

  void decide() override {
    for (const Climber& climber : climbers_) {
      Entity& entity = stage_.world[climber.entity];
      if (entity.bot) steer(entity.id, {.course = capped(-entity.position, 1)});
      if (length(entity.position) < 1) entity.award(stage_.secondsPerTick());
      if (entity.score >= settings_.pointsToWin) stage_.endRound();
    }
  }

  /// The standings follow from the scores, so they are not saved.
  void look() override {
    standings_.clear();
    for (const Climber& climber : climbers_) standings_.push_back({climber.entity});
    std::ranges::sort(standings_, {},
                      [&](Standing row) { return std::pair(-stage_.world[row.entity].score, row.entity); });
    for (int place = 0; Standing & row : standings_) row.place = ++place;
  }

  std::span<const Standing> standings() const override { return standings_; }
  void describe(Archive& archive) override { archive(climbers_); }

 private:
  struct Climber {
    EntityId entity;
    Vec2 course;

    void describe(Archive& archive) { archive(entity, course); }
  };

  const Settings& settings_;
  Stage& stage_;
  PerEntity<Climber> climbers_;
  std::vector<Standing> standings_;
};

class HillRuleSet final : public RuleSet {
 public:
  explicit HillRuleSet(const GameFile& file) {
    settings_.outline.controls = Controls::course;
    settings_.outline.seats = file["seats"].count(1, mostSeats, 4);
    settings_.outline.bots = file["bots"].count(0, mostBots, 0);
    settings_.pointsToWin = file["pointsToWin"].number(above(0, 1000), 10);
  }

  static std::unique_ptr<const RuleSet> load(GameFile& file) { return std::make_unique<HillRuleSet>(file); }

  const Outline& outline() const override { return settings_.outline; }
  std::unique_ptr<Rules> makeRules(Stage& stage) const override { return std::make_unique<Hill>(settings_, stage); }
  Vec2 readPlace(const Field& at) const override { return at.point(); }
  void showWorld(Facts& facts) const override { facts.hundredths("hillRadius", 1); }

 private:
  Settings settings_;
};

}  // namespace

int main(int argc, char** argv) { return runCommandLine(argc, argv, {.ruleSets = {{"hill", HillRuleSet::load}}}); }
