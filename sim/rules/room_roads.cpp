#include "sim/rules/room_roads.hpp"

#include <algorithm>

namespace gamekeeper {

std::optional<Progress> RoomRoad::progress(EntityId entity) {
  if (const Progress* racer = race_ ? race_->tracked(entity) : nullptr) return *racer;
  const Progress* other = tracker_.progress(entity);
  return other ? std::optional(placedAfterRace(*other)) : std::nullopt;
}

std::span<const Progress> RoomRoad::standings() {
  standings_.clear();
  if (race_) {
    for (const Progress* racer : race_->standings()) standings_.push_back(*racer);
  }
  for (const Progress* other : tracker_.standings()) standings_.push_back(placedAfterRace(*other));
  return standings_;
}

Progress RoomRoad::placedAfterRace(Progress progress) const {
  if (race_ && !race_->standings().empty()) progress.place += race_->standings().back()->place;
  return progress;
}

RoomRoads::RoomRoads(const Game& game, Stage& stage, Rules& rules) : plan_(game.roads), stage_(stage) {
  if (const Road* road = game.ruleSet->road()) {
    roads_.push_back(std::make_unique<RoomRoad>(plan_.mainId, *road, stage.world, rules.tracker()));
  }
  for (const auto& [id, road] : plan_.others) {
    roads_.push_back(std::make_unique<RoomRoad>(id, road, stage.world, nullptr));
  }
}

RoomRoad* RoomRoads::find(std::string_view id) {
  const auto found = std::ranges::find(roads_, id, &RoomRoad::id);
  return found != roads_.end() ? found->get() : nullptr;
}

void RoomRoads::setUpRound() {
  for (const auto& road : roads_) road->tracker_.restart();
  for (const PlannedRoad& planned : plan_.others) spawnGates(planned.road, stage_.world);
}

void RoomRoads::measure() {
  for (const auto& road : roads_) road->tracker_.step(stage_.secondsPerTick());
}

void RoomRoads::describe(Archive& archive) {
  for (const auto& road : roads_) archive(road->tracker_);
}

}  // namespace gamekeeper
