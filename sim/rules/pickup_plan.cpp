#include "sim/rules/pickup_plan.hpp"

#include <algorithm>

#include "sim/content/map_object.hpp"
#include "sim/rules/game_file.hpp"

namespace gamekeeper {
namespace {

/// All but its place.
PlannedPickup readPickup(const Field& field, const Game& game) {
  PlannedPickup pickup{.kind = field["kind"].name("pickup"),
                       .disc = {.radius = field["radius"].number(above(0, 1000), game.outline().pickupRadius)}};
  if (const Field mode = field["mode"]) pickup.mode = readModeId(mode, game.modes.set);
  pickup.points = field["points"].number({-1e6, 1e6}, pickup.mode ? 0 : 1);
  if (const Field respawn = field["respawn"]) pickup.respawn = respawn.number(above(0, mostSeconds, "seconds"));
  if (const Field team = field["team"]) pickup.team = game.readTeam(team);
  return pickup;
}

/// Everybody knows where a pickup lies, so whatever it changes in public says where its taker is.
void noteGiveaway(const PlannedPickup& pickup, Game& game) {
  const bool startsRoomMode = pickup.mode && game.modes.modes[*pickup.mode].scope == ModeScope::room;
  if (!game.ruleSet->hasFog() || (pickup.points == 0 && !startsRoomMode)) return;
  std::string note = fmt::format(
      R"(The pickup {} {}, which everybody can see despite the fog, so it can tell opponents where its taker is. )"
      R"(To keep that hidden, give it "points": 0 and a mode with "scope": "entity".)",
      quote(pickup.kind), startsRoomMode ? "starts a room mode" : "changes a score");
  if (std::ranges::count(game.notes, note) == 0) game.notes.push_back(std::move(note));
}

}  // namespace

PickupPlan readPickups(GameFile& file, const Game& game) {
  PickupPlan plan;
  std::vector<Disc> discs;
  for (const Field& item : file.itemsWithObjects("pickups", mostPickups, Role::pickup)) {
    PlannedPickup pickup = readPickup(item, game);
    noteGiveaway(pickup, file.game());
    for (const Field& place : item["at"].places(mostPickups)) {
      if (discs.size() == mostPickups) place.fail(fmt::format("a game may have at most {} pickups", mostPickups));
      pickup.disc.centre = game.ruleSet->readPlace(place);
      plan.pickups.push_back(pickup);
      discs.push_back(pickup.disc);
    }
  }
  plan.tree = DiscTree(discs);
  return plan;
}

}  // namespace gamekeeper
