// The few seekers that go after a hider in their side's sight, and where each should head it off.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sim/grid/board.hpp"
#include "sim/rules/hunt/lookouts.hpp"

namespace gamekeeper::hunt {

struct Posse {
  struct Member {
    /// About how far it is from the hider.
    int steps = 0;
    /// Among the seekers' rows.
    std::uint32_t row = 0;
    Cell cell;
  };

  /// More would only get in each other's way, and leave the rest of the map unwatched.
  static constexpr std::size_t largest = 4;
  /// A seeker further off than this many steps would come too late.
  static constexpr int earshot = 40;

  /// Calls on the nearest seekers.
  Posse(const Board& board, const Lookouts& seekers, const Lookout& hider);

  std::span<const Member> members() const { return std::span(members_).first(size_); }
  /// A cell that the hider could run to from the members before this one, and where this one could meet it. None if
  /// it does best to run straight at the hider.
  std::optional<Cell> cutOff(const Board& board, std::size_t member) const;

  Lookout quarry;

 private:
  void enlist(Member member);

  /// Nearest first.
  std::array<Member, largest> members_;
  std::size_t size_ = 0;
};

}  // namespace gamekeeper::hunt
