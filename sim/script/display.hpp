// Values that a script shows to clients, checked as it sets them and kept outside Lua.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/archive.hpp"
#include "sim/core/facts.hpp"

struct lua_State;

namespace gamekeeper::scripting {

/// As JSON. It is well inside one message, since a list or a text cannot be sent in parts.
inline constexpr std::size_t largestShownBytes = 16'000;
inline constexpr std::uint8_t deepestShown = 16;

/// One named value of JSON without nulls. Facts refer to its keys, which stay put when it is moved.
class Shown {
 public:
  Shown() = default;
  /// Raises a Lua error for whatever JSON cannot hold. Handles of the kind `entityKind` become ids, and others their
  /// number as text.
  Shown(lua_State* lua, int index, std::string_view key, std::uint8_t entityKind);

  const std::string& key() const { return nodes_.front().key; }
  /// At least its size as JSON.
  std::size_t bytes() const;
  void show(Facts& facts) const { showNode(0, Key(std::string_view(key())), facts); }

  friend bool operator==(const Shown&, const Shown&) = default;
  void describe(Archive& archive);

 private:
  struct Node {
    std::string key;
    /// It holds the deeper nodes that follow it.
    std::uint8_t depth = 0;
    Facts::Type type = Facts::Type::integer;
    std::int64_t number = 0;
    std::string text;

    std::size_t bytes() const;
    friend bool operator==(const Node&, const Node&) = default;
    void describe(Archive& archive) { archive(key, depth, type, number, text); }
  };
  class Reader;

  /// Returns the index after all that it holds.
  std::size_t showNode(std::size_t index, Key key, Facts& facts) const;

  std::vector<Node> nodes_;
};

/// Keeps values alive for as long as the Facts of the last tick may refer to their keys.
class Retired {
 public:
  void add(Shown shown) { newer_.push_back(std::move(shown)); }
  /// Call it at the end of each step.
  void age() {
    older_.clear();
    older_.swap(newer_);
  }

 private:
  std::vector<Shown> older_;
  std::vector<Shown> newer_;
};

/// The members of one JSON object.
class Display {
 public:
  void set(Shown shown, Retired& retired);
  void erase(std::string_view key, Retired& retired);
  void clear(Retired& retired);

  bool empty() const { return members_.empty(); }
  bool has(std::string_view key) const;
  std::size_t size() const { return members_.size(); }
  std::size_t bytes() const;
  void showMembers(Facts& facts) const;
  /// As an object, unless it is empty.
  void show(Key key, Facts& facts) const;

  void describe(Archive& archive) { archive(members_); }

 private:
  /// In the order of their keys.
  std::vector<Shown> members_;
};

}  // namespace gamekeeper::scripting
