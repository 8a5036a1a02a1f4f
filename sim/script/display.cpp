#include "sim/script/display.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "sim/script/tables.hpp"
#include "sim/script/utf8.hpp"

namespace gamekeeper::scripting {
namespace {

std::size_t escapedSize(std::string_view text) {
  const auto isEscaped = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\'; };
  return text.size() + 5 * static_cast<std::size_t>(std::ranges::count_if(text, isEscaped));
}

}  // namespace

class Shown::Reader {
 public:
  Reader(lua_State* lua, std::vector<Node>& nodes, std::uint8_t entityKind)
      : lua_(lua), nodes_(nodes), entityKind_(entityKind) {}

  /// Pops the value.
  void read(std::string key, std::uint8_t depth) {
    Node& node = nodes_.emplace_back(std::move(key), depth);
    const std::vector<TableKey> keys = lua_istable(lua_, -1) ? sortedKeys(lua_, -1) : std::vector<TableKey>{};
    const bool isList = keys.empty() || (keys.front() == TableKey(lua_Integer{1}) &&
                                         keys.back() == TableKey(static_cast<lua_Integer>(keys.size())));
    if (lua_istable(lua_, -1)) {
      node.type = isList ? Facts::Type::list : Facts::Type::object;
    } else {
      readScalar(node);
    }
    check(node);
    luaL_checkstack(lua_, 8, nullptr);
    std::set<std::string> names;
    for (const TableKey& member : keys) {
      const std::string name = isList ? "" : nameOf(member);
      if (!isList && !names.insert(name).second) refuse("has two keys that are the same as text; keep one");
      pushKey(lua_, member);
      lua_rawget(lua_, -2);
      read(name, depth + 1);
    }
    lua_pop(lua_, 1);
  }

 private:
  [[noreturn]] void refuse(std::string_view problem) const {
    raiseError(lua_, "the value for {} {}", quote(nodes_.front().key), problem);
  }

  void check(const Node& node) {
    Machine::of(lua_).charge(20 + static_cast<std::int64_t>(node.bytes()));
    bytes_ += node.bytes();
    if (bytes_ > largestShownBytes) refuse(fmt::format("is over {} bytes as JSON; show less", largestShownBytes));
    if (node.depth > deepestShown) refuse(fmt::format("holds itself, or nests more than {} deep", deepestShown));
    if (!isUtf8(node.key) || !isUtf8(node.text)) refuse("holds text that is not UTF-8; cut text with utf8.offset");
  }

  std::string nameOf(const TableKey& key) const {
    if (const auto* text = std::get_if<std::string_view>(&key)) return std::string(*text);
    if (const auto* whole = std::get_if<lua_Integer>(&key)) return std::to_string(*whole);
    if (const auto* handle = std::get_if<Handle>(&key)) return std::to_string(handle->number);
    refuse("has a key that JSON cannot; use strings, whole numbers or entities");
  }

  void readScalar(Node& node) const {
    const auto value = keyAt(lua_, -1);
    if (!value) refuse(fmt::format("holds a {}; use numbers, strings, booleans, tables", luaL_typename(lua_, -1)));
    if (const auto* flag = std::get_if<bool>(&*value)) {
      node.type = Facts::Type::flag;
      node.number = *flag ? 1 : 0;
    } else if (const auto* handle = std::get_if<Handle>(&*value); handle && handle->kind == entityKind_) {
      node.type = Facts::Type::id;
      node.number = handle->number;
    } else if (lua_type(lua_, -1) != LUA_TNUMBER) {
      node.type = Facts::Type::text;
      node.text = nameOf(*value);
    } else if (const double number = lua_tonumber(lua_, -1); !(std::abs(number) < 0x1p53)) {
      refuse("holds a number that is not finite, or is 2^53 or more, which clients cannot read");
    } else if (number == std::floor(number)) {
      node.number = static_cast<std::int64_t>(number);
    } else {
      node.type = Facts::Type::json;
      node.text = fmt::format("{}", number);
    }
  }

  lua_State* lua_;
  std::vector<Node>& nodes_;
  std::uint8_t entityKind_;
  std::size_t bytes_ = 0;
};

Shown::Shown(lua_State* lua, int index, std::string_view key, std::uint8_t entityKind) {
  lua_pushvalue(lua, index);
  Reader(lua, nodes_, entityKind).read(std::string(key), 0);
}

std::size_t Shown::Node::bytes() const {
  const std::size_t digits = std::bit_width(static_cast<std::uint64_t>(std::abs(number))) / 3 + 1;
  return (key.empty() ? 0 : escapedSize(key) + 3) + escapedSize(text) + digits + 5;
}

std::size_t Shown::bytes() const {
  std::size_t sum = 0;
  for (const Node& node : nodes_) sum += node.bytes();
  return sum;
}

std::size_t Shown::showNode(std::size_t index, Key key, Facts& facts) const {
  const Node& node = nodes_[index++];
  switch (node.type) {
    case Facts::Type::flag: facts.flag(key, node.number != 0); break;
    case Facts::Type::id: facts.id(key, EntityId{static_cast<std::uint32_t>(node.number)}); break;
    case Facts::Type::text: facts.text(key, node.text); break;
    case Facts::Type::json: facts.json(key, node.text); break;
    case Facts::Type::object:
    case Facts::Type::list: {
      const Facts::Scope scope(facts, key, node.type);
      while (index < nodes_.size() && nodes_[index].depth > node.depth) {
        index =
            showNode(index, node.type == Facts::Type::list ? Key() : Key(std::string_view(nodes_[index].key)), facts);
      }
      break;
    }
    default: facts.integer(key, node.number);
  }
  return index;
}

void Shown::describe(Archive& archive) {
  archive(nodes_);
  const auto isSound = [](const Node& node) {
    return node.depth <= deepestShown && node.number >= -(std::int64_t{1} << 53);
  };
  if (archive.restoring()) archive.require(!nodes_.empty() && std::ranges::all_of(nodes_, isSound));
}

void Display::set(Shown shown, Retired& retired) {
  const auto place = std::ranges::lower_bound(members_, shown.key(), {}, &Shown::key);
  if (place == members_.end() || place->key() != shown.key()) {
    members_.insert(place, std::move(shown));
  } else if (*place != shown) {
    retired.add(std::exchange(*place, std::move(shown)));
  }
}

void Display::erase(std::string_view key, Retired& retired) {
  const auto place = std::ranges::find(members_, key, &Shown::key);
  if (place == members_.end()) return;
  retired.add(std::move(*place));
  members_.erase(place);
}

void Display::clear(Retired& retired) {
  for (Shown& member : members_) retired.add(std::move(member));
  members_.clear();
}

bool Display::has(std::string_view key) const { return std::ranges::count(members_, key, &Shown::key) > 0; }

std::size_t Display::bytes() const {
  std::size_t sum = 0;
  for (const Shown& member : members_) sum += member.bytes();
  return sum;
}

void Display::showMembers(Facts& facts) const {
  for (const Shown& member : members_) member.show(facts);
}

void Display::show(Key key, Facts& facts) const {
  if (empty()) return;
  const auto object = facts.object(key);
  showMembers(facts);
}

}  // namespace gamekeeper::scripting
