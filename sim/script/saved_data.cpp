#include "sim/script/saved_data.hpp"

#include <cmath>
#include <limits>

#include "sim/core/archive.hpp"
#include "sim/script/constants.hpp"
#include "sim/script/tables.hpp"

namespace gamekeeper::scripting {
namespace {

// The bytes are a run of tables, numbered from 1 as they are first met. Each is its metatable, its size, and its keys
// and values in order. Nothing recurses, so any depth is safe.
enum class Tag : std::uint8_t { nil, no, yes, integer, number, text, handle, table, constant };

constexpr std::size_t bytesPerTable = 64;
constexpr std::size_t bytesPerMember = 32;

class Saver {
 public:
  Saver(lua_State* lua, std::string& bytes) : lua_(lua), archive_(bytes), met_(lua_gettop(lua) + 1) {
    lua_newtable(lua);
  }

  void save(int root) {
    lua_pushvalue(lua_, root);
    numberOfTable();
    for (current_ = 1; current_ <= std::ssize(parents_); ++current_) {
      lua_settop(lua_, met_);
      lua_rawgeti(lua_, met_, current_);
      saveMembers(met_ + 1);
    }
    lua_settop(lua_, met_ - 1);
  }

 private:
  void saveMembers(int table) {
    if (lua_getmetatable(lua_, table) == 0) lua_pushnil(lua_);
    saveValue(std::string_view("(metatable)"));
    const std::vector<TableKey> keys = sortedKeys(lua_, table);
    put(keys.size());
    weigh(bytesPerTable + keys.size() * bytesPerMember);
    for (const TableKey& key : keys) {
      saveScalar(key);
      pushKey(lua_, key);
      lua_rawget(lua_, table);
      saveValue(key);
    }
  }

  /// Pops it.
  void saveValue(const TableKey& key) {
    if (const auto scalar = keyAt(lua_, -1)) {
      saveScalar(*scalar);
    } else if (lua_isnil(lua_, -1)) {
      put(Tag::nil);
    } else if (const auto name = nameOfConstant(lua_, -1)) {
      put(Tag::constant, std::string(*name));
    } else if (lua_istable(lua_, -1)) {
      put(Tag::table, numberOfTable());
    } else {
      raiseError(lua_,
                 "the state {}{} is a function that was made while the room ran, which cannot be saved; keep plain "
                 "data there, or a function defined at the top of the script",
                 pathOf(current_).erase(0, 1), describeKey(lua_, key));
    }
    lua_pop(lua_, 1);
  }

  void saveScalar(const TableKey& value) {
    if (const auto* text = std::get_if<std::string_view>(&value)) {
      weigh(text->size());
      put(Tag::text, std::string(*text));
    } else if (const auto* whole = std::get_if<lua_Integer>(&value)) {
      put(Tag::integer, *whole);
    } else if (const auto* number = std::get_if<lua_Number>(&value)) {
      put(Tag::number, std::isnan(*number) ? std::numeric_limits<double>::quiet_NaN() : *number);
    } else if (const auto* flag = std::get_if<bool>(&value)) {
      put(*flag ? Tag::yes : Tag::no);
    } else {
      put(Tag::handle, std::get<Handle>(value).bits());
    }
  }

  void put(auto... fields) { archive_(fields...); }

  /// Of the table on top of the stack, which is queued if it is new.
  lua_Integer numberOfTable() {
    lua_pushvalue(lua_, -1);
    lua_rawget(lua_, met_);
    const lua_Integer known = lua_tointeger(lua_, -1);
    lua_pop(lua_, 1);
    if (known != 0) return known;
    parents_.push_back(current_);
    lua_pushvalue(lua_, -1);
    lua_rawseti(lua_, met_, std::ssize(parents_));
    lua_pushvalue(lua_, -1);
    lua_pushinteger(lua_, std::ssize(parents_));
    lua_rawset(lua_, met_);
    return std::ssize(parents_);
  }

  void weigh(std::size_t bytes) {
    weight_ += bytes;
    const std::size_t most = Machine::of(lua_).limits().keptBytes();
    if (weight_ <= most) return;
    raiseError(lua_, "the script keeps more than {} KB of state, as of {}; keep less, or raise scriptLimits.megabytes",
               most >> 10, pathOf(current_).erase(0, 1));
  }

