#include "tests/support/circuits.hpp"

#include <algorithm>
#include <stdexcept>

#include "sim/content/track_csv.hpp"

namespace gamekeeper::testing {

Circuit circleTrack(double radius) {
  constexpr int points = 120;
  Circuit circuit;
  for (int point = 0; point < points; ++point) circuit.push_back({unitVector(tau * point / points) * radius});
  return circuit;
}

Circuit straightTrack(double metres) { return {{{0, 0}}, {{metres, 0}}}; }

Circuit stadiumTrack(double straightM, double radius) {
  constexpr int bendPoints = 16;
  const int straightPoints = static_cast<int>(straightM / 4);
  Circuit half;
  for (int point = 0; point < straightPoints; ++point) half.push_back({{straightM * point / straightPoints, 0}});
  for (int point = 0; point < bendPoints; ++point) {
    half.push_back({Vec2{straightM, radius} + unitVector(pi * point / bendPoints - pi / 2) * radius});
  }
  Circuit circuit = half;
  for (const ControlPoint& point : half) circuit.push_back({Vec2{straightM, 2 * radius} - point.position});
  return circuit;
}

Circuit eightTrack(double halfLengthM) {
  Circuit circuit = circleTrack(1);
  for (ControlPoint& point : circuit) {
    point.position = Vec2{point.position.x, point.position.x * point.position.y} * halfLengthM;
  }
  return circuit;
}

Circuit generatedCircuit(std::uint64_t seed) {
  Random random(seed);
  const int corners = 6 + static_cast<int>(random.below(12));
  const double size = random.between(18, 30) * corners;
  const double width = random.between(7, 14);
  const double nearest = random.between(0.35, 0.8);
  Circuit circuit;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = tau * (corner + random.between(-0.25, 0.25)) / corners;
    const double radius = size * random.between(nearest, 1);
    const double right = width / 2 + random.unit();
    const double left = width / 2 + random.unit();
    circuit.push_back({unitVector(angle) * radius, right, left});
  }
  return random.chance(0.5) ? mirrored(circuit) : circuit;
}

std::string publicCircuitPath(std::string_view name) {
  return testData(fmt::format("circuits/tracks/{}.csv", name)).value();
}

Circuit publicCircuit(std::string_view name) {
  return readTrackCsv(readText(readFromDisk, publicCircuitPath(name)).value(), name).value().points;
}

Circuit mirrored(Circuit circuit) {
  for (ControlPoint& point : circuit) point = {{point.position.x, -point.position.y}, point.left, point.right, point.z};
  return circuit;
}

Circuit reversed(Circuit circuit) {
  std::ranges::reverse(circuit);
  for (ControlPoint& point : circuit) std::swap(point.left, point.right);
  return circuit;
}

Road roadFrom(RoadDefinition definition) {
  auto road = Road::build(std::move(definition));
  if (!road) throw std::runtime_error(road.error().message);
  return std::move(*road);
}

Json raceFile(const Circuit& circuit, const Json& keys) {
  Json file{{"rules", "race"}, {"map", Json::array()}, {"countdownSeconds", 0}};
  for (const auto& [position, right, left, z] : circuit)
    file["map"].push_back({position.x, position.y, right, left, z});
  file.update(keys);
  return file;
}

}  // namespace gamekeeper::testing
