// A road's members. Places are in the road's own frame, and an entity is brought into it.
#include <algorithm>

#include "sim/rules/script/bindings.hpp"

namespace gamekeeper::scripting {
namespace {

/// Number 1 is the rule set's own, whether or not there is one, and the game file's `roads` follow.
RoomRoad& roadOf(lua_State* lua, Handle self) {
  const RoadPlan& plan = reachOf(lua).match.game().roads;
  const std::size_t other = std::size_t{self.number} - 2;
  RoomRoad* road = reachOf(lua).roads.find(other < plan.others.size() ? plan.others[other].id : plan.mainId);
  if (road == nullptr) raiseText(lua, "this game has no such road");
  return *road;
}

const Road& shapeOf(lua_State* lua, Handle self) { return roadOf(lua, self).road(); }

template <auto Getter>
int property(lua_State* lua, Handle self) {
  return push(lua, (shapeOf(lua, self).*Getter)());
}

int barrier(lua_State* lua, Handle self) {
  const auto& wall = shapeOf(lua, self).barrier();
  if (!wall) return 0;
  lua_createtable(lua, 0, 1);
  put(lua, "offsetM", wall->offsetM);
  return 1;
}

int gates(lua_State* lua, Handle self) {
  return pushList(lua, shapeOf(lua, self).gates(), [&](const Gate& gate) {
    lua_createtable(lua, 0, 2);
    put(lua, "id", gate.id);
    put(lua, "s", gate.s);
  });
}

int at(lua_State* lua, Handle self) {
  const RoadPoint point = shapeOf(lua, self).at(numberAt(lua, 1, "s"));
  push(lua, point.position);
  put(lua, "z", point.z);
  put(lua, "tangent", point.tangent);
  put(lua, "curvature", point.curvature);
  put(lua, "halfWidth", (point.left + point.right) / 2);
  put(lua, "left", point.left);
  put(lua, "right", point.right);
  return 1;
}

int closest(lua_State* lua, Handle self) {
  const Road& road = shapeOf(lua, self);
  int index = 1;
  const Vec2 given = takeVector(lua, index, "the place");
  const auto hint = lua_isnoneornil(lua, index) ? std::nullopt : std::optional(numberAt(lua, index, "hintS"));
  const double window = lua_isnoneornil(lua, index + 1) ? usualWindowM : numberAt(lua, index + 1, "windowM", {0, 1e9});
  Machine::of(lua).charge(30 +
                          static_cast<std::int64_t>(std::min(road.length(), hint ? 2 * window : 1e9) / road.step()));
  const Nearest nearest = road.closest(handleAt(lua, 1) ? road.transform().toRoad(given) : given, hint, window);
  push(lua, road.at(nearest.s).position);
  put(lua, "s", nearest.s);
  put(lua, "offset", nearest.offset);
  put(lua, "distance", nearest.distance);
  return 1;
}

int edge(lua_State* lua, Handle self) {
  const RoadEdges edges = shapeOf(lua, self).edge(numberAt(lua, 1, "s"));
  lua_createtable(lua, 0, 2);
  for (const auto& [name, side] : {std::pair("left", edges.left), std::pair("right", edges.right)}) {
    lua_createtable(lua, 0, 3);
    put(lua, "kerbBegins", side.kerbBegins);
    put(lua, "kerbEnds", side.kerbEnds);
    put(lua, "wall", side.wall);
    lua_setfield(lua, -2, name);
  }
  return 1;
}

int polyline(lua_State* lua, Handle self) {
  const Road& road = shapeOf(lua, self);
  const auto step = lua_isnoneornil(lua, 1) ? std::nullopt : std::optional(numberAt(lua, 1, "stepM", {0.01, 1e9}));
  Machine::of(lua).charge(static_cast<std::int64_t>(10 * road.length() / step.value_or(road.step())));
  return pushList(lua, road.polyline(step), [&](Vec2 point) { push(lua, point); });
}

int pushProgress(lua_State* lua, const Progress& progress) {
  lua_createtable(lua, 0, 12);
  put(lua, "entity", progress.entity);
  put(lua, "laps", progress.laps);
  put(lua, "s", progress.s);
  put(lua, "distance", progress.distance);
  put(lua, "nextCheckpoint", progress.nextCheckpoint);
  put(lua, "place", progress.place);
  put(lua, "missedCheckpoint", progress.missedCheckpoint);
  put(lua, "gap", progress.gap);
  put(lua, "lapsDown", progress.lapsDown);
  put(lua, "lastLap", progress.lastLap);
  put(lua, "bestLap", progress.bestLap);
  put(lua, "finishedAt", progress.finishedAt);
  return 1;
}

int progress(lua_State* lua, Handle self) {
  const auto found = roadOf(lua, self).progress(entityNamedAt(lua, 1));
  return found ? pushProgress(lua, *found) : push(lua, EntityId{});
}

int standings(lua_State* lua, Handle self) {
  return pushList(lua, roadOf(lua, self).standings(), [&](const Progress& each) { pushProgress(lua, each); });
}

template <Vec2 (Transform::*Convert)(Vec2) const>
int convert(lua_State* lua, Handle self) {
  return push(lua, (shapeOf(lua, self).transform().*Convert)(vectorAt(lua, 1, "the place")));
}

constexpr std::array roadTable{
    Member{"id", [](lua_State* lua, Handle self) { return push(lua, roadOf(lua, self).id()); }},
    Member{"length", property<&Road::length>},
    Member{"closed", property<&Road::closed>},
    Member{"kerbWidth", property<&Road::kerbWidth>},
    Member{"kerbHeight", property<&Road::kerbHeight>},
    Member{"barrier", barrier},
    Member{"gates", gates},
    method("at", at),
    method("closest", closest),
    method("edge", edge),
    method("polyline", polyline),
    method("progress", progress),
    method("standings", standings),
    method("toWorld", convert<&Transform::toWorld>),
    method("toRoad", convert<&Transform::toRoad>),
};

}  // namespace

std::span<const Member> roadMembers() { return roadTable; }

int findRoad(lua_State* lua, Handle /*world*/) {
  const RoadPlan& plan = reachOf(lua).match.game().roads;
  const std::string_view id = lua_isnoneornil(lua, 1) ? plan.mainId : textAt(lua, 1);
  if (reachOf(lua).roads.find(id) == nullptr) return push(lua, EntityId{});
  const auto other = std::ranges::find(plan.others, id, &PlannedRoad::id);
  const auto number = static_cast<std::uint32_t>(other == plan.others.end() ? 1 : other - plan.others.begin() + 2);
  return push(lua, Handle{std::to_underlying(Kind::road), number});
}

}  // namespace gamekeeper::scripting
