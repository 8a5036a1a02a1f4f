#include "sim/rules/sandbox/forager.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gamekeeper::sandbox {
namespace {

struct Level {
  double secondsBetweenLooks = 0;
  /// It runs from a danger within this many cells, and from one that is coming at it within the second.
  double wariness = 0;
  double chasedWariness = 0;
  /// Whether it takes the nearest pickup by its path, rather than any that is near.
  bool measures = false;
  /// Whether it weighs a pickup's points, and leaves one that is past a danger or that a rival is nearer to.
  bool weighs = false;
};

/// By Difficulty.
constexpr std::array<Level, 3> levels{
    {{1, 1.5, 1.5, false, false}, {0.4, 2.5, 4.5, true, false}, {0.1, 1.5, 3, true, true}}};

constexpr std::size_t mostCompared = 6;
constexpr std::size_t mostThreats = 4;
/// In cells: how far off it heeds a danger at all.
constexpr int furthestDanger = 10;
/// It runs on until it is this much further off than where it would start to.
constexpr double breathingRoom = 1.5;
constexpr double shunSeconds = 5;

const Nearby<Whereabouts>& listDangers(const Npcs& npcs, const World& world) {
  thread_local Nearby<Whereabouts> dangers;
  dangers.reset(npcs.all().size());
  for (const Npc& npc : npcs.all()) {
    const Entity* entity = world.find(npc.entity);
    if (entity == nullptr || (!npcs.breedOf(npc).touch.harms() && !npc.demeanour.alert)) continue;
    dangers.add({npc.entity, cellAt(entity->position), entity->position});
  }
  return dangers;
}

/// One look around, and the plan that comes of it.
class Look {
 public:
  Look(Foraging& foraging, const Entity& bot, ForagerMemory& memory)
      : given_(foraging),
        stage_(foraging.stage),
        scene_(foraging.npcs.scene()),
        bot_(bot),
        memory_(memory),
        difficulty_(stage_.difficultyOf(bot)),
        level_(levels[std::to_underlying(difficulty_)]) {
    if (!given_.dangers) given_.dangers = &listDangers(given_.npcs, stage_.world);
  }

  void plan() {
    memory_.looksAt = stage_.tick + stage_.ticksIn(level_.secondsBetweenLooks * stage_.random.between(0.8, 1.2));
    std::erase_if(memory_.shunned, [&](const ForagerMemory::Shunned& each) { return each.until <= stage_.tick; });
    const bool wasRunning = memory_.escape.has_value();
    if (runsAway()) {
      // Or it would walk straight back into the same trouble.
      if (!wasRunning) giveUpGoal();
      memory_.agent.goTo(given_.ground, body(), centreOf(memory_.escape->via));
      return;
    }
    if (memory_.goal && !isStillWorthIt(wasRunning)) giveUpGoal();
    if (!memory_.pickup) choosePickup();
    if (!memory_.goal) chooseHaunt();
    if (memory_.goal) {
      memory_.agent.goTo(given_.ground, body(), *memory_.goal);
    } else {
      memory_.agent.stop();
    }
  }

 private:
  Disc body() const { return {bot_.position, bot_.radius}; }
  double distanceTo(Vec2 place) const { return length(place - bot_.position); }
  double sightRange() const { return given_.fog ? given_.fog->range() * bot_.effects.sight : anyRange; }
  bool knowsOf(Vec2 place) const {
    return given_.fog == nullptr || scene_.sees(bot_, given_.fog->reaching(sightRange()), place);
  }
  bool reaches(Vec2 place) const { return given_.ground.connected(cellAt(bot_.position), cellAt(place)); }
  const PlannedPickup& planned(std::size_t pickup) const { return given_.pickups.plan().pickups[pickup]; }

  bool runsAway() {
    std::array<Vec2, mostThreats> threats;
    std::size_t count = 0;
    bool pressed = false;
    given_.dangers->each(cellAt(bot_.position), furthestDanger, [&](const Whereabouts& danger) {
      if (!knowsOf(danger.position) || !scene_.ground().connected(cellAt(bot_.position), danger.cell)) return;
      const Entity& npc = stage_.world[danger.id];
      const bool chases = npc.speed > 0 && dot(unitVector(npc.heading), normalised(bot_.position - npc.position)) > 0.8;
      const double wariness = (chases ? level_.chasedWariness : level_.wariness) + (memory_.escape ? breathingRoom : 0);
      const bool presses =
          distanceTo(danger.position) < wariness && scene_.ground().lineOfSight(cellAt(bot_.position), danger.cell);
      pressed = pressed || presses;
      if (count < threats.size()) {
        threats[count++] = danger.position;
        return;
      }
      Vec2& furthest = *std::ranges::max_element(threats, {}, [&](Vec2 threat) { return distanceTo(threat); });
      if (distanceTo(danger.position) < distanceTo(furthest)) furthest = danger.position;
    });
    if (!pressed) {
      memory_.escape.reset();
      return false;
    }
    memory_.escape = findEscape(scene_, bot_, std::span(threats).first(count), difficulty_, memory_.escape);
    return true;
  }

  void giveUpGoal() {
    if (memory_.pickup) memory_.shunned.push_back({*memory_.pickup, stage_.tick + stage_.ticksIn(shunSeconds)});
    memory_.pickup.reset();
    memory_.goal.reset();
  }

