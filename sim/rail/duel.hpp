// A smart bot's search of the race for one token against its quickest rival, played out as the railway would play it.
#pragma once

#include <optional>

#include "sim/rail/landmarks.hpp"
#include "sim/rail/traffic.hpp"

namespace gamekeeper {

/// In tiles: a carriage that trails by less than this may still cut its rival off.
inline constexpr double strikingDistance = 2;

/// Both carriages gather speed, collide and turn back, so the search finds blocks as well as routes. The rival is
/// expected to take its best route, and the other carriages are only kept clear of. All routes lead to the token.
struct Duel {
  /// For a carriage at a junction: the turn that does best on this token and the next together. None if there are too
  /// many ways to try, and none of those tried takes the token. The traffic must have a taker.
  std::optional<Turn> bestTurn(const Carriage& own) const;

  const Railway& railway;
  const Routes& ownRoutes;
  const Routes& rivalRoutes;
  const RailTraffic& traffic;
  const Landmarks& landmarks;
};

}  // namespace gamekeeper
