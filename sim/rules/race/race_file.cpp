#include "sim/rules/race/race_file.hpp"

#include "sim/rules/bots.hpp"
#include "sim/rules/race/race.hpp"
#include "sim/rules/road_plan.hpp"

namespace gamekeeper {
namespace {

constexpr int mostRaceBots = 1000;
constexpr int usualSeats = 8;
constexpr int usualBots = 5;
constexpr int usualLaps = 3;
constexpr int mostLaps = 1000;
/// A road must be this much wider than the car.
constexpr double spareWidthM = 1;

CarSpec readCar(const Field& field) {
  constexpr Range force{0.5, 200, "metres a second squared"};
  CarSpec car;
  car.grip = field["grip"].number(force, car.grip);
  car.acceleration = field["acceleration"].number(force, car.acceleration);
  car.braking = field["braking"].number(force, car.braking);
  car.topSpeed = field["topSpeed"].number({1, 300, "metres a second"}, car.topSpeed);
  const CarSpec usual;
  car.width = field["width"].number({0.2, 10, "metres"}, car.width);
  car.length = field["length"].number({car.width, 30, "metres"}, usual.length * (car.width / usual.width));
  car.turningRadius =
      field["turningRadius"].number({0.2, 50, "metres"}, usual.turningRadius * (car.length / usual.length));
  return car;
}

std::optional<double> readSeconds(const Field& field, Range range) {
  return field ? std::optional(field.number(range)) : std::nullopt;
}

OptionId offerLaps(GameFile& file, const Road& road) {
  const Field field = file["laps"];
  const int laps = field.count(1, mostLaps, road.closed() ? usualLaps : 1);
  if (!road.closed() && laps > 1) field.refuse(R"(use 1, since the road's ends do not meet, or add "closed": true)");
  const int most = road.closed() ? std::max(laps, 100) : 1;
  return file.offer({"laps", {1, static_cast<double>(most)}, static_cast<double>(laps), true});
}

RaceSettings readSettings(GameFile& file) {
  const CarSpec car = readCar(file["car"]);
  const Road road = readRoad(file, car.width + spareWidthM).inWorld();
  const auto bots = readBots(file["bots"], mostRaceBots, usualBots);
  const int seats = file["seats"].count(1, mostSeats, usualSeats);
  // Not written in place: GCC 12 destroys a nested aggregate twice when a later member's reader throws.
  const Outline outline{
      .controls = Controls::pedals,
      .seats = seats,
      .bots = static_cast<int>(bots.size()),
      .actions = {"reset"},
      .topics = {"race.lap", "race.finished", "race.offRoad", "race.wrongWay", "race.barrier", "race.putBack"},
      .pickupRadius = 1.5};
  return {.outline = outline,
          .road = road,
          .car = car,
          .bots = bots,
          .laps = offerLaps(file, road),
          .raceSeconds = readSeconds(file["raceSeconds"], above(0, mostSeconds, "seconds")),
          .graceSeconds = readSeconds(file["graceSeconds"], {0, mostSeconds, "seconds"}),
          .grid = StartingGrid(road, car, seats + static_cast<int>(bots.size())),
          .lines = RacingLines(road, car)};
}

void showCar(const CarSpec& car, Facts& facts) {
  const auto members = facts.object("car");
  facts.hundredths("grip", car.grip);
  facts.hundredths("acceleration", car.acceleration);
  facts.hundredths("braking", car.braking);
  facts.hundredths("topSpeed", car.topSpeed);
  facts.hundredths("length", car.length);
  facts.hundredths("width", car.width);
  facts.hundredths("turningRadius", car.turningRadius);
}

class RaceRuleSet final : public RuleSet {
 public:
  explicit RaceRuleSet(GameFile& file) : settings_(readSettings(file)) {}

  const Outline& outline() const override { return settings_.outline; }
  std::unique_ptr<Rules> makeRules(Stage& stage) const override { return std::make_unique<Race>(settings_, stage); }
  Vec2 readPlace(const Field& at) const override { return readPlaceOnRoad(at, settings_.road); }
  void showWorld(Facts& facts) const override { showCar(settings_.car, facts); }
  const Road* road() const override { return &settings_.road; }

 private:
  RaceSettings settings_;
};

}  // namespace

std::unique_ptr<const RuleSet> loadRace(GameFile& file) { return std::make_unique<RaceRuleSet>(file); }

}  // namespace gamekeeper
