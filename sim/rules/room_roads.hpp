// The roads of one room, each with the progress of whoever travels it.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/road/progress.hpp"
#include "sim/rules/game.hpp"

namespace gamekeeper {

/// On the road that the rules race on, whoever is not in the race is placed after all who are, and changes no result.
class RoomRoad {
 public:
  /// `race` is the rules' own tracker of this road, if they have one. All four outlive it.
  RoomRoad(std::string_view id, const Road& road, const World& world, ProgressTracker* race)
      : id_(id), road_(road), race_(race), tracker_(road, world) {}

  std::string_view id() const { return id_; }
  const Road& road() const { return road_; }
  /// The first call starts tracking the entity where it is. None unless it is alive.
  std::optional<Progress> progress(EntityId entity);
  /// Leader first. They last until the next call.
  std::span<const Progress> standings();

 private:
  friend class RoomRoads;
  Progress placedAfterRace(Progress progress) const;

  std::string_view id_;
  const Road& road_;
  ProgressTracker* race_;
  ProgressTracker tracker_;
  std::vector<Progress> standings_;
};

class RoomRoads {
 public:
  /// All three outlive it.
  RoomRoads(const Game& game, Stage& stage, Rules& rules);

  /// Null if no road has that id. The pointer lasts as long as the room.
  RoomRoad* find(std::string_view id);

  /// Forgets all progress, and puts the gates in the emptied world.
  void setUpRound();
  /// Call once a tick, after movement.
  void measure();
  void describe(Archive& archive);

 private:
  const RoadPlan& plan_;
  Stage& stage_;
  std::vector<std::unique_ptr<RoomRoad>> roads_;
};

}  // namespace gamekeeper
