#include "sim/rules/rail/rail_rules.hpp"

#include <algorithm>
#include <utility>

#include "sim/ai/mind.hpp"
#include "sim/rail/rail_bots.hpp"
#include "sim/rail/starts.hpp"
#include "sim/rules/ranking.hpp"

namespace gamekeeper {
namespace {

class RailRules final : public Rules, private RailwayObserver {
 public:
  RailRules(const RailSettings& settings, Stage& stage)
      : settings_(settings), stage_(stage), railway_(emptyRailway()), bots_(railway_, settings.landmarks) {}

  void setUpRound() override {
    railway_ = emptyRailway();
    drivers_.clear();
    standings_.clear();
    winner_ = {};
    showToken();
    for (const auto& difficulty : settings_.bots) {
      Entity& entity = stage_.world[addCarriage()];
      entity.bot = true;
      entity.difficulty = difficulty;
    }
    rank();
  }

  EntityId enter(std::optional<Team> /*team*/) override {
    const EntityId id = addCarriage();
    rank();
    return id;
  }

  void exit(EntityId entity) override {
    railway_.remove(entity);
    drivers_.remove(entity);
    std::erase_if(standings_, [&](const Standing& standing) { return standing.entity == entity; });
    rank();
  }

  void beginPlay() override {
    stage_.phaseEndsAt = stage_.tick + stage_.ticksIn(stage_.choices[settings_.roundSeconds]);
  }

  void endPlay() override {
    rank();
    const bool drawn = standings_.empty() || (standings_.size() > 1 && standings_[1].place == 1);
    if (!drawn) winner_ = standings_.front().entity;
  }

  void steer(EntityId entity, const Input& input) override { railway_.find(entity)->choice = input.turn; }

  std::optional<Vec2> carry(EntityId entity, Vec2 place) override {
    const Tile tile = settings_.track.tileAt(cellAt(place));
    if (tile == noTile || !railway_.isFree(tile) || tile == railway_.token().tile) return std::nullopt;
    Carriage& carriage = *railway_.find(entity);
    railway_.stand(carriage, tile, startHeading(settings_.track, tile));
    stage_.world[entity].heading = carriage.shownHeading;
    return settings_.track.waypointOf(tile);
  }

  void push(EntityId entity, Vec2 velocity) override {
    Carriage& carriage = *railway_.find(entity);
    carriage.speed = std::clamp(carriage.speed + dot(velocity, carriage.course()), 0.0, railway_.model().topSpeed);
  }

  void halt(EntityId entity) override { railway_.find(entity)->speed = 0; }

  void move() override {
    for (const Driver& driver : drivers_) {
      const Effects& effects = stage_.world[driver.entity].effects;
      Carriage& carriage = *railway_.find(driver.entity);
      carriage.pace = effects.speed;
      carriage.grip = effects.grip;
    }
    railway_.step(stage_.secondsPerTick(), stage_.random, *this);
    for (const Carriage& carriage : railway_.carriages()) {
      Entity& entity = stage_.world[carriage.entity];
      entity.position = carriage.position(settings_.track);
      entity.heading = carriage.shownHeading;
      entity.speed = carriage.speed;
    }
    showToken();
  }

  void decide() override {
    if (railway_.winner()) stage_.endRound();
  }

  /// Pickups change scores after `decide`.
  void look() override { rank(); }
  std::span<const Standing> standings() const override { return standings_; }

  void showRoom(Facts& facts) const override {
    facts.integer("tokensToWin", railway_.tokensToWin());
    facts.id("token", token_);
    facts.id("winner", winner_);
  }

  void showEntity(const Entity& entity, Facts& facts) const override {
    const Carriage* carriage = railway_.carriages().find(entity.id);
    if (carriage == nullptr) return;
    facts.integer("tokens", carriage->tokens);
    showTile("from", carriage->from, facts);
    showTile("to", carriage->to.tile, facts);
  }

  void showHud(EntityId entity, Facts& facts) const override {
    showStanding(entity, facts);
    if (const auto choice = carriageOf(entity).choice) facts.text("turn", nameOf(*choice));
  }

  void showStanding(EntityId entity, Facts& facts) const override {
    facts.integer("tokens", carriageOf(entity).tokens);
  }

  void showResult(EntityId entity, Facts& facts) const override {
    showStanding(entity, facts);
    facts.integer("crashes", carriageOf(entity).crashes);
    if (stage_.world[entity].bot) facts.text("difficulty", nameOf(stage_.difficultyOf(stage_.world[entity])));
  }

