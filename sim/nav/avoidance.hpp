// Moves many round bodies at once, so that they pass each other instead of overlapping.
#pragma once

#include <cstdint>
#include <span>

#include "sim/core/names.hpp"
#include "sim/nav/ground.hpp"

namespace gamekeeper {

/// How a body treats others.
enum class Manner : std::uint8_t {
  /// It goes round them, waits its turn, and makes way even when it is standing still.
  yields,
  /// Only walls affect it, and those that yield go round it. For players, and for anyone who must hold a post.
  holds,
  /// It neither avoids others nor is avoided.
  passes
};
constexpr auto namesOf(Manner /*tag*/) { return words("yields", "holds", "passes"); }

/// A body's claim to space, which lasts from one move to the next.
struct Claim {
  /// The way that it last tried to go.
  Vec2 toward;
  /// Its own rank, or that of whoever it is making way for.
  double rank = 0;

  void describe(auto& archive) { archive(toward, rank); }
};

struct Mover {
  static constexpr std::size_t nobody = ~std::size_t{0};

  Vec2 position;
  double radius = 0;
  /// The motion that it wants, and the furthest that it can go.
  Vec2 wish;
  double stride = 0;
  Manner manner = Manner::yields;
  /// The lower has the right of way.
  double rank = 0;
  Claim claim;
  /// The index of one that it may touch.
  std::size_t touches = nobody;

  /// Set by a move: whether it gave way, and the index of the nearest that stood in its way.
  bool gaveWay = false;
  std::size_t blockedBy = nobody;
};

/// Moves each by up to its stride, sliding along walls. One that yields never moves into another, and moves out of any
/// that it overlaps.
void moveTogether(const Ground& ground, std::span<Mover> movers);

}  // namespace gamekeeper
