// Roads for tests: simple shapes, seeded circuits and the public ones.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/road/road.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {

using Circuit = std::vector<ControlPoint>;

/// Anticlockwise about the origin, from (radius, 0). It is 12 m wide, as are the next three.
Circuit circleTrack(double radius);
/// Along +x from the origin.
Circuit straightTrack(double metres);
/// From the origin along +x, then anticlockwise, with the back straight at y = 2 * radius.
Circuit stadiumTrack(double straightM, double radius);
/// It crosses itself at the origin, a quarter and three quarters of the way round.
Circuit eightTrack(double halfLengthM);
/// A loop of 0.5 to 3 km and 7 to 16 m wide, with straights, sweepers and hairpins, in either direction.
Circuit generatedCircuit(std::uint64_t seed);

struct PublicCircuit {
  std::string_view name;
  std::optional<double> lengthM;
  /// On the published racing line, with the default car.
  std::optional<double> lapSeconds;
};

inline constexpr std::array<PublicCircuit, 9> publicCircuits{{{"Austin", 5514, 139.3},
                                                              {"Berlin", {}, {}},
                                                              {"IMS", {}, 71.3},
                                                              {"Monza", 5793, 124.2},
                                                              {"Norisring", {}, 56.5},
                                                              {"Shanghai", 5451, 135.0},
                                                              {"Silverstone", 5891, 133.8},
                                                              {"Spa", 7004, 158.3},
                                                              {"Suzuka", 5807, 134.3}}};

/// Needs the test data.
std::string publicCircuitPath(std::string_view name);
Circuit publicCircuit(std::string_view name);
Circuit mirrored(Circuit circuit);
Circuit reversed(Circuit circuit);

/// Throws if it does not build.
Road roadFrom(RoadDefinition definition);
/// A race's game file on the circuit, with `keys` added.
Json raceFile(const Circuit& circuit, const Json& keys = Json::object());

}  // namespace gamekeeper::testing
