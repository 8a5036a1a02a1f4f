// A seeker's next step: chase, follow a lure, search where the quarry was, or sweep the board.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "sim/ai/seeker_memory.hpp"
#include "sim/core/difficulty.hpp"
#include "sim/core/random.hpp"

namespace gamekeeper {

/// What a seeker shows of its state of mind.
enum class Alert : std::uint8_t { calm, searching, chasing };
constexpr auto namesOf(Alert /*tag*/) { return words("calm", "searching", "chasing"); }

/// In the order that they are tried. `none` is for when no stage has a legal step.
enum class SeekerStage : std::uint8_t { quarry, lure, lastSeen, sweep, unvisited, any, none };
constexpr auto namesOf(SeekerStage /*tag*/) {
  return words("quarry", "lure", "lastSeen", "sweep", "unvisited", "any", "none");
}

struct SeekerStep {
  /// None only when no step is legal, or during an overlap pause.
  std::optional<Direction> direction;
  /// The stage that decided. An overlap pause belongs to `quarry`.
  SeekerStage stage = SeekerStage::none;

  Alert alert() const {
    if (stage == SeekerStage::quarry) return Alert::chasing;
    return stage <= SeekerStage::lastSeen ? Alert::searching : Alert::calm;
  }
};

/// What a seeker is told for one step. Only `cell` is needed.
struct SeekerSituation {
  /// On the board.
  Cell cell;
  Difficulty difficulty = Difficulty::normal;
  std::span<const Quarry> visible;
  /// Whether a remembered quarry, whose id may be unknown, is still worth finding. With no test, all are.
  std::function<bool(std::optional<EntityId>)> isActive;
  std::span<const Cell> lures;
  /// With none, every step to an open neighbour.
  std::optional<Directions> legal;
  /// With none, the seeker draws from a fixed sequence of its own.
  Random* random = nullptr;
  /// How long to stand on a quarry before moving on, and the time by the same clock.
  std::int64_t pauseOnOverlapMs = 0;
  std::int64_t nowMs = 0;
  /// The part of the board that this seeker sweeps. With none, all of it.
  std::optional<CellBox> beat;
  /// Visited cells that a team shares, used in place of the memory's own.
  CellSet* teamVisited = nullptr;
};

/// Decides one step and updates the memory. Pass the same memory next time.
SeekerStep seek(const Board& board, const SeekerSituation& situation, SeekerMemory& memory);

/// The first three stages alone, for a guard that has somewhere else to be when they yield nothing.
SeekerStep pursue(const Board& board, const SeekerSituation& situation, SeekerMemory& memory);

/// The cell that the sweep would make for, or none if it is finished and would start again.
std::optional<Cell> nextToSweep(const Board& board, const SeekerSituation& situation, SeekerMemory& memory);

}  // namespace gamekeeper
