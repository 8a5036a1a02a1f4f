#include "sim/rules/match.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "sim/core/facts_json.hpp"
#include "sim/rules/npcs.hpp"
#include "sim/rules/script/room_script.hpp"
#include "sim/rules/show.hpp"

namespace gamekeeper {
namespace {

std::unexpected<Error> unknownTeam(Team team, std::size_t teams) {
  return failure("unknown_team", "the game has {} teams, and no team {}", teams, team);
}

/// Saved texts go to clients as they are, so damage to one would break every message.
bool showsSoundJson(const Match& match) {
  Facts facts;
  showRoom(match, facts);
  for (const Entity& entity : match.stage().world.slots()) {
    const auto members = facts.object("entity");
    if (entity.id) showEntity(match, entity, facts);
  }
  for (const Player& player : match.players()) showYou(match, player, facts);
  return nlohmann::json::accept(toJson(facts));
}

}  // namespace

Error scriptFailedError() { return {"script_failed", "the game's script met an error, which is in the server's log"}; }

Match::Match(std::shared_ptr<const Game> game, std::uint64_t seed, Choices choices, ScriptHost host)
    : game_(std::move(game)),
      stage_{.tickRate = game_->tickRate, .choices = std::move(choices), .random = Random(seed)},
      rules_(game_->ruleSet->makeRules(stage_)),
      modes_(game_->modes, stage_),
      pickups_(game_->pickups, stage_, modes_),
      roads_(*game_, stage_, *rules_),
      zones_(game_->zones, stage_),
      npcs_(game_->npcs.arena ? std::make_unique<Npcs>(game_->npcs, stage_, *rules_, modes_) : nullptr) {
  rules_->attach({npcs_.get(), pickups_, modes_});
  if (game_->script) {
    const scripting::RoomScript::Reach reach{*this, stage_, *rules_, modes_, roads_, npcs_.get()};
    script_ = std::make_unique<scripting::RoomScript>(reach, std::move(host));
  }
  openLobby();
  rules_->look();
}

Match::~Match() = default;

void Match::step() {
  if (script_) script_->begin();
  ++stage_.tick;
  play();
  advancePhase();
  triggerModes();
  rules_->look();
  std::swap(events_, stage_.events);
  stage_.events.clear();
  if (script_) script_->endStep();
}

/// A script's events may start modes, whose events it hears in turn. A trigger starts a mode once a tick, so this ends.
void Match::triggerModes() {
  if (script_) script_->catchUp();
  modes_.trigger();
  while (script_) {
    const std::size_t triggered = stage_.events.all().size();
    script_->catchUp();
    const bool settled = stage_.events.all().size() == triggered;
    modes_.triggerFrom(triggered);
    if (settled) return;
  }
}

void Match::play() {
  if (stage_.phase == Phase::playing) {
    for (Entity& entity : stage_.world.slots()) entity.previous = entity.position;
    stage_.legs.clear();
    if (script_) script_->beforeMoving();
    rules_->move();
    if (npcs_) npcs_->move();
    if (script_) script_->afterMoving();
    rules_->measure();
    roads_.measure();
    zones_.watch(npcs_.get());
    if (npcs_) npcs_->decide();
    rules_->decide();
    pickups_.collect();
    if (script_) script_->play();
  }
  // In every phase, since the host may start a mode in the lobby.
  modes_.advance();
}

void Match::advancePhase() {
  const auto over = [&](Phase phase) {
    return stage_.phase == phase && stage_.phaseEndsAt && stage_.tick >= *stage_.phaseEndsAt;
  };
  // At most one change a tick, so that clients see every phase.
  if (over(Phase::lobby)) {
    enterPhase(Phase::countdown, game_->countdownSeconds);
  } else if (over(Phase::countdown)) {
    enterPhase(Phase::playing, std::nullopt);
    rules_->beginPlay();
    modes_.beginPlay();
    if (script_) script_->call(scripting::Hook::onRoundStart);
  } else if (over(Phase::playing)) {
    endPlay();
  } else if (over(Phase::finished)) {
    ++stage_.round;
    openLobby();
  }
}

void Match::endPlay() {
  // First, so that the scores that it gives decide the results.
  if (script_) script_->call(scripting::Hook::onRoundEnd);
  rules_->endPlay();
  modes_.cancelAll();
  for (Entity& entity : stage_.world.slots()) entity.speed = 0;
  enterPhase(Phase::finished, game_->resultsSeconds);
}

void Match::enterPhase(Phase phase, std::optional<double> seconds) {
  stage_.phase = phase;
  stage_.phaseBegan = stage_.tick;
  stage_.phaseEndsAt = seconds ? std::optional(stage_.tick + stage_.ticksIn(*seconds)) : std::nullopt;
  Facts& facts = stage_.events.emit(topicOf(phase)).facts;
  facts.integer("round", stage_.round);
  if (phase == Phase::finished) {
    rules_->showRoom(facts);
    showResults(*this, "results", mostResultRows, facts);
  }
}

void Match::openLobby() {
  const double wait = std::cmp_less(players_.size(), seats()) ? stage_.choices[game_->lobbySecondsOption] : 0;
  enterPhase(Phase::lobby, players_.empty() ? std::nullopt : std::optional(wait));
  stage_.world.clear();
  modes_.reset();
  rules_->setUpRound();
  pickups_.setUpRound();
  roads_.setUpRound();
  zones_.setUpRound();
  if (npcs_) npcs_->setUpRound();
  for (Player& each : players_) giveEntity(each);
  if (script_) script_->lobbyOpened();
}

Result<> Match::start() {
  if (stage_.phase != Phase::lobby) {
    return failure("wrong_phase", "start works only in the lobby, and the phase is {}", nameOf(stage_.phase));
  }
  stage_.phaseEndsAt = stage_.tick;
  return {};
}

Result<> Match::commandMode(ModeAction action, std::string_view mode, Commander commander) {
  if (script_) script_->begin();
  return modes_.command(action, mode, commander);
}

Result<> Match::replaceScript(const Game& newer) {
  if (script_) return script_->replace(newer);
  if (newer.script) return failure("bad_script", "the room began without a script, so only new rooms get this one");
  return {};
}

Result<> Match::setDifficulty(Difficulty difficulty, std::optional<Team> team) {
  const std::size_t teams = game_->outline().teams.size();
  if (team && *team >= teams) return unknownTeam(*team, teams);
  Choices& choices = stage_.choices;
  if (team) {
    choices.teamDifficulty.resize(teams);
    choices.teamDifficulty[*team] = difficulty;
  } else {
    choices.difficulty = difficulty;
    choices.difficultyChosen = true;
    choices.teamDifficulty.clear();
  }
  return {};
}

void Match::startWithBots() {
  const auto standIn = [&](std::optional<Team> team, int seats, int bots) {
    for (int seat = 0; bots == 0 && seat < seats; ++seat) stage_.world[rules_->enter(team)].bot = true;
  };
  const Outline& outline = game_->outline();
  if (outline.teams.empty()) standIn(std::nullopt, outline.seats, outline.bots);
  for (std::size_t team = 0; team < outline.teams.size(); ++team) {
    standIn(static_cast<Team>(team), outline.teams[team].seats, outline.teams[team].bots);
  }
  stage_.phaseEndsAt = stage_.tick;
}

void Match::rotateDifficulties(std::uint64_t places) {
  std::map<std::optional<Team>, std::vector<Entity>> teams;
  for (const Standing& standing : rules_->standings()) {
    const Entity& entity = stage_.world[standing.entity];
    teams[entity.team].push_back(entity);
  }
  for (const auto& [team, bots] : teams) {
    for (std::size_t index = 0; index < bots.size(); ++index) {
      stage_.world[bots[(index + places % bots.size()) % bots.size()].id].difficulty = bots[index].difficulty;
    }
  }
}

Result<std::optional<Team>> Match::chooseTeam(std::optional<Team> wanted) const {
  const auto& teams = game_->outline().teams;
  if (wanted && *wanted >= teams.size()) return unknownTeam(*wanted, teams.size());
  if (teams.empty()) return std::nullopt;
  const auto freeSeats = [&](Team team) {
    return teams[team].seats - std::ranges::count(players_, std::optional(team), &Player::team);
  };
  Team team = wanted.value_or(0);
  for (Team other = 1; !wanted && other < teams.size(); ++other) {
    if (freeSeats(other) > freeSeats(team)) team = other;
  }
  if (freeSeats(team) <= 0) {
    return failure("team_full", "the {} have {} seats, and none is free", teams[team].name, teams[team].seats);
  }
  return team;
}

Result<PlayerId> Match::join(Applicant applicant) {
  if (std::cmp_greater_equal(players_.size(), seats())) {
    return failure("room_full", "the room has {} seats, and none is free", seats());
  }
  const auto team = chooseTeam(applicant.team);
  if (!team) return std::unexpected(team.error());

  if (script_) script_->begin();
  const auto id = static_cast<PlayerId>(++joins_);
  if (applicant.name.empty()) applicant.name = fmt::format("Player {}", joins_);
  // Only a script can read them, and what a match keeps goes into its checkpoints and recordings.
  if (!script_) applicant.claims.clear();
  Player& joined = players_.emplace_back(Player{id, std::move(applicant.name), *team, std::move(applicant.data),
                                                std::move(applicant.userId), std::move(applicant.claims)});
  if (stage_.phase < Phase::playing || (stage_.phase == Phase::playing && game_->lateJoin)) giveEntity(joined);
  announce(SeatChange::joined, joined);
  if (host_ == PlayerId::none) host_ = id;

  if (stage_.phase == Phase::lobby) {
    const Tick wait = stage_.ticksIn(stage_.choices[game_->lobbySecondsOption]);
    if (!stage_.phaseEndsAt) stage_.phaseEndsAt = stage_.tick + wait;
    if (std::cmp_equal(players_.size(), seats())) stage_.phaseEndsAt = stage_.tick;
  }
  if (script_) script_->playerJoined(id);
  modes_.applyEffects();
  return id;
}

void Match::giveEntity(Player& player) {
  player.entity = rules_->enter(player.team);
  Entity& entity = stage_.world[player.entity];
  entity.player = player.id;
  entity.bot = !player.connected;
  rules_->steer(player.entity, player.input);
}

void Match::leave(PlayerId id) {
  if (script_) script_->playerLeaving(id);
  const Player& leaver = player(id);
  announce(SeatChange::left, leaver);
  if (stage_.world.alive(leaver.entity)) rules_->exit(leaver.entity);
  stage_.world.despawn(leaver.entity);
  std::erase_if(players_, [&](const Player& each) { return each.id == id; });
  if (players_.empty() && stage_.phase == Phase::lobby) stage_.phaseEndsAt.reset();
  if (host_ != id) return;
  const auto connected = std::ranges::find_if(players_, &Player::connected);
  const auto next = connected != players_.end() ? connected : players_.begin();
  host_ = next != players_.end() ? next->id : PlayerId::none;
}

void Match::setConnected(PlayerId id, bool connected) {
  Player& seated = player(id);
  if (seated.connected == connected) return;
  seated.connected = connected;
  if (Entity* entity = stage_.world.find(seated.entity)) entity->bot = !connected;
  steer(id, {});
  announce(connected ? SeatChange::resumed : SeatChange::dropped, seated);
}

void Match::announce(SeatChange change, const Player& player) {
  Facts& facts = stage_.events.announce(topicOf(change), player.entity).facts;
  facts.id("player", player.id);
  facts.text("name", player.name);
}

void Match::steer(PlayerId id, const Input& input) {
  Player& seated = player(id);
  seated.input = input;
  seated.input.turn.reset();
  if (stage_.world.alive(seated.entity)) rules_->steer(seated.entity, input);
}

Result<> Match::act(PlayerId id, std::string_view action, std::string_view data) {
  const auto* scripted = script_ ? script_->findAction(action) : nullptr;
  const auto index = findName(game_->outline().actions, action);
  if (!scripted && !index) {
    return failure("unknown_action", "{} is not an action; {}", quote(action), suggestName(game_->actions(), action));
  }
  if (scripted && scripted->anytime) return script_->act(*scripted, id, data);
  if (stage_.phase != Phase::playing) {
    return failure("wrong_phase", "actions work only while playing, and the phase is {}", nameOf(stage_.phase));
  }
  const Entity* entity = stage_.world.find(player(id).entity);
  if (entity == nullptr || !entity->inPlay) return failure("not_in_play", "you are out of this round");
  return scripted ? script_->act(*scripted, id, data) : rules_->act(entity->id, *index);
}

const Player* Match::findPlayer(PlayerId id) const {
  const auto found = std::ranges::lower_bound(players_, id, {}, &Player::id);
  return found != players_.end() && found->id == id ? &*found : nullptr;
}

Player& Match::player(PlayerId id) { return *std::ranges::lower_bound(players_, id, {}, &Player::id); }

View Match::viewOf(PlayerId id) const {
  const Player* seated = findPlayer(id);
  return seated ? rules_->viewOf(seated->team, seated->entity) : rules_->viewOf(std::nullopt, {});
}

bool Match::sees(View view, const Event& event) const {
  if (event.only != PlayerId::none) return false;
  if (event.announced || view == View::everything) return true;
  const Entity* subject = stage_.world.find(event.subject);
  return subject != nullptr && rules_->sees(view, *subject);
}

/// Whether the restored stage and players are safe to use as indexes and as times.
bool Match::isSound() const {
  const std::size_t teams = game_->outline().teams.size();
  const auto isTeam = [&](std::optional<Team> team) { return !team || *team < teams; };
  const auto isTick = [](Tick tick) { return tick >= 0 && tick <= largestJsonInteger; };
  const auto isChoice = [](double chosen, const Option& option) {
    return chosen == option.usual || (chosen >= option.range.least && chosen <= option.range.most);
  };
  const auto isSeated = [&](const Player& each) {
    const Entity* entity = stage_.world.find(each.entity);
    return isTeam(each.team) && static_cast<std::uint32_t>(each.id) <= joins_ && (!entity || entity->player == each.id);
  };
  const auto isEntity = [&](const Entity& entity) {
    const Effects& effects = entity.effects;
    const auto isFactor = [](double factor, Range range) { return factor >= 0 && factor <= range.most; };
    return isTeam(entity.team) && isFactor(effects.speed, speedFactors) && isFactor(effects.sight, sightFactors) &&
           isFactor(effects.grip, gripFactors);
  };
  return stage_.round > 0 && stage_.round < largestModest && isTick(stage_.tick) && isTick(stage_.phaseBegan) &&
         isTick(stage_.phaseEndsAt.value_or(0)) &&
         std::ranges::equal(stage_.choices.options, game_->options, isChoice) &&
         stage_.choices.teamDifficulty.size() <= teams && std::ranges::all_of(stage_.world.slots(), isEntity) &&
         std::ranges::all_of(players_, isSeated) &&
         std::ranges::adjacent_find(players_, std::greater_equal{}, &Player::id) == players_.end() &&
         (host_ == PlayerId::none ? players_.empty() : findPlayer(host_) != nullptr);
}

void Match::describe(Archive& archive) {
  archive(stage_);
  archive.modest(players_, joins_, host_);
  if (archive.restoring()) archive.require(isSound());
  if (archive.damaged()) return;
  archive.modest(modes_, pickups_, roads_, zones_);
  if (npcs_ && !archive.damaged()) archive(*npcs_);
  if (!archive.damaged()) rules_->describe(archive);
  if (script_ && !archive.damaged()) archive(*script_);
  if (!archive.restoring() || archive.damaged()) return;
  stage_.events.clear();
  events_.clear();
  rules_->look();
  archive.require(showsSoundJson(*this));
}

}  // namespace gamekeeper
