#include "sim/content/map_object.hpp"

#include <nlohmann/json.hpp>

#include "sim/core/facts_json.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

std::string_view Props::find(std::string_view name) const {
  for (const auto& [key, value] : values) {
    if (findName(words(key), name)) return value;
  }
  return {};
}

std::string Props::text(std::string_view name) const {
  const std::string_view value = find(name);
  return value.starts_with('"') ? nlohmann::json::parse(value).get<std::string>() : std::string(value);
}

bool Props::isTrue(std::string_view name) const {
  return findName(words("true", R"("true")", "1", R"("1")"), find(name)).has_value();
}

std::string Props::json() const {
  Facts facts;
  for (const auto& [key, value] : values) facts.json(Key(key), value);
  return toJson(facts);
}

std::string MapObject::label() const {
  return fmt::format("object {}{}{} in layer {}", id, title().empty() ? "" : " ", title().empty() ? "" : quote(title()),
                     quote(layer));
}

}  // namespace gamekeeper
