// Tiled's XML files: .tmx, .tsx and .tx.
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "sim/content/tiled/element.hpp"

namespace gamekeeper::tiled {
namespace {

using Json = nlohmann::json;

struct XmlFile {
  std::string path;
  std::string text;
  pugi::xml_document document;

  std::string placeOf(std::ptrdiff_t offset) const {
    const auto before = std::string_view(text).substr(0, static_cast<std::size_t>(offset));
    return fmt::format("{}: line {}", path, std::ranges::count(before, '\n') + 1);
  }
};

class XmlElement final : public Element {
 public:
  XmlElement(std::shared_ptr<const XmlFile> file, pugi::xml_node node) : file_(std::move(file)), node_(node) {}

  std::string type() const override { return node_.name() == std::string_view("layer") ? "tilelayer" : node_.name(); }

  std::optional<std::string> attribute(const char* key) const override {
    const pugi::xml_attribute found = node_.attribute(key);
    if (!found) return std::nullopt;
    const std::string_view value = found.value();
    if (std::ranges::any_of(value, [](unsigned char byte) { return byte > 127; })) dumped(value);
    return std::string(value);
  }

  std::vector<Ptr> children(Part part) const override {
    constexpr auto layers = words("layer", "objectgroup", "imagelayer", "group");
    constexpr auto others = words("", "tileset", "tile", "object", "chunk", "tileoffset");
    const Names wanted = part == Part::layers ? Names(layers) : Names(others).subspan(std::to_underlying(part), 1);
    std::vector<Ptr> found;
    for (const pugi::xml_node child : part == Part::chunks ? node_.child("data") : node_) {
      if (findName(wanted, child.name())) found.push_back(std::make_unique<XmlElement>(file_, child));
    }
    return found;
  }

  bool isA(const char* shape) const override { return !node_.child(shape).empty(); }

  std::vector<Vec2> points(const char* shape) const override {
    std::vector<Vec2> points;
    std::istringstream pairs(node_.child(shape).attribute("points").value());
    for (std::string pair; pairs >> pair;) {
      const std::size_t comma = pair.find(',');
      const auto x = numberIn(pair.substr(0, comma));
      const auto y = comma == std::string::npos ? std::nullopt : numberIn(pair.substr(comma + 1));
      if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > anyPixels.most) {
        fail(fmt::format("the {} has the point {}; use pixels, such as 12.5,40", shape, quote(pair)));
      }
      points.push_back({*x, *y});
    }
    return points;
  }

  Props properties() const override {
    Props props;
    const Json all = members(node_, 1);
    for (const auto& [name, value] : all.items()) {
      dumped(name);
      props.values[name] = dumped(value);
    }
    return props;
  }

  TileData tiles() const override {
    const pugi::xml_node data = type() == "chunk" ? node_ : node_.child("data");
    TileData tiles{.text = data.text().get()};
    for (const pugi::xml_node tile : data.children("tile")) {
      const std::string_view gid = tile.attribute("gid").as_string("0");
      const auto [end, error] = std::from_chars(gid.begin(), gid.end(), tiles.gids.emplace_back());
      if (error != std::errc{} || end != gid.end()) XmlElement(file_, tile).fail(notATile(gid));
    }
    return tiles;
  }

  std::string packing(const char* key) const override { return node_.child("data").attribute(key).value(); }
  std::string place() const override { return file_->placeOf(node_.offset_debug()); }

 private:
  /// As JSON text, which also checks that it is UTF-8, as clients need it to be.
  std::string dumped(const Json& value) const {
    try {
      return value.dump();
    } catch (const Json::type_error&) {
      fail("has text that is not UTF-8; save the file as UTF-8");
    }
  }

  Json members(pugi::xml_node owner, int depth) const {
    Json object = Json::object();
    for (const pugi::xml_node property : owner.child("properties").children("property")) {
      object[property.attribute("name").value()] = valueOf(property, depth);
    }
    return object;
  }

  /// As the JSON format would have it.
  Json valueOf(pugi::xml_node property, int depth) const {
    if (depth > deepestNesting) fail(fmt::format("properties nest deeper than {} levels", deepestNesting));
    const std::string_view type = property.attribute("type").value();
    // Text of several lines is saved inside the element.
    const std::string_view value = property.attribute("value").as_string(property.text().get());
    if (type == "class") return members(property, depth + 1);
    if (type == "bool") return value == "true" || value == "1";
    if (type == "list") {
      Json list = Json::array();
      for (const pugi::xml_node item : property.children("item")) list.push_back(valueOf(item, depth + 1));
      return list;
    }
    if (!findName(words("int", "float", "object"), type)) return value;
    if (value.empty()) return 0;
    const Json number = Json::parse(value, nullptr, false);
    return number.is_number() ? number : Json(value);
  }

  std::shared_ptr<const XmlFile> file_;
  pugi::xml_node node_;
};

}  // namespace

Element::Ptr parseXml(std::string_view text, const std::string& path) {
  auto file = std::make_shared<XmlFile>();
  file->path = path;
  file->text = text;
  const pugi::xml_parse_result parsed = file->document.load_buffer(text.data(), text.size());
  if (!parsed) {
    throw BadField(fmt::format("{}: is not valid XML ({}); save it again from Tiled", file->placeOf(parsed.offset),
                               parsed.description()));
  }
  const pugi::xml_node root = file->document.document_element();
  return std::make_unique<XmlElement>(std::move(file), root);
}

}  // namespace gamekeeper::tiled
