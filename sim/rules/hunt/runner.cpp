#include "sim/rules/hunt/runner.hpp"

#include <array>
#include <utility>

namespace gamekeeper::hunt {

void Intent::steer(std::optional<Direction> move) {
  if (move == held_) return;
  if (!move && waiting_) tap_ = held_;
  held_ = move;
  waiting_ = move.has_value();
}

std::optional<Direction> Intent::take(Directions exits) {
  const std::optional<Direction> tap = std::exchange(tap_, std::nullopt);
  if (tap && (exits.has(*tap) || !held_)) return tap;
  waiting_ = false;
  return held_;
}

void Intent::forgetTaps() {
  tap_.reset();
  waiting_ = false;
}

void Runner::advance(const Board& board, double cells, double speed, Entity& shown) {
  if (!dueWithin(cells)) {
    stride += cells;
    if (cells == 0) shown.speed = 0;
    return;
  }
  // A bot that has only just taken the seat over decides at the end of this tick.
  const bool ready = decided || !shown.bot;
  const std::optional<Direction> move = ready ? intent.take(board.exits(cell)) : std::nullopt;
  const bool steps = move && board.exits(cell).has(*move);
  if (move) face(*move, shown);
  if (steps) {
    cell = neighbour(cell, *move);
    shown.position = centreOf(cell);
  }
  shown.speed = steps ? speed : 0;
  // Somebody who stands still can step at once. A bot that chose to stand lets a step's time go by.
  stride = steps || decided ? stride + cells - 1 : 1 - cells;
  decided = false;
}

void Runner::face(Direction direction, Entity& shown) {
  constexpr std::array headings{-pi / 2, pi / 2, pi, 0.0};
  facing = direction;
  shown.heading = headings[std::to_underlying(direction)];
}

}  // namespace gamekeeper::hunt
