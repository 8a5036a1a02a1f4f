#include "sim/rules/zone_plan.hpp"

#include <set>

#include "sim/content/map_file.hpp"

namespace gamekeeper {

ZonePlan::ZonePlan(const MapFile& map) {
  std::vector<Disc> discs;
  for (const MapObject& object : map.objects) {
    if (object.role != Role::zone) continue;
    zones.push_back(&object);
    ids.push_back(std::to_string(object.id));
    discs.push_back(object.shape.bounds());
  }
  tree = DiscTree(discs);
}

std::vector<std::uint32_t> ZonePlan::readZones(const Field& field) const {
  const std::string wanted = field.text(1024);
  std::vector<std::uint32_t> found;
  std::set<std::string_view> known;
  for (std::uint32_t index = 0; index < zones.size(); ++index) {
    const auto names = words(zones[index]->name, zones[index]->className);
    if (!wanted.empty() && findName(names, wanted)) found.push_back(index);
    known.insert(names.begin(), names.end());
  }
  if (!found.empty()) return found;
  known.erase("");
  field.refuse(known.empty() ? "draw an object with that name on a Tiled map"
                             : suggestName(std::vector(known.begin(), known.end()), wanted));
}

void ZonePlan::show(Facts& facts) const {
  if (zones.empty()) return;
  const auto byId = facts.object("zones");
  for (std::size_t index = 0; index < zones.size(); ++index) {
    const auto members = facts.object(Key(ids[index]));
    showObject(*zones[index], facts);
  }
}

void showObject(const MapObject& object, Facts& facts) {
  if (!object.title().empty()) facts.text("name", object.title());
  if (!object.className.empty()) facts.text("class", object.className);
  facts.text("shape", nameOf(object.shape.form));
  facts.hundredths("x", object.shape.centre().x);
  facts.hundredths("y", object.shape.centre().y);
  if (!object.props.values.empty()) facts.json("props", object.props.json());
  const auto points = facts.list("points");
  for (const Vec2 point : object.shape.points) {
    const auto pair = facts.list();
    facts.hundredths({}, point.x);
    facts.hundredths({}, point.y);
  }
}

}  // namespace gamekeeper
