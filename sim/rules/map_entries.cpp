#include "sim/rules/map_entries.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "sim/content/map_file.hpp"

namespace gamekeeper {
namespace {

using Json = nlohmann::json;

constexpr std::size_t longestId = 64;

/// The properties that set a key of the same name. Any other is the author's own.
constexpr auto pickupKeys = words("points", "mode", "respawn", "team", "radius");
constexpr auto npcKeys = words("count", "speed", "radius", "strategy", "route", "behaviour", "facing", "difficulty");

std::string kindOf(const Json& item) {
  return item.is_object() && item.contains("kind") && item["kind"].is_string() ? item["kind"].get<std::string>() : "";
}

/// The objects of one kind, and the game file's item for it.
struct Kind {
  const Field* item = nullptr;
  std::size_t objects = 0;
  std::size_t made = 0;
};

/// What the game file says of the kind as a whole is shared out among its objects.
void shareOut(Json& item, const Kind& kind) {
  if (item.contains("at")) {
    item.erase("count");
    item.erase("id");
  }
  if (item.contains("count") && item["count"].is_number_unsigned()) {
    item["count"] = (item["count"].get<std::size_t>() + kind.objects - 1 - kind.made) / kind.objects;
  }
  if (item.contains("id") && item["id"].is_string() && kind.objects > 1) {
    item["id"] = fmt::format("{}-{}", item["id"].get<std::string>(), kind.made + 1);
  }
}

void addNpcKeys(const MapObject& object, bool nameIsUnique, Json& item) {
  if (nameIsUnique && !object.name.empty() && object.name.size() <= longestId) item.emplace("id", object.name);
  if (object.shape.form == Shape::Form::line) item["route"] = object.id;
  if (const std::string_view patrol = object.props.find("patrol"); !patrol.empty()) item["route"] = Json::parse(patrol);
  // An object property that refers to nothing is 0, and `patrol` may be a flag of the author's own.
  if (item.contains("route") && (item["route"] == 0 || item["route"].is_boolean())) item.erase("route");
  if (item.contains("route") && !item.contains("behaviour")) item.emplace("strategy", "patrol");
  if (!object.props.values.empty() && item.emplace("props", Json::object()).first->is_object()) {
    item["props"].update(Json::parse(object.props.json()));
  }
}

Json itemFor(const MapObject& object, const Kind& kind) {
  Json item = kind.item ? kind.item->raw() : Json{{"kind", object.kind}};
  shareOut(item, kind);
  item["at"] = {object.cells.front().column, object.cells.front().row};
  for (const std::string_view key : object.role == Role::npc ? Names(npcKeys) : Names(pickupKeys)) {
    const std::string_view value = object.props.find(key);
    if (!value.empty() && value != R"("")") item[std::string(key)] = Json::parse(value);
  }
  return item;
}

}  // namespace

std::vector<std::string> kindsIn(const Field& list) {
  std::vector<std::string> kinds;
  if (!list.isList()) return kinds;
  for (const Json& item : list.raw()) {
    std::string kind = kindOf(item);
    if (!kind.empty() && std::ranges::find(kinds, kind) == kinds.end()) kinds.push_back(std::move(kind));
  }
  return kinds;
}

std::vector<Field> MapEntries::itemsOf(const Field& list, std::size_t most, Role role, const MapFile* map,
                                       const std::string& gamePath) {
  std::vector<Field> written = list.items(most);
  if (map == nullptr) return written;
  std::map<std::string, Kind> kinds;
  std::map<std::string_view, int> namesakes;
  for (const MapObject& object : map->objects) {
    if (object.role == role) ++kinds[object.kind].objects;
    ++namesakes[object.name];
  }
  std::vector<Field> items;
  for (const Field& item : written) {
    const auto kind = item.isObject()
                          ? kinds.find(item.raw().contains("kind") ? kindOf(item.raw()) : std::string(nameOf(role)))
                          : kinds.end();
    const bool isModel = kind != kinds.end() && kind->second.item == nullptr;
    if (isModel) kind->second.item = &item;
    if (!isModel || item.raw().contains("at")) items.push_back(item);
  }
  for (const MapObject& object : map->objects) {
    if (object.role != role) continue;
    if (items.size() == most) list.fail(fmt::format("with those of {}, there are more than {}", map->path, most));
    Kind& kind = kinds[object.kind];
    Json item = itemFor(object, kind);
    if (role == Role::npc) addNpcKeys(object, namesakes[object.name] == 1, item);
    ++kind.made;
    const std::string origin =
        fmt::format("{}{}: {}", kind.item ? fmt::format("{}: {}, with ", gamePath, kind.item->path()) : "", map->path,
                    object.label());
    Document& document = made_.emplace_back(list.take(Document::parse(item.dump(), origin, "bad_file")));
    items.push_back(*document.read([](const Field& root) { return root; }));
  }
  return items;
}

void MapEntries::refuseUnknownKeys() {
  for (Document& document : made_) document.refuseUnknownKeys();
}

}  // namespace gamekeeper
