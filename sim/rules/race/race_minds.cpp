// What an admin is shown of the drivers' thinking, and of the lines that they follow.
#include "sim/ai/mind.hpp"
#include "sim/rules/race/race.hpp"

namespace gamekeeper {
namespace {

constexpr std::size_t mostLinePoints = 4000;
/// A driver's path shows this much of the way ahead, or the whole of a longer merge.
constexpr double foreseenSeconds = 2.5;
constexpr int foreseenPlaces = 20;

Vec2 placeOn(const Course& course, const Road& road, const Car& car, double metresAhead) {
  const double s = car.where.s + metresAhead;
  return road.at(s).beside(course.line().at(road.between(s)).offset + course.astrayAt(metresAhead));
}

std::string_view stateOf(const Driver& driver) {
  if (driver.around.alongside) return "sideBySide";
  if (driver.attackSeconds > 0 && driver.lane != Lane::fastest) return "overtaking";
  return driver.around.heldUp ? "following" : "racing";
}

}  // namespace

void Race::showMind(const Entity& entity, Mind& mind) const {
  const Racer* racer = racers_.find(entity.id);
  if (racer == nullptr) return;
  const auto index = static_cast<std::size_t>(racer - &racers_[0]);
  const Car& car = traffic_.cars()[index];
  mind.brain = "driver";
  mind.details.text("lane", nameOf(racer->driver.lane));
  mind.details.hundredths("throttle", car.pedals.throttle);
  mind.details.hundredths("brake", car.pedals.brake);
  mind.details.hundredths("steer", car.pedals.steer);
  mind.state = "parked";
  if (parks(*racer)) return;

  const auto aim = racer->driver.aim(traffic_, index, settings_.lines, stage_.difficultyOf(entity));
  mind.state = aim ? stateOf(racer->driver) : "turningRound";
  if (!aim) return;
  mind.wantedSpeed = aim->speed;
  mind.goal = placeOn(aim->course, road_, car, aim->course.mergeM());
  const double reachM = std::max(aim->course.mergeM(), foreseenSeconds * car.speed());
  for (int place = 1; place <= foreseenPlaces; ++place) {
    mind.passThrough(placeOn(aim->course, road_, car, reachM * place / foreseenPlaces));
  }
}

void Race::showGuides(Facts& facts) const {
  const auto samples = road_.samples().first(road_.samples().size() - (road_.closed() ? 1 : 0));
  const std::size_t stride = samples.size() / mostLinePoints + 1;
  for (const Lane lane : {Lane::fastest, Lane::left, Lane::right}) {
    const auto guide = facts.object(Key(nameOf(lane)));
    facts.text("kind", lane == Lane::fastest ? "racingLine" : "lane");
    facts.flag("closed", road_.closed());
    const auto points = facts.list("points");
    for (std::size_t index = 0; index < samples.size(); index += stride) {
      const LinePoint& onLine = settings_.lines[lane].points[index];
      const Vec2 place = samples[index].beside(onLine.offset);
      const double speed = std::min(std::sqrt(onLine.limitSquared), settings_.car.topSpeed);
      const auto point = facts.list();
      for (const double number : {place.x, place.y, speed}) facts.hundredths({}, number);
    }
  }
}

}  // namespace gamekeeper
