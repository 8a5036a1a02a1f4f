#include "sim/content/geojson.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "sim/content/document.hpp"

namespace gamekeeper {
namespace {

constexpr std::size_t mostLines = 5000;
/// Ends nearer than this meet.
constexpr double meetingM = 2;
/// GeoJSON is straight between its points, and the road's spline would bow a longer piece.
constexpr double longestPieceM = 25;

enum class Type : std::uint8_t {
  featureCollection,
  feature,
  geometryCollection,
  lineString,
  multiLineString,
  polygon,
  multiPolygon,
  point,
  multiPoint
};
constexpr auto namesOf(Type /*tag*/) {
  return words("FeatureCollection", "Feature", "GeometryCollection", "LineString", "MultiLineString", "Polygon",
               "MultiPolygon", "Point", "MultiPoint");
}

/// A place in metres from the Earth's centre.
struct InSpace {
  /// In the plane of the equator.
  Vec2 across;
  double north = 0;

  explicit InSpace(GlobePlace place) {
    constexpr double equatorRadiusM = 6'378'137;
    constexpr double eccentricitySquared = 6.69437999014e-3;
    const auto [cosine, sine] = unitVector(place.latitude * pi / 180);
    const double radius = equatorRadiusM / std::sqrt(1 - eccentricitySquared * sine * sine);
    across = unitVector(place.longitude * pi / 180) * (radius * cosine);
    north = radius * (1 - eccentricitySquared) * sine;
  }
};

/// Metres east and north on the plane that touches the Earth at `origin`. It holds at the poles and the date line.
Vec2 flatten(GlobePlace place, GlobePlace origin) {
  const InSpace from(origin);
  const InSpace to(place);
  const Vec2 meridian = unitVector(origin.longitude * pi / 180);
  const auto [cosine, sine] = unitVector(origin.latitude * pi / 180);
  const Vec2 across = to.across - from.across;
  return {cross(meridian, across), cosine * (to.north - from.north) - sine * dot(meridian, across)};
}

struct Position {
  GlobePlace place;
  double z = 0;
};
using Polyline = std::vector<Position>;

double apart(const Position& a, const Position& b) {
  const InSpace from(a.place);
  const InSpace to(b.place);
  return length({length(to.across - from.across), to.north - from.north});
}

double lengthOf(const Polyline& line) {
  double metres = 0;
  for (std::size_t index = 1; index < line.size(); ++index) metres += apart(line[index - 1], line[index]);
  return metres;
}

/// Gathers the lines of a document, at any depth.
class LineFinder {
 public:
  explicit LineFinder(std::string_view wanted) : wanted_(wanted) {}

  std::vector<Polyline> find(const Field& root) && {
    search(root);
    if (!wanted_.empty() && !findName(names(), wanted_)) {
      root.fail(fmt::format("no feature has the id or name {}; {}", quote(wanted_),
                            names_.empty() ? "none has either" : suggestName(names(), wanted_)));
    }
    if (lines_.empty()) root.fail("has no line; draw the middle of the road as a LineString or a Polygon");
    return std::move(lines_);
  }

 private:
  std::vector<std::string_view> names() const { return {names_.begin(), names_.end()}; }

  void search(const Field& field) {
    const Field coordinates = field["coordinates"];
    switch (field["type"].choice<Type>()) {
      case Type::featureCollection: forEach(field["features"], &LineFinder::search); break;
      case Type::geometryCollection: forEach(field["geometries"], &LineFinder::search); break;
      case Type::feature: searchFeature(field); break;
      case Type::lineString: addLine(coordinates); break;
      case Type::multiLineString: forEach(coordinates, &LineFinder::addLine); break;
      case Type::polygon: addOuterRing(coordinates); break;
      case Type::multiPolygon: forEach(coordinates, &LineFinder::addOuterRing); break;
      case Type::point:
      case Type::multiPoint: break;
    }
  }

  void forEach(const Field& list, void (LineFinder::*take)(const Field&)) {
    for (const Field& item : list.items(mostTrackPoints)) (this->*take)(item);
  }

  void searchFeature(const Field& feature) {
    bool isWanted = wanted_.empty();
    const Field properties = feature["properties"];
    for (const Field& name : {feature["id"], properties["id"], properties["name"], properties["Name"]}) {
      if (!name.isText() && !name.isNumber()) continue;
      names_.push_back(name.isText() ? name.text(largestJsonInteger) : name.raw().dump());
      isWanted = isWanted || findName(words(names_.back()), wanted_);
    }
    if (isWanted && feature["geometry"]) search(feature["geometry"]);
  }

  void addOuterRing(const Field& rings) {
    if (const auto items = rings.items(mostLines); !items.empty()) addLine(items.front());
  }

