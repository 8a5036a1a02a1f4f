#include "sim/rules/race/road_keys.hpp"

#include <utility>

#include "sim/content/track_csv.hpp"

namespace gamekeeper {
namespace {

constexpr std::size_t mostGates = 200;
constexpr double usualWidthM = 12;
constexpr Range coordinate{-furthestCoordinateM, furthestCoordinateM, "metres"};
constexpr Range anyWidth{0, widestRoadM, "metres"};
constexpr Range alongRoad{0, longestRoadM, "metres"};

ControlPoint readPoint(const Field& field, double usualWidth) {
  if (field.isObject()) {
    const double half = field["width"].number(anyWidth, usualWidth) / 2;
    return {{field["x"].number(coordinate), field["y"].number(coordinate)},
            field["right"].number(anyWidth, half),
            field["left"].number(anyWidth, half),
            field["z"].number(coordinate, 0)};
  }
  const auto cells = field.isList() ? field.items(5) : std::vector<Field>{};
  if (cells.size() < 2) field.refuse("use [x, y], [x, y, width], [x, y, right, left] or [x, y, right, left, z]");
  const double half = (cells.size() == 3 ? cells[2].number(anyWidth) : usualWidth) / 2;
  return {{cells[0].number(coordinate), cells[1].number(coordinate)},
          cells.size() > 3 ? cells[2].number(anyWidth) : half,
          cells.size() > 3 ? cells[3].number(anyWidth) : half,
          cells.size() > 4 ? cells[4].number(coordinate) : 0};
}

std::optional<Barrier> readBarrier(const Field& field) {
  if (!field.isObject()) {
    if (field && !field.isFlag()) field.refuse(R"(use true, false or {"offsetM": 2})");
    return field.flag(true) ? std::optional(Barrier{}) : std::nullopt;
  }
  return Barrier{field["offsetM"].number({0, 100, "metres"}, Barrier{}.offsetM)};
}

std::vector<Gate> readGates(const Field& field) {
  std::vector<Gate> gates;
  for (const Field& gate : field.items(mostGates)) gates.push_back({gate["id"].name(), gate["s"].number(alongRoad)});
  return gates;
}

Transform readTransform(const Field& field) {
  return {.shift = {field["x"].number(coordinate, 0), field["y"].number(coordinate, 0)},
          .z = field["z"].number(coordinate, 0),
          .xAxis = unitVector(field["rotation"].number({-tau, tau, "radians"}, 0))};
}

class RoadReader {
 public:
  RoadReader(const GameFile& file, double narrowestM) : file_(file), map_(file["map"]), narrowestM_(narrowestM) {}

  Road read() const {
    RoadDefinition definition{.points = points(),
                              .kerbWidth = key("kerbWidth").number({0, 20, "metres"}, 0),
                              .kerbHeight = key("kerbHeight").number({0, 2, "metres"}, 0),
                              .barrier = readBarrier(key("barrier")),
                              .gates = readGates(key("gates")),
                              .transform = readTransform(key("transform"))};
    if (const Field closed = key("closed")) definition.closed = closed.flag();
    return map_.take(Road::build(std::move(definition)));
  }

 private:
  /// A road's key may stand at the top of the file, or inside a `map` that is an object.
  Field key(std::string_view name) const {
    Field outside = file_[name];
    if (!map_.isObject() || !map_[name]) return outside;
    if (outside) outside.refuse("remove it, since map has it too");
    return map_[name];
  }

  std::vector<ControlPoint> points() const {
    if (map_.isText()) return pointsInFile(map_);
    if (map_.isList()) return pointsInline(map_);
    if (!map_.isObject()) map_.refuse("use the path of a CSV file, or a list of [x, y] points");
    return map_["file"] ? pointsInFile(map_["file"]) : pointsInline(map_["points"]);
  }

  double usualWidth() const {
    return key("width").number({narrowestM_, widestRoadM, "metres"}, std::max(usualWidthM, 2 * narrowestM_));
  }

  /// Widths change evenly from point to point, so the narrowest place is at one of them.
  std::optional<std::string> tooNarrow(const ControlPoint& point) const {
    if (point.left + point.right >= narrowestM_) return std::nullopt;
    return fmt::format(
        "the road is {:.4g} m wide at ({:.1f}, {:.1f}), too narrow for the car; make it {:.4g} m or more",
        point.left + point.right, point.position.x, point.position.y, narrowestM_);
  }

  std::vector<ControlPoint> pointsInline(const Field& list) const {
    if (!list) list.refuse("use a list of [x, y] points");
    const double width = usualWidth();
    std::vector<ControlPoint> points;
    for (const Field& item : list.items(mostTrackPoints)) {
      points.push_back(readPoint(item, width));
      if (const auto problem = tooNarrow(points.back())) item.fail(*problem);
    }
    return points;
  }

  std::vector<ControlPoint> pointsInFile(const Field& reference) const {
    const auto [path, contents] = file_.open(reference);
    Track track = reference.take(readTrackCsv(contents, path));
    const double width = usualWidth();
    const bool replaceWidths = !track.hasWidths || key("width");
    for (std::size_t index = 0; index < track.points.size(); ++index) {
      ControlPoint& point = track.points[index];
      if (replaceWidths) point.left = point.right = width / 2;
      if (const auto problem = tooNarrow(point)) {
        reference.fail(fmt::format("{}: line {}: {}", path, track.lines[index], *problem));
      }
    }
    return std::move(track.points);
  }

  const GameFile& file_;
  Field map_;
  double narrowestM_;
};

}  // namespace

Road readRoad(const GameFile& file, double narrowestM) { return RoadReader(file, narrowestM).read(); }

Vec2 readPlaceOnRoad(const Field& at, const Road& road) {
  if (!at.isObject() && !at.isList()) at.refuse(R"(use [x, y], or {"s": 100, "offset": 0})");
  if (at.isObject()) {
    const RoadPoint point = road.at(at["s"].number({0, std::ceil(road.length()), "metres"}));
    const auto reach = [&](double halfWidth) { return std::floor((halfWidth + road.verge()) * 100) / 100; };
    return point.beside(at["offset"].number({-reach(point.right), reach(point.left), "metres"}, 0));
  }
  const Nearest nearest = road.closest(at.point());
  if (nearest.pastEdge() > road.verge()) {
    const Vec2 centre = road.at(nearest.s).position;
    at.refuse(fmt::format("that is {:.1f} m off the road; use a place on it, such as [{:.1f}, {:.1f}]",
                          nearest.pastEdge(), centre.x, centre.y));
  }
  return at.point();
}

}  // namespace gamekeeper