  void showMind(const Entity& entity, Mind& mind) const override {
    const Carriage* carriage = railway_.carriages().find(entity.id);
    if (carriage == nullptr) return;
    const Routes& routes = bots_.routesToToken(stage_.difficultyOf(entity));
    mind.brain = "carriage";
    mind.state = "toToken";
    mind.target = token_;
    mind.goal = settings_.track.waypointOf(railway_.token().tile);
    mind.details.integer("tilesToToken", routes.costFrom(carriage->to));
    Approach at = carriage->to;
    for (int steps = 0; steps < Mind::foresight; ++steps, at = routes.bestStep(at).to) {
      mind.passThrough(settings_.track.waypointOf(at.tile));
      if (at.tile == railway_.token().tile) break;
    }
  }

  void describe(Archive& archive) override {
    archive.modest(railway_, drivers_, token_, winner_);
    if (!archive.restoring()) return;
    archive.require(std::ranges::equal(railway_.carriages(), drivers_, {}, &Carriage::entity, &Driver::entity));
    archive.require(std::ranges::all_of(stage_.world.slots(), [&](const Entity& entity) {
      return entity.player == PlayerId::none || drivers_.find(entity.id) != nullptr;
    }));
    standings_.clear();
    for (const Driver& driver : drivers_) {
      archive.require(stage_.world.alive(driver.entity) && driver.entity != token_);
      standings_.push_back({driver.entity});
    }
  }

 private:
  EntityId addCarriage() {
    const Tile tile = startTile();
    Entity& entity = stage_.world.spawn("carriage", settings_.track.waypointOf(tile));
    const EntityId id = entity.id;
    entity.radius = carriageLength / 2;
    entity.inPlay = true;
    entity.heading = railway_.add(id, tile, startHeading(settings_.track, tile), stage_.random).shownHeading;
    drivers_.add({id});
    standings_.push_back({id});
    showToken();
    return id;
  }

  struct Driver {
    EntityId entity;
    RailBotMemory memory;

    void describe(Archive& archive) { archive(entity, memory); }
  };

  void atWaypoint(Carriage& carriage) override {
    stage_.passThrough(carriage.entity, settings_.track.waypointOf(carriage.to.tile));
    const Entity& entity = stage_.world[carriage.entity];
    if (!entity.bot) return;
    RailBotMemory& memory = drivers_.find(entity.id)->memory;
    steer(entity.id, {.turn = bots_.choose(carriage, stage_.difficultyOf(entity), memory, stage_.random)});
  }

  void crashed(const Carriage& carriage, CrashCause cause, EntityId other) override {
    stage_.passThrough(carriage.entity, carriage.position(settings_.track));
    Facts& facts = stage_.events.emit(carriageCrashedTopic, carriage.entity).facts;
    facts.text("cause", nameOf(cause));
    facts.id("other", other);
  }

  void collected(const Carriage& carriage) override {
    stage_.world[carriage.entity].award(1);
    stage_.events.emit(tokenCollectedTopic, carriage.entity).facts.integer("tokens", carriage.tokens);
    stage_.world.despawn(token_);
  }

  Railway emptyRailway() const {
    return {settings_.track, settings_.model, stage_.random, static_cast<int>(stage_.choices[settings_.tokensToWin])};
  }

  const Carriage& carriageOf(EntityId entity) const { return *railway_.carriages().find(entity); }

  Tile startTile() const {
    const auto marked = std::ranges::find_if(settings_.starts, [&](Tile tile) {
      return railway_.isFree(tile) && (stage_.phase != Phase::playing || tile != railway_.token().tile);
    });
    return marked != settings_.starts.end() ? *marked : roomyTile(railway_, stage_.random);
  }

  /// Each token is a new entity, so that no client draws the last one gliding to its place.
  void showToken() {
    const Vec2 place = settings_.track.waypointOf(railway_.token().tile);
    const Entity* shown = stage_.world.find(token_);
    if (shown != nullptr && shown->position == place) return;
    stage_.world.despawn(token_);
    token_ = stage_.world.spawn("token", place).id;
  }

  void showTile(Key key, Tile tile, Facts& facts) const {
    const auto cell = facts.list(key);
    facts.integer({}, settings_.track.cellOf(tile).column);
    facts.integer({}, settings_.track.cellOf(tile).row);
  }

  /// By tokens, then by score.
  void rank() {
    rankBy(standings_, [&](EntityId id) { return std::pair(-carriageOf(id).tokens, -stage_.world[id].score); });
  }

  const RailSettings& settings_;
  Stage& stage_;
  Railway railway_;
  RailBots bots_;
  /// In the order of the carriages.
  PerEntity<Driver> drivers_;
  EntityId token_;
  /// Once the round is over, unless it was drawn.
  EntityId winner_;
  std::vector<Standing> standings_;
};

}  // namespace

std::unique_ptr<Rules> makeRailRules(const RailSettings& settings, Stage& stage) {
  return std::make_unique<RailRules>(settings, stage);
}

}  // namespace gamekeeper