  /// The last few keys on the way from the root.
  std::string pathOf(lua_Integer number, int keys = 10) const {
    const lua_Integer parent = parents_[static_cast<std::size_t>(number - 1)];
    if (parent == 0 || keys == 0) return {};
    std::string last = ".(metatable)";
    lua_rawgeti(lua_, met_, number);
    lua_rawgeti(lua_, met_, parent);
    for (const TableKey& key : sortedKeys(lua_, -1)) {
      pushKey(lua_, key);
      lua_rawget(lua_, -2);
      if (lua_rawequal(lua_, -1, -3) != 0) last = describeKey(lua_, key);
      lua_pop(lua_, 1);
    }
    lua_pop(lua_, 2);
    return pathOf(parent, keys - 1) + last;
  }

  lua_State* lua_;
  Archive archive_;
  /// The stack index of a table that has each table by its number, and each number by its table.
  int met_;
  std::vector<lua_Integer> parents_;
  lua_Integer current_ = 0;
  std::size_t weight_ = 0;
};

class Restorer {
 public:
  Restorer(lua_State* lua, std::string_view bytes) : lua_(lua), archive_(bytes), tables_(lua_gettop(lua) + 1) {
    lua_newtable(lua);
  }

  void restore() {
    pushTable(1);
    for (lua_Integer number = 1; number <= count_; ++number) {
      pushTable(number);
      pushValue();
      require(lua_isnil(lua_, -1) || lua_istable(lua_, -1));
      // A table is marked for `__gc` only here, and a constant that had one was never anybody's metatable.
      if (lua_istable(lua_, -1)) require(!hasFinaliser());
      lua_setmetatable(lua_, -2);
      for (auto members = take<std::uint64_t>(); members > 0; --members) {
        pushValue();
        pushValue();
        lua_rawset(lua_, -3);
      }
      lua_pop(lua_, 1);
    }
    require(archive_.finish().has_value());
    lua_remove(lua_, tables_);
  }

 private:
  void require(bool sound) {
    if (!sound || archive_.damaged()) raiseText(lua_, "the script's saved state is damaged");
  }

  template <class T>
  T take() {
    T value{};
    archive_(value);
    require(true);
    return value;
  }

  bool hasFinaliser() {
    pushText(lua_, "__gc");
    const bool found = lua_rawget(lua_, -2) != LUA_TNIL;
    lua_pop(lua_, 1);
    return found;
  }

  void pushTable(lua_Integer number) {
    require(number >= 1 && number <= count_ + 1);
    if (number > count_) {
      lua_newtable(lua_);
      lua_rawseti(lua_, tables_, ++count_);
    }
    lua_rawgeti(lua_, tables_, number);
  }

  void pushNamed(const std::string& name) {
    pushConstant(lua_, name);
    if (lua_isnil(lua_, -1)) raiseError(lua_, "the room's state refers to {}, which this script does not define", name);
  }

  void pushValue() {
    switch (const auto tag = take<Tag>()) {
      case Tag::nil: lua_pushnil(lua_); break;
      case Tag::no:
      case Tag::yes: pushKey(lua_, tag == Tag::yes); break;
      case Tag::integer: pushKey(lua_, take<lua_Integer>()); break;
      case Tag::number: pushKey(lua_, take<double>()); break;
      case Tag::text: pushText(lua_, take<std::string>()); break;
      case Tag::handle: pushHandle(lua_, Handle::fromBits(take<std::uint64_t>())); break;
      case Tag::table: pushTable(take<lua_Integer>()); break;
      case Tag::constant: pushNamed(take<std::string>()); break;
      default: require(false);
    }
  }

  lua_State* lua_;
  Archive archive_;
  /// The stack index of the list of tables.
  int tables_;
  lua_Integer count_ = 0;
};

}  // namespace

std::string saveData(lua_State* lua, int table) {
  std::string bytes;
  table = lua_absindex(lua, table);
  Saver(lua, bytes).save(table);
  return bytes;
}

void restoreData(lua_State* lua, std::string_view bytes) { Restorer(lua, bytes).restore(); }

}  // namespace gamekeeper::scripting
