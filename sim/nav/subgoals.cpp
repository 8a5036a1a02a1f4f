#include "sim/nav/subgoals.hpp"

namespace gamekeeper::routing {

Subgoals::Subgoals(const Grid& closed, std::span<const Door> doors)
    : stride_(closed.width() + 2),
      hasDoors_(!doors.empty()),
      tiles_(static_cast<std::size_t>(stride_) * static_cast<std::size_t>(closed.height() + 2), Tile::barred) {
  markCorners(closed);
  markDoorSteps(doors);
  number();
  measureRuns();
}

void Subgoals::markCorners(const Grid& closed) {
  for (Cell cell; cell.row < closed.height(); ++cell.row) {
    for (cell.column = 0; cell.column < closed.width(); ++cell.column) {
      if (closed.isOpen(cell)) tiles_[static_cast<std::size_t>(indexOf(cell))] = Tile::floor;
    }
  }
  for (int index = 0; std::cmp_less(index, tiles_.size()); ++index) {
    const auto isCorner = [&](int across, int down) {
      return !isFloor(index + across + down) && isFloor(index + across) && isFloor(index + down);
    };
    if (!isFloor(index)) continue;
    if (isCorner(-1, -stride_) || isCorner(1, -stride_) || isCorner(-1, stride_) || isCorner(1, stride_)) {
      tiles_[static_cast<std::size_t>(index)] = Tile::subgoal;
    }
  }
}

void Subgoals::markDoorSteps(std::span<const Door> doors) {
  for (const Door& door : doors) {
    for (const Cell cell : door.cells) tiles_[static_cast<std::size_t>(indexOf(cell))] = Tile::door;
  }
  // A step that only grazes a door has both its ends beside it, so this finds those too.
  for (const Door& door : doors) {
    for (const Cell cell : door.cells) {
      eachDoorStep(cell, [&](Cell to, Cell /*doorCell*/) {
        if (tileAt(to) == Tile::floor) tiles_[static_cast<std::size_t>(indexOf(to))] = Tile::subgoal;
      });
    }
  }
}

std::optional<Cell> Subgoals::doorNeededBy(Cell from, Cell step) const {
  std::optional<Cell> doorCell;
  for (const Cell passed : {from, from + Cell{step.column, 0}, from + Cell{0, step.row}, from + step}) {
    if (tileAt(passed) == Tile::barred) return std::nullopt;
    if (tileAt(passed) == Tile::door) doorCell = passed;
  }
  return doorCell;
}

void Subgoals::number() {
  const auto isNode = [](Tile each) { return each == Tile::subgoal || each == Tile::door; };
  cells_.reserve(static_cast<std::size_t>(std::ranges::count_if(tiles_, isNode)));
  blocks_.reserve(tiles_.size() / 64 + 1);
  for (int index = 0; std::cmp_less(index, tiles_.size()); ++index) {
    if (index % 64 == 0) blocks_.push_back({.before = static_cast<Node>(cells_.size())});
    if (!isNode(tile(index))) continue;
    blocks_.back().bits |= std::uint64_t{1} << (index % 64);
    cells_.push_back({index % stride_ - 1, index / stride_ - 1});
  }
}

void Subgoals::measureRuns() {
  runs_.resize(tiles_.size());
  const auto measure = [&](int index, Direction direction) {
    const int next = index + strideOf(direction);
    const int further = runs_[static_cast<std::size_t>(next)][std::to_underlying(direction)] + 2;
    const int here = tile(next) == Tile::subgoal ? 1 : 0;
    runs_[static_cast<std::size_t>(index)][std::to_underlying(direction)] =
        static_cast<std::uint8_t>(tile(next) == Tile::floor ? std::min<int>(further, runGoesOn) : here);
  };
  const int end = static_cast<int>(tiles_.size()) - stride_;
  for (int index = stride_; index < end; ++index) {
    measure(index, Direction::up);
    measure(index, Direction::left);
  }
  for (int index = end - 1; index >= stride_; --index) {
    measure(index, Direction::down);
    measure(index, Direction::right);
  }
}

bool Subgoals::stepsAreClear(Cell from, Cell to) const {
  int index = indexOf(from);
  const auto runTo = [&](Cell start, Cell end) {
    const Cell step = stepToward(start, end);
    for (int left = chebyshev(start, end); left > 0; --left, index += step.row * stride_ + step.column) {
      if (!canStep(index, step.column, step.row * stride_)) return false;
    }
    return true;
  };
  const Cell bend = bendBetween(from, to);
  return isFloor(index) && runTo(from, bend) && runTo(bend, to);
}

}  // namespace gamekeeper::routing
