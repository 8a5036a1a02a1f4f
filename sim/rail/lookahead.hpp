// A smart bot's searches through the next few junctions, among moving rivals.
#pragma once

#include "sim/rail/landmarks.hpp"
#include "sim/rail/traffic.hpp"

namespace gamekeeper {

/// For one carriage at one junction. The routes lead to the token.
struct Lookahead {
  /// The quickest way to the token, counting the crashes that it would run into.
  Turn quickestDash() const;
  /// The way that is best placed for the next token when a rival takes this one.
  Turn bestReposition() const;

  const Routes& routes;
  const RailTraffic& traffic;
  const Landmarks& landmarks;
  Approach junction;
};

}  // namespace gamekeeper
