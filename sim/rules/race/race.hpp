// One room's race: grid, laps and results.
#pragma once

#include <optional>
#include <vector>

#include "sim/road/driver.hpp"
#include "sim/road/progress.hpp"
#include "sim/rules/race/marshal.hpp"
#include "sim/rules/race/starting_grid.hpp"
#include "sim/rules/rules.hpp"

namespace gamekeeper {

struct RaceSettings {
  Outline outline;
  /// Its frame is the world's.
  Road road;
  CarSpec car;
  /// In grid order, each with its own difficulty or none for the room's.
  std::vector<std::optional<Difficulty>> bots;
  OptionId laps{};
  /// The longest that a race lasts, and that it goes on after the winner. Left out, they follow from the road.
  std::optional<double> raceSeconds;
  std::optional<double> graceSeconds;
  StartingGrid grid;
  RacingLines lines;
};

class Race final : public Rules {
 public:
  Race(const RaceSettings& settings, Stage& stage);

  void setUpRound() override;
  EntityId enter(std::optional<Team> team) override;
  void exit(EntityId entity) override;
  void beginPlay() override;
  void steer(EntityId entity, const Input& input) override;
  Result<> act(EntityId entity, std::size_t action) override;
  void push(EntityId entity, Vec2 velocity) override;
  void halt(EntityId entity) override;

  void move() override;
  void measure() override;
  void decide() override;
  ProgressTracker* tracker() override { return &tracker_; }

  std::span<const Standing> standings() const override { return standings_; }
  void showRoom(Facts& facts) const override;
  void showEntity(const Entity& entity, Facts& facts) const override;
  void showHud(EntityId entity, Facts& facts) const override;
  void showStanding(EntityId entity, Facts& facts) const override;
  std::optional<bool> hasFinished(EntityId entity) const override { return racers_.find(entity)->finished; }
  void showResult(EntityId entity, Facts& facts) const override;
  void showMind(const Entity& entity, Mind& mind) const override;
  void showGuides(Facts& facts) const override;

  void describe(Archive& archive) override;

 private:
  /// It has the same index as its car.
  struct Racer {
    EntityId entity;
    int gridSlot = 0;
    Driver driver;
    Marshal marshal;
    /// The laps that have been announced and scored, which reversing does not take back.
    int lapsScored = 0;
    bool finished = false;
    int offRoadTicks = 0;
    int putBacks = 0;
    /// The first tick on which it may ask to be put back again.
    Tick mayResetAt = 0;

    void describe(Archive& archive) {
      archive(entity, gridSlot, driver, marshal, lapsScored, finished, offRoadTicks, putBacks, mayResetAt);
    }
  };

  int laps() const { return static_cast<int>(stage_.choices[settings_.laps]); }
  bool parks(const Racer& racer) const { return racer.finished && !road_.closed(); }
  int freeGridSlot() const;
  EntityId lineUp(int slot);
  void readEntities();
  void writeEntity(const Car& car);
  void marshalCars();
  void putBack(std::size_t index, PutBack reason);
  void trackProgress();
  void driveBots();
  void scoreLap(std::size_t index, const Progress& progress);
  void listStandings();
  Tick lastTick() const;
  void beginGrace(double winnerSeconds);
  void endRoundIfOver();

  const RaceSettings& settings_;
  const Road& road_;
  Stage& stage_;
  Traffic traffic_;
  ProgressTracker tracker_;
  PerEntity<Racer> racers_;
  bool won_ = false;
  /// Not saved: the length of this tick's steps, and the tracker's order.
  double stepSeconds_ = 0;
  std::vector<Standing> standings_;
};

}  // namespace gamekeeper
