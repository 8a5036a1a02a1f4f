// One description of a type serves saving, restoring and hashing.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "sim/core/names.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

inline constexpr double largestModest = 1e9;

/// Writes fields to bytes or reads them back. A type takes part with `void describe(Archive& archive)`, which passes
/// every field that changes: `archive(position, speed)`. Numbers, enumerations, strings, optionals, arrays and vectors
/// need nothing. The bytes do not depend on the compiler, the byte order or a struct's layout.
class Archive {
 public:
  /// Saves by appending to `bytes`.
  explicit Archive(std::string& bytes) : saved_(&bytes) {}
  /// Restores from `bytes`.
  explicit Archive(std::string_view bytes) : unread_(bytes) {}

  /// When saving, the bytes are all there once the outermost call returns.
  template <class... Fields>
  void operator()(Fields&... fields) {
    ++depth_;
    (field(fields), ...);
    if (--depth_ == 0) flush();
  }

  /// The same, for fields whose numbers stay modest in any match. A restore refuses a real number beyond
  /// `largestModest`, or an integer near the end of its type, so that later sums and casts cannot overflow.
  template <class... Fields>
  void modest(Fields&... fields) {
    const bool outer = std::exchange(modest_, true);
    (*this)(fields...);
    modest_ = outer;
  }

  bool restoring() const { return saved_ == nullptr; }
  /// Marks the bytes as damaged unless what was just restored makes sense. Everything read after that is zero.
  void require(bool sound) {
    if (!sound) damage();
  }
  bool damaged() const { return damaged_; }
  /// Whether a restore used exactly the bytes that it was given.
  Result<> finish() const;

 private:
  void damage();
  void flush();
  void put(std::uint64_t number);
  void putLong(std::uint64_t number);
  std::uint64_t take();
  void field(double& value);
  void field(std::string& text);
  /// The length of a list, which cannot exceed the bytes that are left.
  std::size_t count(std::size_t size);

  template <class T, class Wide>
  T narrowed(Wide number) {
    require(static_cast<Wide>(static_cast<T>(number)) == number);
    return damaged_ ? T{} : static_cast<T>(number);
  }

  template <class T>
  void field(T& value) {
    if constexpr (std::is_enum_v<T>) {
      auto number = std::to_underlying(value);
      field(number);
      if (!restoring()) return;
      if constexpr (requires { namesOf(value); }) require(static_cast<std::size_t>(number) < allNames<T>.size());
      value = damaged_ ? T{} : static_cast<T>(number);
    } else if constexpr (std::is_unsigned_v<T>) {
      if (restoring()) {
        value = narrowed<T>(take());
      } else {
        put(value);
      }
    } else if constexpr (std::is_integral_v<T>) {
      static_assert(!std::is_same_v<T, char>, "char is signed on some platforms only; use std::uint8_t");
      // The sign goes in the lowest bit, so that small negative numbers stay short.
      if (restoring()) {
        const std::uint64_t number = take();
        if (modest_ && sizeof(T) >= sizeof(std::int32_t)) require(number >> (8 * sizeof(T) - 2) == 0);
        value = narrowed<T>(static_cast<std::int64_t>((number >> 1) ^ (0 - (number & 1))));
      } else {
        put((static_cast<std::uint64_t>(value) << 1) ^ (value < 0 ? ~std::uint64_t{0} : 0));
      }
    } else {
      value.describe(*this);
    }
  }

  template <class T>
  void field(std::optional<T>& value) {
    bool present = value.has_value();
    field(present);
    if (restoring()) value = present ? std::optional<T>(T{}) : std::nullopt;
    if (present) field(*value);
  }

  template <class T, std::size_t Size>
  void field(std::array<T, Size>& items) {
    for (T& item : items) field(item);
  }

  template <class T>
  void field(std::vector<T>& items) {
    const std::size_t size = count(items.size());
    if (restoring()) items.resize(size);
    for (T& item : items) field(item);
  }

  std::string* saved_ = nullptr;
  std::string_view unread_;
  bool damaged_ = false;
  bool modest_ = false;
  int depth_ = 0;
  /// Bytes gather here, since appending each to `saved_` would cost more than making it.
  std::size_t gathered_ = 0;
  std::array<char, 1024> batch_{};
};

template <class T>
std::string save(const T& value) {
  std::string bytes;
  // Saving only reads, but shares its description with restoring.
  Archive{bytes}(const_cast<T&>(value));
  return bytes;
}

/// After a failure `value` is partly overwritten, and fit only to be thrown away.
template <class T>
Result<> restore(T& value, std::string_view bytes) {
  Archive archive(bytes);
  archive(value);
  return archive.finish();
}

/// 64-bit FNV-1a.
std::uint64_t hashBytes(std::string_view bytes);

template <class T>
std::uint64_t hashOf(const T& value) {
  return hashBytes(save(value));
}

}  // namespace gamekeeper
