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

/// The gap in cells that is kept from anyone with the right of way. It leaves a crowd room to part.
inline constexpr double elbowRoom = 0.3;

// A body's rank is the way that it has left to go, in cells, and the lowest has the right of way. So whoever is further
// through a narrow place keeps going. These two are for bodies with no target, and for those that are at theirs or
// idle.
inline constexpr double roamingRank = 1e8;
inline constexpr double restingRank = 2e8;

/// A body's claim to space, which lasts from one move to the next.
struct Precedence {
  /// The way that it last tried to go.
  Vec2 toward;
  /// The best rank among those that it is going along with, or that of whoever it is backing away from.
  double rank = restingRank;
  /// How many bodies, itself included, are backing away in a row; 0 if it is not.
  std::uint8_t backing = 0;

  void describe(auto& archive) { archive(toward, rank, backing); }
};

struct Mover {
  static constexpr std::size_t nobody = ~std::size_t{0};

  Vec2 position;
  double radius = 0;
  /// The direction that it wants, of length 1 or 0; how far it wants to go; and the furthest that it can.
  Vec2 ahead;
  double pace = 0;
  double stride = 0;
  Manner manner = Manner::yields;
  double rank = roamingRank;
  Precedence claim;
  /// The index of one that it may touch.
  std::size_t touches = nobody;

  /// Set by a move: whether it gave way, and the index of the nearest that stood in its way.
  bool gaveWay = false;
  std::size_t blockedBy = nobody;

  Vec2 wish() const { return ahead * pace; }
};

/// Moves each by up to its stride, sliding along walls. One that yields never moves into another, and moves out of any
/// that it overlaps.
void moveTogether(const Ground& ground, std::span<Mover> movers);

}  // namespace gamekeeper
