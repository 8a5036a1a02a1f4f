#include "sim/rail/rail_bots.hpp"

#include <algorithm>

#include "sim/rail/duel.hpp"
#include "sim/rail/lookahead.hpp"

namespace gamekeeper {
namespace {

/// In steps: how far the rivals may fall behind what was expected of them.
constexpr double grace = 4;
/// Two bots that both insist on the best branch can keep colliding, so after a repeat each may give way.
constexpr double giveWayChance = 0.5;

}  // namespace

RailBots::RailBots(const Railway& railway, const Landmarks& landmarks)
    : railway_(railway),
      landmarks_(landmarks),
      routes_(railway.track(), crashCostOf(railway.model())),
      shortCuts_(railway.track(), routes_.crashCost(), TurnBack::anywhereItCan) {}

std::optional<Turn> RailBots::choose(const Carriage& carriage, Difficulty difficulty, RailBotMemory& memory,
                                     Random& random) {
  if (!railway_.track().waysOn(carriage.to).isJunction()) return std::nullopt;
  routes_.planTo(railway_.token().tile);
  const bool justCrashed = std::exchange(memory.crashes, carriage.crashes) != carriage.crashes;
  const bool givesWay = justCrashed && carriage.isShaken() && random.chance(giveWayChance);
  if (givesWay || (difficulty == Difficulty::dumb && random.chance(wrongBranchChance))) {
    return wrongBranch(carriage.to, random);
  }
  return difficulty == Difficulty::smart ? chooseAmongRivals(carriage, memory) : routes_.bestStep(carriage.to).turn;
}

const Routes& RailBots::routesToToken(Difficulty difficulty) const {
  Routes& routes = difficulty == Difficulty::smart ? shortCuts_ : routes_;
  routes.planTo(railway_.token().tile);
  return routes;
}

Turn RailBots::wrongBranch(Approach junction, Random& random) const {
  const Turn best = routes_.bestStep(junction).turn;
  const Ways ways = railway_.track().waysOn(junction);
  const Turn drawn = ways.turns[random.below(ways.count - 1U)];
  return drawn == best ? ways.turns[ways.count - 1U] : drawn;
}

Turn RailBots::chooseAmongRivals(const Carriage& carriage, RailBotMemory& memory) {
  shortCuts_.planTo(railway_.token().tile);
  const RailTraffic traffic(railway_, routes_, carriage);
  const Lookahead lookahead{shortCuts_, traffic, landmarks_, carriage.to};
  if (traffic.taker() == nullptr || !areRivalsOnCourse(carriage, traffic, memory)) return lookahead.quickestDash();

  const double lead = traffic.stepsUntilTaken() - shortCuts_.costFrom(carriage.to);
  // In a crowd, only those with a chance of this token pay for a duel.
  if (lead > -strikingDistance || !traffic.hasBystanders()) {
    if (const auto turn = Duel{railway_, shortCuts_, routes_, traffic, landmarks_}.bestTurn(carriage)) return *turn;
  }
  // After a winning token there is no next one to be placed for.
  const bool lastToken = traffic.taker()->tokens + 1 >= railway_.tokensToWin();
  return lead >= 0 || lastToken ? lookahead.quickestDash() : lookahead.bestReposition();
}

/// A rival may be idle or lost, and a plan that waits on them would never end.
bool RailBots::areRivalsOnCourse(const Carriage& carriage, const RailTraffic& traffic, RailBotMemory& memory) const {
  const CarriageModel model = carriage.tuned(railway_.model());
  const double secondsPerStep = 1 / std::max(model.topSpeed, 1e-3);
  const Token& token = railway_.token();
  const double due = token.age + (traffic.stepsUntilTaken() + model.lagFrom(carriage.speed)) * secondsPerStep;
  // A rival that has been blocked is late through no fault of its own, which is allowed for once a token.
  const bool blocked = traffic.taker()->collidedOn == token.number;
  if (memory.token != token.number || (blocked && !memory.rivalBlocked)) {
    memory = {token.number, due, blocked, memory.crashes};
  }
  return due <= memory.rivalDue + grace * secondsPerStep && traffic.taker()->pace > 0;
}

}  // namespace gamekeeper
