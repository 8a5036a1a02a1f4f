#include "sim/rules/road_plan.hpp"

#include <algorithm>
#include <utility>

#include "sim/content/track_file.hpp"
#include "sim/rules/game_file.hpp"

namespace gamekeeper {
namespace {

constexpr std::size_t mostRoads = 64;
constexpr std::size_t mostHeights = 10000;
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

std::optional<Barrier> readBarrier(const Field& field, bool usual) {
  if (!field.isObject()) {
    if (field && !field.isFlag()) field.refuse(R"(use true, false or {"offsetM": 2})");
    return field.flag(usual) ? std::optional(Barrier{}) : std::nullopt;
  }
  return Barrier{field["offsetM"].number({0, 100, "metres"}, Barrier{}.offsetM)};
}

std::vector<Gate> readGates(const Field& field) {
  std::vector<Gate> gates;
  for (const Field& gate : field.items(mostGates)) gates.push_back({gate["id"].name(), gate["s"].number(alongRoad)});
  return gates;
}

std::vector<Height> readHeights(const Field& field) {
  std::vector<Height> heights;
  for (const Field& item : field.items(mostHeights)) {
    heights.push_back({item["s"].number(alongRoad), item["z"].number(coordinate)});
  }
  return heights;
}

Transform readTransform(const Field& field) {
  return {.shift = {field["x"].number(coordinate, 0), field["y"].number(coordinate, 0)},
          .z = field["z"].number(coordinate, 0),
          .xAxis = unitVector(field["rotation"].number({-tau, tau, "radians"}, 0))};
}

class RoadReader {
 public:
  /// `map` is a file's name, a list of points, or an object with either and the road's other keys.
  RoadReader(GameFile& file, Field map, double narrowestM, bool isMain)
      : file_(file), map_(std::move(map)), narrowestM_(narrowestM), isMain_(isMain) {}

  Road read() const {
    RoadDefinition definition{.points = points(),
                              .kerbWidth = key("kerbWidth").number({0, 20, "metres"}, 0),
                              .kerbHeight = key("kerbHeight").number({0, 2, "metres"}, 0),
                              .barrier = readBarrier(key("barrier"), isMain_),
                              .gates = readGates(key("gates")),
                              .transform = readTransform(key("transform")),
                              .heights = readHeights(key("heights"))};
    if (const Field closed = key("closed")) definition.closed = closed.flag();
    return map_.take(Road::build(std::move(definition)));
  }

 private:
  Field key(std::string_view name) const { return isMain_ ? file_.mapKey(name) : map_[name]; }

  std::vector<ControlPoint> points() const {
    if (map_.isText()) return pointsInFile(map_);
    if (map_.isList()) return pointsInline(map_);
    if (!map_.isObject()) map_.refuse("use the path of a CSV or GeoJSON file, or a list of [x, y] points");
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
    if (!list) list.refuse(R"(use a list of [x, y] points, or name a CSV or GeoJSON file in "file")");
    const double width = usualWidth();
    std::vector<ControlPoint> points;
    for (const Field& item : list.items(mostTrackPoints)) {
      points.push_back(readPoint(item, width));
      if (const auto problem = tooNarrow(points.back())) item.fail(*problem);
    }
    return points;
  }

  Result<Survey> readOnGlobe(std::string_view text, const std::string& path) const {
    std::optional<GlobePlace>& shared = file_.game().roads.origin;
    std::optional<GlobePlace> origin = key("origin") ? readGlobePlace(key("origin")) : shared;
    auto survey = readGeoJson(text, path, origin, key("feature").text(1000, ""));
    if (!shared) shared = origin;
    return survey;
  }

  std::vector<ControlPoint> pointsInFile(const Field& reference) const {
    const auto [path, contents] = file_.open(reference);
    Survey track =
        reference.take(isGeoJson(contents, path) ? readOnGlobe(contents, path) : readTrackCsv(contents, path));
    for (const std::string& note : track.notes) file_.game().notes.push_back(fmt::format("{}: {}", path, note));
    const double width = usualWidth();
    const bool replaceWidths = !track.hasWidths || key("width");
    for (std::size_t index = 0; index < track.points.size(); ++index) {
      ControlPoint& point = track.points[index];
      if (replaceWidths) {
        point.left = point.right = width / 2;
      } else if (const auto problem = tooNarrow(point)) {
        reference.fail(fmt::format("{}: line {}: {}", path, track.lines[index], *problem));
      }
    }
    return std::move(track.points);
  }

  GameFile& file_;
  Field map_;
  double narrowestM_;
  bool isMain_;
};

/// `World::named` finds a gate by its id alone, so no two in a room may share one.
void claimGates(const Field& field, const Road& road, std::vector<std::string>& taken) {
  for (const Gate& gate : road.gates()) {
    if (std::ranges::find(taken, gate.id) != taken.end()) {
      field["gates"].fail(fmt::format("another road has a gate {}; give each gate its own id", quote(gate.id)));
    }
    taken.push_back(gate.id);
  }
}

void showGates(const Road& road, Facts& facts) {
  const auto list = facts.list("gates");
  for (const Gate& gate : road.gates()) {
    const auto row = facts.object();
    facts.text("id", gate.id);
    facts.hundredths("s", gate.s);
  }
}

/// Every second sample is fine enough to draw.
void showPoints(const Road& road, Facts& facts) {
  const auto steps = static_cast<int>(road.samples().size() / 2);
  facts.thousandths("step", road.length() / steps);
  const auto list = facts.list("points");
  for (int step = 0; step < (road.closed() ? steps : steps + 1); ++step) {
    const RoadPoint point = road.at(road.length() * step / steps);
    const auto row = facts.list();
    const Vec2 place = road.transform().toWorld(point.position);
    for (const double value : {place.x, place.y, point.right, point.left}) facts.hundredths({}, value);
    if (road.hasHeights() || road.transform().z != 0) facts.hundredths({}, point.z + road.transform().z);
  }
}

}  // namespace

Road readRoad(GameFile& file, double narrowestM) { return RoadReader(file, file["map"], narrowestM, true).read(); }

void readRoads(GameFile& file) {
  RoadPlan& plan = file.game().roads;
  std::vector<std::string> gates;
  if (const Road* main = file.game().ruleSet->road()) {
    plan.mainId = file["roadId"].name("main");
    claimGates(file["map"], *main, gates);
  }
  if (file["roads"] && !file["roads"].isList())
    file["roads"].refuse(R"(use a list: [{"id": "pit", "file": "pit.csv"}])");
  for (const Field& field : file["roads"].items(mostRoads)) {
    std::string id = field["id"].name();
    if (id == plan.mainId || std::ranges::count(plan.others, id, &PlannedRoad::id) > 0) {
      field["id"].refuse("give each road an id of its own");
    }
    plan.others.push_back({std::move(id), RoadReader(file, field, 0, false).read()});
    claimGates(field, plan.others.back().road, gates);
  }
}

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

void showRoad(std::string_view id, const Road& road, Facts& facts) {
  facts.text("id", id);
  facts.hundredths("length", road.length());
  facts.flag("closed", road.closed());
  facts.hundredths("kerbWidth", road.kerbWidth());
  facts.hundredths("kerbHeight", road.kerbHeight());
  if (road.barrier()) {
    const auto barrier = facts.object("barrier");
    facts.hundredths("offsetM", road.barrier()->offsetM);
  }
  facts.hundredths("start", road.startLine());
  facts.hundredths("finish", road.startLine() + (road.closed() ? 0 : road.checkpoints().back()));
  showGates(road, facts);
  showPoints(road, facts);
}

}  // namespace gamekeeper
