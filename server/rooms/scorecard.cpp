#include "server/rooms/scorecard.hpp"

#include <algorithm>

#include "sim/core/facts_json.hpp"

namespace gamekeeper {

bool awaitsResult(const Match& match, const Player& player) {
  return match.stage().phase == Phase::playing && match.stage().world.alive(player.entity) &&
         match.rules().hasFinished(player.entity).value_or(false);
}

std::vector<Scorecard::StandIn>::iterator Scorecard::placeOf(PlayerId player) {
  return std::ranges::lower_bound(standIns_, player, {}, &StandIn::player);
}

void Scorecard::noteTick(const Match& match) {
  if (match.stage().phase != Phase::playing) return;
  for (const Player& player : match.players()) {
    if (player.connected || !player.entity || awaitsResult(match, player)) continue;
    auto place = placeOf(player.id);
    if (place == standIns_.end() || place->player != player.id) place = standIns_.insert(place, {player.id});
    ++place->ticks;
  }
}

void Scorecard::showSeat(const Match& match, const Player& player, Facts& facts) {
  const Entity* entity = match.stage().world.find(player.entity);
  facts.id("player", player.id);
  facts.text("name", player.name);
  if (!player.userId.empty()) facts.text("userId", player.userId);
  if (player.team) facts.text("team", match.game().outline().teams[*player.team].name);
  facts.hundredths("score", entity ? entity->score : 0);
  const auto standIn = placeOf(player.id);
  const bool hadBot = standIn != standIns_.end() && standIn->player == player.id;
  facts.integer("botTicks", hadBot ? standIn->ticks : 0);
  if (hadBot) standIns_.erase(standIn);
}

void Scorecard::noteLeaving(const Match& match, PlayerId id) {
  const Player& player = *match.findPlayer(id);
  if (match.stage().phase != Phase::playing || !player.entity) return;
  Facts row;
  showSeat(match, player, row);
  row.flag("finished", false);
  row.flag("left", true);
  if (leavers_.size() >= mostLeaversInResult) leavers_.erase(leavers_.begin());
  leavers_.push_back(toJson(row));
}

void Scorecard::close(const Match& match, Facts& facts) {
  const auto seats = facts.list("seats");
  for (const Standing& standing : match.rules().standings()) {
    const Player* player = match.findPlayer(match.stage().world[standing.entity].player);
    if (player == nullptr) continue;
    const auto row = facts.object();
    showSeat(match, *player, facts);
    facts.integer("place", standing.place);
    facts.flag("finished", match.rules().hasFinished(standing.entity).value_or(true));
    const auto figures = facts.object("figures");
    match.rules().showResult(standing.entity, facts);
  }
  for (const std::string& row : leavers_) facts.json({}, row);
  standIns_.clear();
  leavers_.clear();
}

}  // namespace gamekeeper
