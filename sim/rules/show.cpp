#include "sim/rules/show.hpp"

#include <algorithm>

#include "sim/rules/npcs.hpp"
#include "sim/rules/script/room_script.hpp"

namespace gamekeeper {
namespace {

void showTeam(const Match& match, std::optional<Team> team, Facts& facts) {
  if (team) facts.text("team", match.game().outline().teams[*team].name);
}

/// Null if no script shows anything for that player.
const scripting::PlayerDisplays* displaysOf(const Match& match, PlayerId player) {
  return match.script() ? match.script()->displaysOf(player) : nullptr;
}

/// The rules' own, apart from the keys that the script has taken over, and then the script's.
void showScriptedHud(const Match& match, EntityId entity, const scripting::Display& hud, Facts& facts) {
  thread_local Facts own;
  own.clear();
  if (entity) match.rules().showHud(entity, own);
  for (std::size_t index = 0; index < own.all().size(); index += own.all()[index].span()) {
    if (!hud.has(own.all()[index].key.text())) facts.copy(own, own.all()[index]);
  }
  hud.showMembers(facts);
}

std::span<const Standing> leaders(const Match& match, std::size_t most) {
  const auto standings = match.rules().standings();
  return standings.first(std::min(standings.size(), most));
}

bool hasPublicScore(const Match& match, const Player& player) {
  return !match.game().viewRadius ||
         std::ranges::count(leaders(match, mostStandingRowsInRadius), player.entity, &Standing::entity) > 0;
}

void showPlayers(const Match& match, Facts& facts) {
  const auto players = facts.object("players");
  for (const Player& player : match.players()) {
    const auto members = facts.object(Key(player.id));
    const Entity* entity = match.stage().world.find(player.entity);
    facts.text("name", player.name);
    if (entity) facts.id("entity", entity->id);
    facts.flag("connected", player.connected);
    if (hasPublicScore(match, player)) facts.hundredths("score", entity ? entity->score : 0);
    showTeam(match, player.team, facts);
    if (!player.data.empty()) facts.json("data", player.data);
    if (const auto* displays = displaysOf(match, player.id)) displays->custom.show("custom", facts);
  }
}

void showDifficulty(const Match& match, Facts& facts) {
  const Choices& choices = match.stage().choices;
  facts.text("difficulty", nameOf(choices.difficulty));
  if (choices.teamDifficulty.empty()) return;
  const auto byTeam = facts.object("teamDifficulty");
  for (std::size_t team = 0; team < choices.teamDifficulty.size(); ++team) {
    const auto chosen = choices.teamDifficulty[team];
    if (chosen) facts.text(Key(match.game().outline().teams[team].name), nameOf(*chosen));
  }
}

/// A list with a row for each of the leaders, to which `showMore` adds.
void showRows(const Match& match, Key key, std::size_t mostRows, Facts& facts, auto showMore) {
  const auto list = facts.list(key);
  for (const Standing& standing : leaders(match, mostRows)) {
    const auto row = facts.object();
    facts.id("entity", standing.entity);
    facts.integer("place", standing.place);
    showMore(standing.entity);
  }
}

/// What follows an entity's kind and motion.
void showTraits(const Match& match, const Entity& entity, Facts& facts) {
  if (entity.z != 0) facts.hundredths("z", entity.z);
  if (!entity.name.empty()) facts.text("name", entity.name);
  facts.id("player", entity.player);
  if (entity.bot) facts.flag("bot", true);
  showTeam(match, entity.team, facts);
  if (entity.score != 0) facts.hundredths("score", entity.score);
  match.modes().showEntity(entity.id, facts);
  if (match.npcs()) match.npcs()->showEntity(entity, facts);
  match.rules().showEntity(entity, facts);
  if (const auto* role = match.script() ? match.script()->ledger.roles.find(entity.id) : nullptr) {
    role->custom.show("custom", facts);
  }
}

}  // namespace

void showCustom(const Match& match, Facts& facts) {
  if (match.script()) match.script()->ledger.custom.show("custom", facts);
}

void showRoom(const Match& match, Facts& facts) {
  const Stage& stage = match.stage();
  facts.text("phase", nameOf(stage.phase));
  if (stage.phaseEndsAt) facts.integer("phaseEndsAt", *stage.phaseEndsAt);
  facts.integer("round", stage.round);
  showDifficulty(match, facts);
  facts.id("host", match.host());
  match.rules().showRoom(facts);
  showCustom(match, facts);
  showPlayers(match, facts);
  match.modes().showRoom(facts);
  showRows(match, "standings", match.game().viewRadius ? mostStandingRowsInRadius : mostStandingRows, facts,
           [&](EntityId entity) { match.rules().showStanding(entity, facts); });
  if (stage.phase == Phase::finished) showResults(match, "results", mostResultRows, facts);
}

void showEntity(const Match& match, const Entity& entity, Facts& facts) {
  facts.text("kind", entity.kind);
  facts.hundredths("x", entity.position.x);
  facts.hundredths("y", entity.position.y);
  facts.thousandths("heading", entity.heading);
  facts.hundredths("speed", entity.speed);
  showTraits(match, entity, facts);
}

void showAllButMotion(const Match& match, const Entity& entity, Facts& facts) {
  facts.text("kind", entity.kind);
  showTraits(match, entity, facts);
}

void showYou(const Match& match, const Player& player, Facts& facts) {
  facts.id("player", player.id);
  const bool hasEntity = match.stage().world.alive(player.entity);
  if (hasEntity) facts.id("entity", player.entity);
  const auto hud = facts.object("hud");
  if (const auto* displays = displaysOf(match, player.id)) {
    showScriptedHud(match, hasEntity ? player.entity : EntityId{}, displays->hud, facts);
  } else if (hasEntity) {
    match.rules().showHud(player.entity, facts);
  }
}

void showResults(const Match& match, Key key, std::size_t mostRows, Facts& facts) {
  showRows(match, key, mostRows, facts, [&](EntityId id) {
    const Entity& entity = match.stage().world[id];
    if (const Player* player = match.findPlayer(entity.player)) {
      facts.id("player", player->id);
      facts.text("name", player->name);
    } else {
      facts.flag("bot", true);
    }
    showTeam(match, entity.team, facts);
    facts.hundredths("score", entity.score);
    match.rules().showResult(id, facts);
  });
}

}  // namespace gamekeeper
