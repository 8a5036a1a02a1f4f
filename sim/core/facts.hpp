// What the simulation shows to the outside, as a flat list that can be refilled and compared without allocating.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/ids.hpp"

namespace gamekeeper {

/// The name of a fact. Its text is not copied, so it must be a literal or belong to the game.
class Key {
 public:
  static constexpr std::size_t longestPlain = 32;

  /// For an item of a list, which has no name.
  constexpr Key() = default;
  consteval Key(const char* literal) : Key(std::string_view(literal)) {
    plain_ = size_ <= longestPlain && text().find_first_of("\"\\\b\f\n\r\t") == std::string_view::npos;
  }
  explicit constexpr Key(std::string_view lasting)
      : text_(lasting.data()), size_(static_cast<std::uint32_t>(lasting.size())) {}
  explicit constexpr Key(PlayerId player) : size_(static_cast<std::uint32_t>(player)) {}

  bool isText() const { return text_ != nullptr; }
  /// Whether it is known to be short, and to need no escapes in JSON.
  bool isPlain() const { return plain_; }
  constexpr std::string_view text() const { return {text_, size_}; }
  /// A player's id, or 0 for an item of a list.
  std::uint32_t number() const { return size_; }

  friend bool operator==(const Key& a, const Key& b) {
    return a.size_ == b.size_ && (a.text_ == b.text_ || (a.isText() && b.isText() && a.text() == b.text()));
  }

 private:
  const char* text_ = nullptr;
  std::uint32_t size_ = 0;
  bool plain_ = false;
};

/// The members of one JSON object. There are no nulls: leave a fact out instead. Add each key once.
class Facts {
 public:
  enum class Type : std::uint8_t { integer, hundredths, thousandths, flag, id, text, json, object, list };

  struct Fact {
    [[no_unique_address]] Key key;
    Type type = Type::integer;
    /// With no padding, facts can be compared as bytes.
    std::uint16_t unused = 0;
    /// The number; for a text, where it is kept; for an object or list, how many of the following facts it holds.
    std::int64_t value = 0;

    bool holdsFacts() const { return type >= Type::object; }
    /// This fact and all that it holds.
    std::size_t span() const { return holdsFacts() ? static_cast<std::size_t>(value) + 1 : 1; }
  };

  /// Facts added while a scope lives belong to its object or list.
  class [[nodiscard]] Scope {
   public:
    Scope(Facts& facts, Key key, Type type) : facts_(facts), index_(facts.count_) { facts.add(key, type, 0); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { facts_.facts_[index_].value = static_cast<std::int64_t>(facts_.count_ - index_ - 1); }

   private:
    Facts& facts_;
    std::size_t index_;
  };

  void integer(Key key, std::int64_t value) { add(key, Type::integer, value); }
  /// For positions, speeds and scores.
  void hundredths(Key key, double value) { add(key, Type::hundredths, rounded(value * 100)); }
  /// For angles and seconds.
  void thousandths(Key key, double value) { add(key, Type::thousandths, rounded(value * 1000)); }
  void flag(Key key, bool value) { add(key, Type::flag, value ? 1 : 0); }
  /// Ids are shown as strings, and left out when they name nothing.
  void id(Key key, EntityId entity) {
    if (entity) add(key, Type::id, entity.generation);
  }
  void id(Key key, PlayerId player) {
    if (player != PlayerId::none) add(key, Type::id, static_cast<std::int64_t>(player));
  }
  /// UTF-8, which is copied.
  void text(Key key, std::string_view value) { add(key, Type::text, keep(value)); }
  /// A value that is JSON already. An object given this way must not change for as long as its key is shown.
  void json(Key key, std::string_view value) { add(key, Type::json, keep(value)); }
  Scope object(Key key = {}) { return {*this, key, Type::object}; }
  Scope list(Key key = {}) { return {*this, key, Type::list}; }

  /// Adds one of another's facts, with all that it holds.
  void copy(const Facts& from, const Fact& fact) {
    for (const Fact& each : std::span(&fact, fact.span())) {
      const bool isText = each.type == Type::text || each.type == Type::json;
      add(each.key, each.type, isText ? keep(from.textOf(each)) : each.value);
    }
  }

  void clear() { count_ = textBytes_ = 0; }
  /// A quick test for no change. Facts that fail it may still say the same, in another order or with copied keys.
  bool identical(const Facts& other) const {
    return count_ == other.count_ && texts() == other.texts() &&
           (count_ == 0 || std::memcmp(facts_.data(), other.facts_.data(), count_ * sizeof(Fact)) == 0);
  }
  /// Becomes a copy, in the memory that it has if that is enough.
  void assign(const Facts& other);
  std::span<const Fact> all() const { return {facts_.data(), count_}; }
  /// Those of all its facts, end to end.
  std::string_view texts() const { return {texts_.data(), textBytes_}; }
  std::string_view textOf(const Fact& fact) const {
    return {texts_.data() + (fact.value >> 32), static_cast<std::uint32_t>(fact.value)};
  }

  /// Clamped to what a double holds exactly, which also turns NaN into a number.
  static std::int64_t rounded(double value) {
    constexpr double largest = 0x1p53 - 1;
    // Signs are as good as random, so the usual case has no branch on them.
    if (std::abs(value) < largest) return static_cast<std::int64_t>(value + std::copysign(0.5, value));
    return static_cast<std::int64_t>(value > 0 ? largest : -largest);
  }

 private:
  static_assert(sizeof(Fact) == sizeof(const char*) + 16);

  [[gnu::always_inline]] void add(Key key, Type type, std::int64_t value) {
    // Written in place: a temporary would be stored field by field and loaded whole, which stalls the processor.
    if (facts_.data() + count_ == facts_.data() + facts_.size()) makeRoom(count_ + 1, 0);
    Fact& fact = facts_[count_++];
    fact.key = key;
    fact.type = type;
    fact.value = value;
  }

  std::int64_t keep(std::string_view value) {
    const auto place = static_cast<std::int64_t>((std::uint64_t{textBytes_} << 32) | value.size());
    if (textBytes_ + value.size() > texts_.size()) makeRoom(0, textBytes_ + value.size());
    std::ranges::copy(value, texts_.data() + textBytes_);
    textBytes_ += value.size();
    return place;
  }

  /// For at least that much, and some to spare.
  void makeRoom(std::size_t facts, std::size_t textBytes);

  std::vector<Fact> facts_;
  std::size_t count_ = 0;
  std::vector<char> texts_;
  std::size_t textBytes_ = 0;
};

}  // namespace gamekeeper
