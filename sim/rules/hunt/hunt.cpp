#include "sim/rules/hunt/hunt.hpp"

#include <algorithm>
#include <utility>

#include "sim/rules/hunt/bots.hpp"
#include "sim/rules/hunt/play.hpp"
#include "sim/rules/ranking.hpp"

namespace gamekeeper {
namespace hunt {
namespace {

constexpr View hidersView{1};
constexpr View seekersView{2};
constexpr View spectatorView{3};

class Hunt final : public Rules {
 public:
  Hunt(const Settings& settings, Stage& stage) : settings_(settings), stage_(stage), round_(settings, stage) {}

  void setUpRound() override {
    round_.hiderRows.clear();
    round_.seekerRows.clear();
    round_.swept.fit(settings_.board().width(), settings_.board().height());
    round_.swept.clear();
    standings_.clear();
    entered_ = {};
    began_ = 0;
    ended_.reset();
    winner_.reset();
    for (const Team team : {hiders, seekers}) {
      for (const std::optional<Difficulty> difficulty : settings_.sides[team].bots) {
        Entity& bot = stage_.world[enter(team)];
        bot.bot = true;
        if (difficulty) bot.difficulty = difficulty;
      }
    }
    // Uneven from the start, so that no two rounds are searched in the same order.
    round_.beatClaimedAt.resize(settings_.beats.size());
    for (Tick& claimedAt : round_.beatClaimedAt) claimedAt = stage_.tick - stage_.ticksIn(stage_.random.between(5, 60));
  }

  EntityId enter(std::optional<Team> wanted) override {
    const Team team = wanted.value_or(hiders);
    const Cell cell = spawnFor(team);
    Entity& entity = stage_.world.spawn(team == hiders ? "hider" : "seeker", centreOf(cell));
    entity.team = team;
    entity.difficulty = settings_.sides[team].difficulty;
    entity.radius = 0.3;
    entity.inPlay = true;
    // Out of step with each other, so that a crowd's decisions are spread over the ticks.
    Runner runner{.entity = entity.id, .cell = cell, .stride = static_cast<double>(entered_[team]++ * 37 % 60) / 60};
    const Directions exits = settings_.board().exits(cell);
    runner.face(exits.empty() ? Direction::down : exits[0], entity);
    if (team == hiders) {
      round_.hiderRows.add({runner, stage_.tick});
    } else {
      round_.seekerRows.add({runner});
    }
    standings_.push_back({entity.id, static_cast<int>(standings_.size()) + 1});
    return entity.id;
  }

  void exit(EntityId entity) override {
    if (Hider* hider = round_.hiderRows.find(entity)) round_.removeLure(*hider);
    round_.hiderRows.remove(entity);
    round_.seekerRows.remove(entity);
    std::erase_if(standings_, [&](const Standing& standing) { return standing.entity == entity; });
  }

  void beginPlay() override {
    began_ = stage_.tick;
    stage_.phaseEndsAt = stage_.tick + std::max<Tick>(1, stage_.ticksIn(stage_.choices[settings_.roundSeconds]));
    entered_[hiders] = static_cast<std::uint32_t>(round_.hiderRows.size());
    // One lure each.
    stage_.world.reserveMore(round_.hiderRows.size());
    for (Hider& hider : round_.hiderRows) {
      hider.since = stage_.tick;
      hider.intent.forgetTaps();
      if (stage_.world[hider.entity].bot) hider.memory.makeRoom();
    }
    for (Seeker& seeker : round_.seekerRows) seeker.intent.forgetTaps();
  }

  void endPlay() override {
    ended_ = stage_.tick;
    if (entered_[hiders] > 0) winner_ = hidersLeft() > 0 ? hiders : seekers;
  }

  void steer(EntityId entity, const Input& input) override {
    runnerOf(entity).intent.steer(input.move);
    runnerOf(entity).decided = false;
  }

  void overrule(EntityId entity, const Input& input) override {
    Runner& runner = runnerOf(entity);
    runner.intent.forgetTaps();
    runner.intent.steer(input.move);
    runner.decided = true;
  }

  std::optional<Vec2> carry(EntityId entity, Vec2 place) override {
    Runner& runner = runnerOf(entity);
    runner.before = runner.cell = cellAt(place);
    return centreOf(runner.cell);
  }

