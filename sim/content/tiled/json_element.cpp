// Tiled's JSON files: .tmj, .tsj, .tj and .json, also as versions before 1.2 saved them.
#include <nlohmann/json.hpp>

#include <limits>
#include <map>

#include "sim/content/tiled/element.hpp"

namespace gamekeeper::tiled {
namespace {

using Json = nlohmann::json;

struct JsonFile {
  std::string path;
  Document document;
};

const Json& memberOf(const Json& object, const std::string& key) {
  static const Json absent;
  const auto found = object.find(key);
  return found != object.end() ? *found : absent;
}

/// The values of a list property are each wrapped with their type.
Json plainValueOf(const Json& property) {
  const Json& value = memberOf(property, "value");
  if (memberOf(property, "type") != "list") return value;
  Json list = Json::array();
  for (const Json& item : value) list.push_back(plainValueOf(item));
  return list;
}

class JsonElement final : public Element {
 public:
  JsonElement(std::shared_ptr<const JsonFile> file, const Json& json, std::string field)
      : file_(std::move(file)), json_(&json), field_(std::move(field)) {}
  /// For an element that the file does not hold in one piece.
  JsonElement(std::shared_ptr<const JsonFile> file, std::unique_ptr<const Json> made, std::string field)
      : file_(std::move(file)), made_(std::move(made)), json_(made_.get()), field_(std::move(field)) {}

  std::string type() const override {
    if (const auto given = attribute("type")) return *given;
    if (json_->contains("layers")) return "map";
    return json_->contains("tilewidth") ? "tileset" : "";
  }

  std::optional<std::string> attribute(const char* key) const override {
    const Json& value = memberOf(*json_, key);
    if (value.is_null()) return std::nullopt;
    return value.is_string() ? value.get<std::string>() : value.dump();
  }

  std::vector<Ptr> children(Part part) const override {
    constexpr auto usual = words("layers", "tilesets", "tiles", "objects", "chunks", "tileoffset");
    std::string key(usual[std::to_underlying(part)]);
    // A template has one tileset and one object.
    if (!json_->contains(key) && key.ends_with('s')) key.pop_back();
    const Json& value = memberOf(*json_, key);
    if (part == Part::tiles && !value.is_array()) return tilesById();
    std::vector<Ptr> found;
    if (value.is_array()) {
      for (const Json& item : value) found.push_back(child(item, fmt::format("{}[{}]", key, found.size())));
    } else if (!value.is_null()) {
      found.push_back(child(value, key));
    }
    return found;
  }

  bool isA(const char* shape) const override {
    const Json& value = memberOf(*json_, shape);
    return !value.is_null() && value != false;
  }

  std::vector<Vec2> points(const char* shape) const override {
    std::vector<Vec2> points;
    for (const Json& item : memberOf(*json_, shape)) {
      const Ptr point = child(item, fmt::format("{}[{}]", shape, points.size()));
      points.push_back({point->number("x", anyPixels), point->number("y", anyPixels)});
    }
    return points;
  }

  Props properties() const override {
    Props props;
    const Json& all = memberOf(*json_, "properties");
    for (const auto& [key, item] : all.items()) {
      const Json value = all.is_object() ? item : plainValueOf(item);
      const std::string name = all.is_object() ? key : child(item, "properties[" + key + "]")->text("name");
      if (!value.is_null()) props.values[name] = value.dump();
    }
    return props;
  }

  TileData tiles() const override {
    const Json& data = memberOf(*json_, "data");
    if (data.is_string()) return {.text = data.get<std::string>()};
    TileData tiles;
    tiles.gids.reserve(data.size());
    for (const Json& gid : data) {
      const double number = gid.is_number() ? gid.get<double>() : -1;
      if (number < 0 || number > std::numeric_limits<std::uint32_t>::max() || number != std::floor(number)) {
        fail(fmt::format("data[{}]: {}", tiles.gids.size(), notATile(gid.dump())));
      }
      tiles.gids.push_back(static_cast<std::uint32_t>(number));
    }
    return tiles;
  }

  std::string packing(const char* key) const override { return text(key); }
  std::string place() const override { return field_.empty() ? file_->path : file_->path + ": " + field_; }

 private:
  std::string fieldOf(const std::string& key) const { return field_.empty() ? key : field_ + "." + key; }

  Ptr child(const Json& json, const std::string& key) const {
    if (!json.is_object()) fail(fmt::format("{} is not an object; save the file again from Tiled", key));
    return std::make_unique<JsonElement>(file_, json, fieldOf(key));
  }

  /// Before Tiled 1.2, `tiles` and `tileproperties` were objects with a key for each tile.
  std::vector<Ptr> tilesById() const {
    std::map<std::string, Json> tiles;
    for (const auto& [id, tile] : memberOf(*json_, "tiles").items()) tiles[id]["type"] = memberOf(tile, "type");
    for (const auto& [id, props] : memberOf(*json_, "tileproperties").items()) tiles[id]["properties"] = props;
    std::vector<Ptr> found;
    for (auto& [id, tile] : tiles) {
      tile["id"] = id;
      found.push_back(std::make_unique<JsonElement>(file_, std::make_unique<Json>(tile), fieldOf("tiles." + id)));
    }
    return found;
  }

  std::shared_ptr<const JsonFile> file_;
  std::unique_ptr<const Json> made_;
  const Json* json_;
  std::string field_;
};

}  // namespace

Element::Ptr parseJson(std::string_view text, const std::string& path) {
  auto document = Document::parse(text, path, "bad_file");
  if (!document) throw BadField(document.error().message);
  const Json* root = *document->read([](const Field& field) { return &field.raw(); });
  return std::make_unique<JsonElement>(std::make_shared<JsonFile>(JsonFile{path, std::move(*document)}), *root, "");
}

}  // namespace gamekeeper::tiled