  bool isStillWorthIt(bool wasRunning) const {
    if (!reaches(*memory_.goal) || (memory_.agent.arrived() && !wasRunning)) return false;
    return !memory_.pickup || !knowsOf(*memory_.goal) || given_.pickups.lies(*memory_.pickup);
  }

  bool tempts(std::size_t pickup) const {
    const PlannedPickup& each = planned(pickup);
    return given_.pickups.lies(pickup) && (each.points > 0 || (each.mode && each.points == 0)) &&
           std::ranges::count(memory_.shunned, pickup, &ForagerMemory::Shunned::pickup) == 0 &&
           knowsOf(each.disc.centre) && reaches(each.disc.centre);
  }

  /// Nearest first, each with its distance as the crow flies.
  std::span<const std::pair<double, std::size_t>> nearPickups() const {
    thread_local std::vector<std::pair<double, std::size_t>> found;
    const Grid& grid = given_.ground.map().grid();
    const double range = std::min<double>(sightRange(), grid.width() + grid.height());
    for (double reach = std::min(range, 8.0);; reach = std::min(range, 3 * reach)) {
      found.clear();
      given_.pickups.plan().tree.sweep({bot_.position, reach}, bot_.position, [&](std::size_t pickup, double /*at*/) {
        if (tempts(pickup)) found.emplace_back(distanceTo(planned(pickup).disc.centre), pickup);
      });
      if (found.size() >= mostCompared || reach >= range) break;
    }
    std::ranges::sort(found);
    return std::span(found).first(std::min(found.size(), mostCompared));
  }

  /// Whether the straight way to a place passes a danger that is near already.
  bool leadsIntoDanger(Vec2 place) const {
    return given_.dangers->any(cellAt(bot_.position), furthestDanger, [&](const Whereabouts& danger) {
      const double fraction = nearestFraction(bot_.position, place, danger.position);
      const Vec2 passing = mix(bot_.position, place, fraction);
      return fraction > 0 && length(passing - danger.position) < level_.chasedWariness && knowsOf(danger.position) &&
             scene_.ground().lineOfSight(danger.cell, cellAt(passing));
    });
  }

  /// The lower the better.
  double costOf(const PlannedPickup& pickup) const {
    thread_local Path path;
    const Vec2 place = pickup.disc.centre;
    given_.ground.findPath(cellAt(bot_.position), cellAt(place), path);
    if (!level_.weighs) return path.length();
    const auto isRival = [&](const Whereabouts& other) {
      return other.id != bot_.id && length(other.position - place) < distanceTo(place) - 1 && knowsOf(other.position) &&
             scene_.ground().lineOfSight(other.cell, cellAt(place));
    };
    const bool contested = scene_.all(playerKind).any(cellAt(place), furthestDanger, isRival);
    return (path.length() + 2) * (contested ? 3 : 1) * (leadsIntoDanger(place) ? 3 : 1) / std::max(pickup.points, 1.0);
  }

  void choosePickup() {
    const auto near = nearPickups();
    if (near.empty()) return;
    const std::size_t chosen =
        level_.measures
            ? std::ranges::min(near, {}, [&](const auto& each) { return costOf(planned(each.second)); }).second
            : near[stage_.random.below(near.size())].second;
    memory_.pickup = static_cast<std::uint32_t>(chosen);
    memory_.goal = planned(chosen).disc.centre;
  }

  /// One of the game's haunts, or from where none can be reached, a place nearby.
  void chooseHaunt() {
    const std::vector<Cell>& haunts = given_.npcs.plan().haunts;
    const auto draw = [&] { return centreOf(haunts[stage_.random.below(haunts.size())]); };
    Vec2 haunt = draw();
    for (std::size_t tries = 1; tries < mostCompared && leadsIntoDanger(haunt); ++tries) haunt = draw();
    const Vec2 nearby = bot_.position + unitVector(tau * stage_.random.unit()) * 3;
    if (reaches(haunt) || reaches(nearby)) memory_.goal = reaches(haunt) ? haunt : nearby;
  }

  Foraging& given_;
  Stage& stage_;
  Scene& scene_;
  const Entity& bot_;
  ForagerMemory& memory_;
  Difficulty difficulty_;
  const Level& level_;
};

}  // namespace

Vec2 forage(Foraging& foraging, const Entity& bot, ForagerMemory& memory) {
  const bool turns = memory.escape && memory.escape->turnsAt(bot.position);
  if (turns || foraging.stage.tick >= memory.looksAt) Look(foraging, bot, memory).plan();
  const double stride = foraging.speed * bot.effects.speed * foraging.stage.secondsPerTick();
  return memory.agent.course(foraging.ground, {bot.position, bot.radius}, stride);
}

void showForagerMind(const ForagerMemory& memory, const Pickups& pickups, Mind& mind) {
  mind.brain = "forager";
  mind.state = memory.goal ? "exploring" : "idle";
  showWay(memory.agent, mind);
  if (memory.escape) {
    showEscape(*memory.escape, mind);
  } else if (memory.pickup) {
    mind.state = "collecting";
    mind.target = pickups.entityOf(*memory.pickup);
  }
}

}  // namespace gamekeeper::sandbox
