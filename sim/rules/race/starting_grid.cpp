#include "sim/rules/race/starting_grid.hpp"

namespace gamekeeper {
namespace {

/// How many cars fit abreast wherever the grid may reach.
int columnsThatFit(const Road& road, const CarSpec& car) {
  const auto width = [](const RoadPoint& point) { return point.left + point.right; };
  const double narrowest = width(std::ranges::min(road.samples(), {}, width));
  return std::max(1, static_cast<int>(narrowest / (car.width + 0.8)));
}

}  // namespace

StartingGrid::StartingGrid(const Road& road, const CarSpec& car, int cars) : carWidth_(car.width) {
  const double setBack = std::min(car.length, road.length() / 20);
  const double room = road.closed() ? 0.9 * road.length() : road.startLine() + 0.2 * road.checkpoints().back();
  const double roomyRow = 2.5 * car.length;
  const double tightRow = 1.5 * car.length;
  const int fitting = columnsThatFit(road, car);
  columns_ = std::min(fitting, std::max(2, static_cast<int>(std::ceil(cars * roomyRow / room))));
  stagger_ = std::clamp(room * columns_ / cars, tightRow, roomyRow) / columns_;
  boxes_ = std::clamp(static_cast<int>(room / stagger_ + 1e-6), 1, cars);
  const double depth = (boxes_ - 1) * stagger_ + setBack;
  pole_ = road.closed() ? -setBack : std::max(-setBack, depth - road.startLine());
}

StartingGrid::Box StartingGrid::box(const Road& road, int slot) const {
  const int index = slot % boxes_;
  const double distance = pole_ - index * stagger_;
  const RoadPoint point = road.at(road.startLine() + distance);
  const double spacing = std::min((point.left + point.right) / columns_, 3 * carWidth_);
  return {distance, (point.left - point.right) / 2 + spacing * ((columns_ - 1) / 2.0 - index % columns_)};
}

}  // namespace gamekeeper
