#include "sim/rules/npc_strategies.hpp"

#include <algorithm>
#include <utility>

#include "sim/rules/grid_map.hpp"
#include "sim/strategies/chance.hpp"
#include "sim/strategies/flee.hpp"
#include "sim/strategies/guard.hpp"

namespace gamekeeper {
namespace {

constexpr Range probability{0, 1};
constexpr Range reach{0, anyRange, "cells"};

/// Finds `random_walk` and `Random Walk` too.
const StrategyEntry* findEntry(std::span<const StrategyEntry> entries, std::string word) {
  const auto find = [&] {
    return std::ranges::find_if(
        entries, [&](const StrategyEntry& entry) { return findName(words(entry.name), word).has_value(); });
  };
  if (find() == entries.end()) std::erase_if(word, [](char c) { return c == '_' || c == '-' || c == ' '; });
  return find() == entries.end() ? nullptr : &*find();
}

StrategyPtr readRandomWalk(const StrategyFields& fields) {
  return fields["changeProb"].take(randomWalk(fields["changeProb"].number(probability, usualChangeProb)));
}

StrategyPtr readDivided(const StrategyFields& fields) {
  StrategyPtr a = fields.nested(fields.either("a", "A"));
  StrategyPtr b = fields.nested(fields.either("b", "B"));
  // Both are asked for first, so that neither is taken for a misspelling of the other.
  const Field ab = fields["abProb"];
  const Field ba = fields["baProb"];
  const double abProb = ab.number(probability);
  return ba.take(divided(std::move(a), std::move(b), abProb, ba.number(probability)));
}

StrategyPtr readMarkov(const StrategyFields& fields) {
  const Field list = fields.either("strategies", "states");
  std::vector<StrategyPtr> strategies;
  for (const Field& item : list.items(mostStrategies)) strategies.push_back(fields.nested(item));
  if (strategies.empty()) list.refuse(R"(use a list of strategies, such as ["idle", "randomWalk"])");

  const Field rows = fields.either("matrix", "transitions");
  std::vector<std::vector<double>> matrix;
  for (const Field& row : rows.items(mostStrategies)) {
    std::vector<double>& numbers = matrix.emplace_back();
    for (const Field& item : row.items(mostStrategies)) numbers.push_back(item.number(probability));
    if (numbers.size() != strategies.size())
      row.refuse(fmt::format("use {}, one for each strategy", strategies.size()));
    if (const auto sound = checkRow(numbers); !sound) row.fail(sound.error().message);
  }
  return rows.take(markov(std::move(strategies), std::move(matrix)));
}

Patrol readRoute(const StrategyFields& fields, const Field& points) {
  Patrol route{.waitSeconds = fields["wait"].number({0, mostSeconds, "seconds"}, 0)};
  if (const MapObject* drawn = fields.drawnPatrol(points)) {
    for (const Cell cell : drawn->cells) route.points.push_back(centreOf(cell));
    if (!drawn->shape.hasArea() && drawn->cells.front() != drawn->cells.back()) route.end = PatrolEnd::reverse;
  } else {
    for (const Field& point : points.items(mostPatrolPoints)) route.points.push_back(fields.place(point));
  }
  const Field loop = fields["loop"];
  if (loop && loop.isFlag()) route.end = loop.flag() ? PatrolEnd::loop : PatrolEnd::stop;
  if (loop && !loop.isFlag()) route.end = loop.choice<PatrolEnd>();
  return route;
}

StrategyPtr readPatrol(const StrategyFields& fields) {
  const Field points = fields.either("points", "waypoints");
  Patrol route = readRoute(fields, points);
  if (route.points.empty())
    points.refuse("use a list of places, such as [[1, 1], [5, 1]], or the name of a patrol on the map");
  return patrol(std::move(route));
}

StrategyPtr readGuard(const StrategyFields& fields) {
  const Guard usual;
  return guard({.kind = fields.kind(),
                .patrol = readRoute(fields, fields.either("points", fields["patrol"] ? "patrol" : "waypoints")),
                .sight = readSight(fields["sight"], usual.sight),
                .hearing = fields["hearing"].count(0, 2 * longestGridSide, usual.hearing)});
}

template <StrategyPtr (*Make)(std::string, double)>
StrategyPtr readRunner(const StrategyFields& fields) {
  std::string kind = fields.kind();
  return Make(std::move(kind), fields["range"].number(reach, anyRange));
}

}  // namespace

std::vector<StrategyEntry> builtInStrategies() {
  return {{"idle", [](const StrategyFields& /*fields*/) { return idle(); }},
          {"randomWalk", readRandomWalk},
          {"divided", readDivided},
          {"markov", readMarkov},
          {"chase", readRunner<chase>},
          {"flee", readRunner<flee>},
          {"patrol", readPatrol},
          {"guard", readGuard}};
}

StrategyPtr readStrategy(const Field& field, const Field& npc, const StrategySetting& setting) {
  StrategyFields::Tree tree{setting, npc};
  return StrategyFields(tree, npc, 0).nested(field);
}

Field StrategyFields::either(std::string_view key, std::string_view other) const {
  const Field first = keys_[key];
  const Field second = keys_[other];
  if (first && second) second.fail(fmt::format("is also set by {}; keep one", first.path()));
  return second ? second : first;
}

std::string StrategyFields::kind() const {
  // Among the NPC's own keys, `kind` is what it is.
  const Field field = keys_.path() == tree_.npc.path() ? keys_["target"] : either("kind", "target");
  const Names known = tree_.setting.kinds;
  std::string kind = field.name(known.front());
  // Any other kind may yet be spawned.
  if (std::ranges::count(known, kind) == 0 && nearestName(known, kind)) field.refuse(suggestName(known, kind));
  return kind;
}

Vec2 StrategyFields::place(const Field& at) const { return tree_.setting.map.readPlace(at); }

const MapObject* StrategyFields::drawnPatrol(const Field& points) const {
  const Field name = points ? points : tree_.npc["route"];
  return name.isText() || name.isNumber() ? &tree_.setting.map.readPatrol(name) : nullptr;
}

StrategyPtr StrategyFields::nested(const Field& field) const {
  if (depth_ == deepestStrategy) field.fail(fmt::format("strategies nest at most {} deep", deepestStrategy));
  if (++tree_.count > mostStrategies) field.fail(fmt::format("one NPC has at most {} strategies", mostStrategies));
  const auto entries = tree_.setting.entries;
  const std::vector<std::string> keys = field.isObject() ? field.keys() : std::vector<std::string>{};
  if (const StrategyEntry* entry = keys.size() == 1 ? findEntry(entries, keys.front()) : nullptr) {
    return entry->read({tree_, field[keys.front()], depth_ + 1});
  }

  const StrategyFields fields(tree_, field.isObject() ? field : tree_.npc, depth_ + 1);
  const Field type = field.isObject() ? fields.either("type", "name") : field;
  const std::string word = type.isText() ? type.name() : "";
  if (const StrategyEntry* entry = findEntry(entries, word)) return entry->read(fields);
  std::vector<std::string_view> names;
  for (const StrategyEntry& entry : entries) names.emplace_back(entry.name);
  type.refuse(suggestName(names, word));
}

}  // namespace gamekeeper