  Result<> act(EntityId entity, std::size_t /*action*/) override {
    Hider* hider = round_.hiderRows.find(entity);
    if (hider == nullptr) return failure("wrong_team", "only hiders drop lures, and you are a seeker");
    if (stage_.tick < hider->lureReadyAt) {
      return failure("cooling_down", "your next lure is ready in {:.2f} seconds",
                     secondsOf(hider->lureReadyAt - stage_.tick));
    }
    round_.dropLure(*hider);
    return {};
  }

  void capture(EntityId entity, EntityId npc) override {
    if (Hider* hider = round_.hiderRows.find(entity)) putOut(round_, *hider, npc);
  }

  void move() override { moveRunners(round_); }

  void decide() override {
    think(round_);
    for (const Hider& hider : round_.hiderRows) {
      if (hider.caughtAt || (stage_.tick - hider.since) % stage_.tickRate != 0) continue;
      stage_.world[hider.entity].award(settings_.survivalPoints);
    }
    // A round that has had no hider runs its time, and waits for one.
    if (entered_[hiders] > 0 && hidersLeft() == 0) stage_.endRound();
  }

  void look() override {
    round_.survey();
    rank();
  }

  View viewOf(std::optional<Team> team, EntityId /*entity*/) const override {
    if (!settings_.fog) return View::everything;
    if (!team) return spectatorView;
    return team == hiders ? hidersView : seekersView;
  }

  bool sees(View view, const Entity& entity) const override {
    if (view == spectatorView) return false;
    const Team team = view == hidersView ? hiders : seekers;
    return entity.team == team || round_.lookouts[team].anySees(cellAt(entity.position));
  }

  std::span<const Standing> standings() const override { return standings_; }

  void showRoom(Facts& facts) const override {
    facts.integer("hidersLeft", hidersLeft());
    if (winner_) facts.text("winner", settings_.outline.teams[*winner_].name);
    if (ended_) facts.thousandths("seconds", secondsOf(*ended_ - began_));
  }

  void showEntity(const Entity& entity, Facts& facts) const override {
    if (const Seeker* seeker = round_.seekerRows.find(entity.id)) {
      facts.text("alert", nameOf(seeker->alert));
      if (stage_.tick < seeker->heldUntil) facts.integer("heldUntil", seeker->heldUntil);
    } else if (const Hider* hider = round_.hiderRows.find(entity.id); hider && hider->caughtAt) {
      facts.flag("caught", true);
    }
  }

  void showHud(EntityId entity, Facts& facts) const override {
    const Hider* hider = round_.hiderRows.find(entity);
    const Team team = hider ? hiders : seekers;
    facts.text("team", settings_.outline.teams[team].name);
    showSight({round_.rangeOf(team, stage_.world[entity]), settings_.sides[team].sight.angle}, facts);
    if (hider) {
      facts.flag("caught", hider->caughtAt.has_value());
      if (stage_.tick < hider->lureReadyAt) facts.integer("lureReadyAt", hider->lureReadyAt);
    } else {
      const Seeker& seeker = *round_.seekerRows.find(entity);
      facts.integer("catches", seeker.catches);
      if (const auto way = wayToNoise(seeker)) facts.text("noise", nameOf(*way));
    }
  }

  void showStanding(EntityId entity, Facts& facts) const override {
    facts.text("team", settings_.outline.teams[teamOf(entity)].name);
    if (const Hider* hider = round_.hiderRows.find(entity); hider && hider->caughtAt) facts.flag("caught", true);
  }

  void showResult(EntityId entity, Facts& facts) const override {
    facts.flag("won", winner_ == teamOf(entity));
    if (const Hider* hider = round_.hiderRows.find(entity)) {
      facts.flag("caught", hider->caughtAt.has_value());
      facts.thousandths("survived", secondsOf(hider->caughtAt.value_or(ended_.value_or(stage_.tick)) - hider->since));
    } else {
      facts.integer("catches", round_.seekerRows.find(entity)->catches);
    }
    if (winner_ == seekers) facts.thousandths("lastCatch", secondsOf(*ended_ - began_));
  }

  void showMind(const Entity& entity, Mind& mind) const override {
    if (const Hider* hider = round_.hiderRows.find(entity.id)) showHiderMind(round_, *hider, mind);
    if (const Seeker* seeker = round_.seekerRows.find(entity.id)) showSeekerMind(round_, *seeker, mind);
  }

  void describe(Archive& archive) override {
    archive.modest(round_, entered_, began_, ended_, winner_);
    if (!archive.restoring()) return;
    archive.require(!winner_ || (*winner_ <= seekers && ended_));
    standings_.clear();
    for (const Hider& hider : round_.hiderRows) standings_.push_back({hider.entity});
    for (const Seeker& seeker : round_.seekerRows) standings_.push_back({seeker.entity});
  }