  void addLine(const Field& coordinates) {
    if (lines_.size() == mostLines) coordinates.fail(fmt::format("a track may have at most {} lines", mostLines));
    Polyline& line = lines_.emplace_back();
    for (const Field& position : coordinates.items(mostTrackPoints)) {
      const GlobePlace place = readGlobePlace(position);
      const bool hasHeight = position.raw().size() > 2;
      line.push_back({place, hasHeight ? position.items(4)[2].number({-1e5, 1e5, "metres"}, 0) : 0});
    }
    if (line.size() < 2) coordinates.refuse("use at least two positions");
  }

  std::string_view wanted_;
  std::vector<std::string> names_;
  std::vector<Polyline> lines_;
};

bool meet(const Position& a, const Position& b) {
  // The first test spares most pairs the trigonometry.
  return std::abs(a.place.latitude - b.place.latitude) < 1e-4 && apart(a, b) < meetingM;
}

/// Moves lines from `spare` on to the end of `chain` until it closes or none meets it. At a fork, such as the way into
/// a pit lane, a line that runs the same way comes first, and then the straightest.
void extend(Polyline& chain, std::span<Polyline> spare) {
  while (!meet(chain.back(), chain.front())) {
    const GlobePlace end = chain.back().place;
    const Vec2 heading = -normalised(flatten(chain[chain.size() - 2].place, end));
    Polyline* best = nullptr;
    std::pair<bool, double> bestFit;
    for (Polyline& line : spare) {
      const bool forward = !line.empty() && meet(chain.back(), line.front());
      if (!forward && (line.empty() || !meet(chain.back(), line.back()))) continue;
      const std::pair fit(forward, dot(heading, normalised(flatten(line[forward ? 1 : line.size() - 2].place, end))));
      if (best != nullptr && fit <= bestFit) continue;
      best = &line;
      bestFit = fit;
    }
    if (best == nullptr) return;
    if (!bestFit.first) std::ranges::reverse(*best);
    chain.insert(chain.end(), best->begin() + 1, best->end());
    best->clear();
  }
}

/// Each runs the way of its first line in the file.
std::vector<Polyline> joinIntoChains(std::vector<Polyline> lines) {
  std::vector<Polyline> chains;
  for (Polyline& first : lines) {
    if (first.empty()) continue;
    Polyline& chain = chains.emplace_back(std::exchange(first, {}));
    for (int end = 0; end < 2; ++end) {
      extend(chain, lines);
      std::ranges::reverse(chain);
    }
  }
  return chains;
}

std::vector<ControlPoint> pointsAlong(const Polyline& line, GlobePlace origin) {
  std::vector<ControlPoint> points{{.position = flatten(line.front().place, origin), .z = line.front().z}};
  for (const auto& [place, z] : std::span(line).subspan(1)) {
    const ControlPoint from = points.back();
    const Vec2 to = flatten(place, origin);
    const int pieces = static_cast<int>(std::ceil(length(to - from.position) / longestPieceM));
    for (int piece = 1; piece <= pieces; ++piece) {
      const double fraction = static_cast<double>(piece) / pieces;
      points.push_back({.position = mix(from.position, to, fraction), .z = mix(from.z, z, fraction)});
    }
  }
  return points;
}

Survey surveyOf(const Field& root, std::optional<GlobePlace>& origin, std::string_view feature) {
  const std::vector<Polyline> chains = joinIntoChains(LineFinder(feature).find(root));
  std::vector<double> lengths(chains.size());
  std::ranges::transform(chains, lengths.begin(), lengthOf);
  const auto longest = std::ranges::max_element(lengths);
  const Polyline& track = chains[static_cast<std::size_t>(longest - lengths.begin())];
  if (*longest > longestRoadM) {
    root.fail(fmt::format("the line is {:.0f} km long; use degrees of longitude and latitude, for at most {} km",
                          *longest / 1000, longestRoadM / 1000));
  }
  if (!origin) origin = track.front().place;
  if (const double away = apart({*origin}, track.front()); away > longestRoadM) {
    root.fail(fmt::format("the line starts {:.0f} km from its origin, [{}, {}]; give the road an origin near it",
                          away / 1000, origin->longitude, origin->latitude));
  }
  Survey survey{.points = pointsAlong(track, *origin)};
  if (chains.size() > 1) {
    survey.notes.push_back(fmt::format(
        "The file has {} lines that do not join, and the longest was taken. To take another, name it in \"feature\".",
        chains.size()));
  }
  return survey;
}

}  // namespace

GlobePlace readGlobePlace(const Field& field) {
  const auto numbers = field.isList() ? field.items(4) : std::vector<Field>{};
  if (numbers.size() < 2) field.refuse("use [longitude, latitude]");
  return {numbers[0].number({-360, 360, "degrees of longitude (WGS 84)"}),
          numbers[1].number({-90, 90, "degrees of latitude (WGS 84)"})};
}

Result<Survey> readGeoJson(std::string_view text, const std::string& path, std::optional<GlobePlace>& origin,
                           std::string_view feature) {
  auto document = Document::parse(text, path, "bad_file");
  if (!document) return std::unexpected(document.error());
  return document->read([&](const Field& root) { return surveyOf(root, origin, feature); });
}

}  // namespace gamekeeper
