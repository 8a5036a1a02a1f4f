// A simulated player or spectator that speaks Gamekeeper's protocol.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/load/pilot.hpp"
#include "server/load/visit.hpp"

namespace gamekeeper {

/// Where guests go, and what the first of them learn there for the rest.
struct Outing {
  Endpoint endpoint;
  /// For quick matches.
  std::string game;
  /// With a room's code they are its spectators instead.
  std::string watch;
  /// A JWT for each guest, or none.
  std::vector<std::string> tokens;
  std::vector<std::string> topics;
  bool compact = false;

  std::optional<double> tickRate;
  /// Found by trying each kind.
  std::optional<Controls> controls;
  Time nextProbe;
  bool knowsWorld = false;
  std::optional<Pilot> pilot;
};

/// It follows redirects, and resumes its seat after a drop. The outing outlives it.
std::unique_ptr<Visitor> makeGuest(Outing& outing, std::size_t number);

}  // namespace gamekeeper
