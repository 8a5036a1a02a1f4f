// A smart bot's searches through the next few junctions, among moving rivals.
#pragma once

#include <optional>

#include "sim/rail/landmarks.hpp"
#include "sim/rail/traffic.hpp"

namespace gamekeeper {

/// For one carriage at one junction. The routes lead to the token.
struct Lookahead {
  struct Dash {
    Turn turn = Turn::straight;
    /// Until the token's waypoint, in Traffic's steps.
    int steps = 0;
  };

  /// The quickest way to the token, counting the crashes that it would run into.
  Dash quickestDash() const;
  /// Of the ways that take the token soon, and before any rival, the one that is best placed for the next token. None
  /// if there is no such way. There must be a rival.
  std::optional<Turn> bestApproach() const;
  /// The way that is best placed for the next token when a rival takes this one.
  Turn bestReposition() const;

  const Routes& routes;
  const Traffic& traffic;
  const Landmarks& landmarks;
  Arrival junction;
};

}  // namespace gamekeeper
