// Drives a car as a careful person would, from nothing but what a client is sent.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <algorithm>
#include <vector>

#include "sim/core/input.hpp"

namespace gamekeeper {

struct CarView {
  Vec2 position;
  double heading = 0;
  double speed = 0;
};

class Pilot {
 public:
  /// From a `world` message with a `road` and a `car`. Throws if they are not as the protocol describes.
  explicit Pilot(const nlohmann::json& world);

  /// `near` is the car's place among the road's points, which the caller keeps; start it at `unplaced`.
  Input drive(const CarView& car, std::size_t& near) const;
  static constexpr std::size_t unplaced = SIZE_MAX;

 private:
  std::size_t after(std::size_t index) const {
    return closed_ ? (index + 1) % points_.size() : std::min(index + 1, points_.size() - 1);
  }

  bool closed_;
  double grip_;
  double fullLock_;
  std::vector<Vec2> points_;
  std::vector<double> safeSpeeds_;
};

}  // namespace gamekeeper