 private:
  Runner& runnerOf(EntityId entity) {
    if (Runner* hider = round_.hiderRows.find(entity)) return *hider;
    return *round_.seekerRows.find(entity);
  }

  double secondsOf(Tick ticks) const { return static_cast<double>(ticks) / stage_.tickRate; }
  Team teamOf(EntityId entity) const { return round_.hiderRows.find(entity) ? hiders : seekers; }
  std::int64_t hidersLeft() const {
    return std::ranges::count_if(round_.hiderRows, [](const Hider& hider) { return !hider.caughtAt; });
  }

  /// Before the round, the next mark or any chosen cell. During it, the farthest of several from the other side.
  Cell spawnFor(Team team) {
    const auto& [cells, marked] = settings_.spawns[team];
    const std::size_t first = marked ? entered_[team] : stage_.random.below(cells.size());
    const std::size_t tries = stage_.phase == Phase::playing ? std::min<std::size_t>(cells.size(), 16) : 1;
    Cell best;
    int bestRoom = -1;
    for (std::size_t attempt = 0; attempt < tries; ++attempt) {
      const Cell cell = cells[(first + attempt * cells.size() / tries) % cells.size()];
      const int room = tries == 1 ? 0 : stepsToOpponent(team, cell);
      if (room <= bestRoom) continue;
      best = cell;
      bestRoom = room;
    }
    return best;
  }

  /// Counting only as far as makes a difference.
  int stepsToOpponent(Team team, Cell cell) const {
    const Board& board = settings_.board();
    int least = 24;
    round_.lookouts[team == hiders ? seekers : hiders].members().each(cell, least, [&](const Lookout& other) {
      if (board.reaches(other.cell, cell)) least = std::min(least, board.leastSteps(other.cell, cell));
    });
    return least;
  }

  /// A person hears what a bot does: which way the nearest lure lies, but not where.
  std::optional<Direction> wayToNoise(const Seeker& seeker) const {
    thread_local std::vector<Cell> heard;
    SeekerMemory blank;
    round_.listen(seeker.cell, blank.route, heard);
    return pursue(settings_.board(), {.cell = seeker.cell, .lures = heard}, blank).direction;
  }

  /// By score, and at the finish with the winning side first.
  void rank() {
    rankBy(standings_, [&](EntityId id) {
      const Entity& entity = stage_.world[id];
      return std::pair(winner_ && entity.team != winner_, -entity.score);
    });
  }

  const Settings& settings_;
  Stage& stage_;
  Round round_;
  /// How many have entered this round, by Team. Hiders who left before it began do not count.
  std::array<std::uint32_t, 2> entered_{};
  Tick began_ = 0;
  std::optional<Tick> ended_;
  std::optional<Team> winner_;
  /// Not saved.
  std::vector<Standing> standings_;
};

class HuntRuleSet final : public RuleSet {
 public:
  explicit HuntRuleSet(GameFile& file) : settings_(file) {}

  const Outline& outline() const override { return settings_.outline; }
  bool hasFog() const override { return settings_.fog; }
  std::unique_ptr<Rules> makeRules(Stage& stage) const override { return std::make_unique<Hunt>(settings_, stage); }

  std::optional<Habitat> habitat() const override {
    static constexpr auto kinds = words("hider", "seeker", "lure");
    return Habitat{.map = settings_.map, .starts = settings_.spawns[hiders].cells, .kinds = kinds, .catches = true};
  }

  Vec2 readPlace(const Field& at) const override {
    const GridMap& map = settings_.map;
    const Cell cell = cellAt(map.readPlace(at));
    Cell start = settings_.spawns[hiders].cells.front();
    for (const Mark& mark : map.marks) {
      if (map.regions.connected(mark.cell, cell)) start = mark.cell;
    }
    return map.readPlace(at, start);
  }

  void showWorld(Facts& facts) const override {
    settings_.map.show(facts);
    facts.flag("fog", settings_.fog);
    for (const Team team : {hiders, seekers}) {
      const auto side = facts.object(Key(settings_.outline.teams[team].name));
      facts.hundredths("speed", settings_.sides[team].speed);
      showSight(settings_.sides[team].sight, facts);
    }
  }

 private:
  Settings settings_;
};

}  // namespace
}  // namespace hunt

std::unique_ptr<const RuleSet> loadHunt(GameFile& file) { return std::make_unique<hunt::HuntRuleSet>(file); }

}  // namespace gamekeeper
