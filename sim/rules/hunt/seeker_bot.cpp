// Makes a team of seeker bots through what each one's step is given.
//
// A dumb one gets what it sees and hears, and dawdles. A normal one also gets a beat of its own, and the cells that the
// team has seen as visited. A smart one also gets the team's sightings, or as a lure the place where it can head the
// hider off.
#include "sim/rules/hunt/bots.hpp"

namespace gamekeeper::hunt {
namespace {

/// The decisions that a seeker spends around a cut-off where the hider never came.
constexpr int cutOffPatience = 4;
/// A cut-off is worked out again after this many decisions. More often is no better, and costs a search each time.
constexpr int planDecisions = 3;

thread_local std::vector<Cell> lures;

class Briefing {
 public:
  Briefing(Round& round, const Lookout& self)
      : round_(round),
        board_(round.settings.board()),
        self_(self),
        seeker_(round.seekerRows[self.row]),
        memory_(seeker_.memory),
        situation_{.cell = self.cell,
                   .difficulty = round.stage.difficultyOf(round.stage.world[seeker_.entity]),
                   .isActive = [this](std::optional<EntityId> id) { return isInPlay(id); },
                   .random = &round.stage.random,
                   .teamVisited = &round.swept} {}

  std::optional<Direction> decide() {
    lures.clear();
    seeker_.planLasts = std::max(0, seeker_.planLasts - 1);
    chooseQuarry();
    if (quarry_) {
      giveChase();
    } else if (!isSmart() || !memory_.lastSeen) {
      round_.listen(self_.cell, memory_.route, lures);
    }
    situation_.lures = lures;

    const bool busy = quarry_ || !lures.empty() || memory_.lastSeen;
    const bool dumb = situation_.difficulty == Difficulty::dumb;
    if (dumb && !quarry_ && dawdles()) {
      seeker_.alert = busy ? Alert::searching : Alert::calm;
      return std::nullopt;
    }
    if (dumb) {
      freshenTrail();
    } else {
      giveBeat(busy);
    }
    if ((dumb && !busy) || (seeker_.turnedBack && situation_.visible.empty())) forbidTurningBack();

    const SeekerStep step = seek(board_, situation_, memory_);
    seeker_.stage = step.stage;
    seeker_.turnedBack = step.direction == opposite(self_.facing);
    seeker_.alert = quarry_ ? Alert::chasing : step.alert();
    return step.direction;
  }

 private:
  bool isSmart() const { return situation_.difficulty == Difficulty::smart; }
  bool isInPlay(std::optional<EntityId> id) const {
    const Entity* entity = id ? round_.stage.world.find(*id) : nullptr;
    return entity != nullptr && entity->inPlay;
  }

  /// The step is given only the nearest on foot. Given two, it could be torn between them on either side of a pond.
  void chooseQuarry() {
    const auto consider = [&](const Hider& hider) {
      if (!board_.reaches(self_.cell, hider.cell) || (quarry_ && quarry_->id == hider.entity)) return;
      if (quarry_ && stepsBetween(board_, self_.cell, hider.cell) >= stepsBetween(board_, self_.cell, quarry_->cell))
        return;
      quarry_ = {hider.entity, hider.cell};
    };
    if (const Posse* posse = posseJoined()) consider(round_.hiderRows[posse->quarry.row]);
    round_.lookouts[hiders].members().each(self_.cell, static_cast<int>(self_.range), [&](const Lookout& other) {
      const Hider& hider = round_.hiderRows[other.row];
      if (hider.spotted && round_.lookouts[seekers].sees(self_, hider.cell)) consider(hider);
    });
  }

  const Posse* posseJoined() const {
    const std::optional<Round::Call>& call = round_.calls[self_.row];
    return call && isSmart() ? &round_.posses[call->posse] : nullptr;
  }

  void giveChase() {
    const Posse* posse = posseJoined();
    const bool called = posse != nullptr && posse->quarry.cell == quarry_->cell;
    if (!called) {
      seeker_.cutOff.reset();
    } else if (seeker_.planLasts == 0 || seeker_.cutOff == self_.cell || memory_.lastSeenId != quarry_->id) {
      seeker_.cutOff = posse->cutOff(board_, round_.calls[self_.row]->member);
      seeker_.planLasts = planDecisions;
    }
    const std::optional<Cell> cutOff = seeker_.cutOff;
    if (!cutOff) {
      situation_.visible = std::span(&*quarry_, 1);
      return;
    }
    lures.push_back(*cutOff);
    // If the side loses sight of the hider, this is where it is likely to turn up.
    memory_.forgetSighting();
    memory_.lastSeen = cutOff;
    memory_.lastSeenId = quarry_->id;
    memory_.ttl = board_.leastSteps(self_.cell, *cutOff) + cutOffPatience;
  }

  /// A seeker that is called away gives its beat up, and afterwards takes one near where the trail went cold.
  void giveBeat(bool busy) {
    const Settings& settings = round_.settings;
    const Glimpse seen =
        Glimpse::from(settings.ground.walls, self_.cell) & settings.seekerCones.facing(self_.facing, self_.range);
    seen.addTo(round_.swept, self_.cell);
    if (busy) seeker_.beat.reset();
    situation_.beat = seeker_.beat ? settings.beats[*seeker_.beat].box : CellBox{self_.cell, self_.cell};
    if (busy || nextToSweep(board_, situation_, memory_)) return;

    const Tick now = round_.stage.tick;
    if (seeker_.beat) round_.beatClaimedAt[*seeker_.beat] = now;
    seeker_.beat = settings.beats.mostOverdue(board_, self_.cell, round_.beatClaimedAt, now);
    round_.beatClaimedAt[*seeker_.beat] = now;
    situation_.beat = settings.beats[*seeker_.beat].box;
    round_.swept.erase(*situation_.beat);
    seen.addTo(round_.swept, self_.cell);
    memory_.sweptTo.reset();
  }

  /// For one second in every three, each dumb seeker at its own time.
  bool dawdles() const {
    const Stage& stage = round_.stage;
    return (stage.tick / stage.tickRate + seeker_.entity.generation) % 3 == 0;
  }

  /// With no sweep to start again, a dumb seeker would soon have visited everything, and could circle in a nook.
  void freshenTrail() {
    if (seeker_.stage != SeekerStage::any) return;
    constexpr Cell corner{3, 3};
    round_.swept.erase(overlapOf({self_.cell - corner, self_.cell + corner}, board_.bounds()));
  }

  /// A random walk that may turn back at every cell shuffles on the spot, and so does a seeker whose goal keeps
  /// changing.
  void forbidTurningBack() {
    Directions onward = board_.exits(self_.cell);
    if (onward.count() > 1) onward.remove(opposite(self_.facing));
    situation_.legal = onward;
  }

  Round& round_;
  const Board& board_;
  const Lookout& self_;
  Seeker& seeker_;
  SeekerMemory& memory_;
  SeekerSituation situation_;
  std::optional<Quarry> quarry_;
};

}  // namespace

std::optional<Direction> decideForSeeker(Round& round, const Lookout& self) { return Briefing(round, self).decide(); }

}  // namespace gamekeeper::hunt
