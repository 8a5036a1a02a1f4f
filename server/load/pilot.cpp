#include "server/load/pilot.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <stdexcept>

namespace gamekeeper {

Pilot::Pilot(const nlohmann::json& world)
    : closed_(world.at("road").at("closed")),
      grip_(world.at("car").at("grip")),
      fullLock_(1 / world.at("car").at("turningRadius").get<double>()) {
  for (const nlohmann::json& point : world.at("road").at("points")) points_.push_back({point.at(0), point.at(1)});
  if (points_.size() < 2) throw std::runtime_error("the road has fewer than two points");
  const double usedGrip = grip_ / 2;
  safeSpeeds_.resize(points_.size(), 1000);
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t index = points_.size(); index-- > 0;) {
      const Vec2 step = points_[after(index)] - points_[index];
      const Vec2 next = points_[after(after(index))] - points_[after(index)];
      if (next == Vec2{}) continue;
      const double curvature = std::abs(wrapAngle(angleOf(next) - angleOf(step))) / length(step);
      const double braked = safeSpeeds_[after(index)] * safeSpeeds_[after(index)] + 2 * usedGrip * length(step);
      safeSpeeds_[index] = std::sqrt(std::min(usedGrip / std::max(curvature, 1e-6), braked));
    }
  }
}

Input Pilot::drive(const CarView& car, std::size_t& near) const {
  const auto away = [&](Vec2 point) { return lengthSquared(point - car.position); };
  if (near == unplaced || away(points_[near]) > 50 * 50) {
    near = static_cast<std::size_t>(std::ranges::min_element(points_, {}, away) - points_.begin());
  }
  while (away(points_[after(near)]) < away(points_[near])) near = after(near);

  const double reach = 6 + 0.4 * std::abs(car.speed);
  std::size_t target = after(near);
  while (away(points_[target]) < reach * reach && after(target) != target && after(target) != near)
    target = after(target);
  const Vec2 toward = points_[target] - car.position;
  const double curvature = 2 * cross(unitVector(car.heading), toward) / std::max(lengthSquared(toward), 1.0);
  const double sharpest = std::min(fullLock_, grip_ / std::max(car.speed * car.speed, 1.0));
  const double spare = safeSpeeds_[after(near)] - car.speed;
  return {.throttle = std::clamp(spare, 0.0, 1.0),
          .brake = std::clamp(-spare / 2, 0.0, 1.0),
          .steer = std::clamp(curvature / sharpest, -1.0, 1.0)};
}

}  // namespace gamekeeper
