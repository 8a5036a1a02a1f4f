// The cars on one road, moved together and kept in their order along it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/core/per_entity.hpp"
#include "sim/road/car.hpp"

namespace gamekeeper {

/// Cars meet only those near them along the road, so the two levels of a crossing stay apart even with no heights.
class Traffic {
 public:
  /// The road outlives it.
  Traffic(const Road& road, const CarSpec& spec) : road_(road), spec_(spec) {}

  const Road& road() const { return road_; }
  const CarSpec& spec() const { return spec_; }
  /// In the order that they were added.
  const PerEntity<Car>& cars() const { return cars_; }
  Car& operator[](std::size_t index) { return cars_[index]; }

  /// Stands a car on the road. The reference lasts until the next add or remove.
  Car& add(EntityId entity, double s, double offset);
  void remove(EntityId entity);
  void clear();
  /// Stands a car somewhere else.
  void carry(Car& car, double s, double offset);
  /// Moves a car to anywhere at all, at the speed that it has.
  void teleport(Car& car, Vec2 position);

  /// Into how many steps to cut a tick, so that none is long enough to pass through anything.
  int stepsIn(double seconds) const;
  void step(double seconds);

  /// Calls `visit(other, metres)` for up to `most` cars within `rangeM` ahead of car `index`, nearest first.
  void forEachAhead(std::size_t index, double rangeM, std::size_t most, auto visit) const {
    walk<1>(index, rangeM, most, [&](std::size_t other, double metres) { visit(cars_[other], metres); });
  }
  void forEachBehind(std::size_t index, double rangeM, std::size_t most, auto visit) const {
    walk<-1>(index, rangeM, most, [&](std::size_t other, double metres) { visit(cars_[other], metres); });
  }

  void describe(Archive& archive);

 private:
  struct InLine {
    double s = 0;
    std::uint32_t index = 0;
  };

  template <int Way>
  void walk(std::size_t index, double rangeM, std::size_t most, auto visit) const {
    // Copies, since the compiler must assume that `visit` changes anything that it could reach.
    const std::span<const InLine> order = order_;
    const bool closed = road_.closed();
    const double range = closed ? std::min(rangeM, road_.length() / 2) : rangeM;
    std::size_t rank = rankOf_[index];
    double from = order[rank].s;
    for (std::size_t left = std::min(most, order.size() - 1); left > 0; --left) {
      rank += static_cast<std::size_t>(Way);
      if (rank >= order.size()) {
        if (!closed) return;
        rank = Way > 0 ? 0 : order.size() - 1;
        from -= Way * road_.length();
      }
      const double metres = Way * (order[rank].s - from);
      if (metres >= range) return;
      visit(order[rank].index, metres);
    }
  }

  void collideAll(double seconds);
  void listCars();
  void sortAlongRoad();

  const Road& road_;
  CarSpec spec_;
  PerEntity<Car> cars_;
  /// Not saved: the cars by growing `s`, and each car's place among them.
  std::vector<InLine> order_;
  std::vector<std::uint32_t> rankOf_;
};

}  // namespace gamekeeper
