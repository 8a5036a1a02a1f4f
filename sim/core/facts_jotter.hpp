// Gathers a few keys and numbers on the stack, since adding each piece to a string costs more than printing it.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <string>
#include <utility>

#include "sim/core/facts_json.hpp"

namespace gamekeeper {

/// It holds five numbers, each with a plain key, between flushes.
class Jotter {
 public:
  explicit Jotter(std::string& out) : out_(out) {}
  Jotter(const Jotter&) = delete;
  Jotter& operator=(const Jotter&) = delete;

  void put(char letter) { *end_++ = letter; }
  /// No longer than a plain key.
  void put(std::string_view letters) { end_ = std::copy(letters.begin(), letters.end(), end_); }
  void integer(std::int64_t value) { end_ = digits(sign(end_, value), sizeOf(value)); }

  /// Prints `value / Scale` exactly, with no trailing zeros.
  template <std::uint32_t Scale>
  void decimal(std::int64_t value) {
    char* point = digits(sign(end_, value), sizeOf(value) / Scale);
    const auto rest = static_cast<std::uint32_t>(sizeOf(value) % Scale);
    *point = '.';
    end_ = point + (rest != 0 ? 1 : 0) + fraction<Scale / 10>(point + 1, rest);
  }

  void id(std::int64_t number) {
    put('"');
    integer(number);
    put('"');
  }

  void key(Key key) {
    if (key.isPlain()) {
      put('"');
      put(key.text());
      put('"');
    } else if (key.isText()) {
      appendString(flush(), key.text());
    } else if (key.number() != 0) {
      id(key.number());
    } else {
      return;
    }
    put(':');
  }

  std::string& flush() {
    const char* end = std::exchange(end_, letters_.data());
    return out_.append(letters_.data(), static_cast<std::size_t>(end - letters_.data()));
  }

 private:
  static constexpr std::size_t longestInteger = 20;

  // Signs and zeros cannot be predicted, so each is written whether or not it is then kept.

  static char* sign(char* end, std::int64_t value) {
    *end = '-';
    return end + (value < 0 ? 1 : 0);
  }

  static std::uint64_t sizeOf(std::int64_t value) {
    return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
  }

  /// Returns how many of its digits to keep.
  template <std::uint32_t Unit>
  static int fraction(char* place, std::uint32_t rest) {
    *place = static_cast<char>('0' + rest / Unit);
    int kept = rest != 0 ? 1 : 0;
    if constexpr (Unit > 1) kept += fraction<Unit / 10>(place + 1, rest % Unit);
    return kept;
  }

  static char* digits(char* end, std::uint64_t size) {
    if (size >= 1000) return std::to_chars(end, end + longestInteger, size).ptr;
    const auto small = static_cast<std::uint32_t>(size);
    *end = static_cast<char>('0' + small / 100);
    end += small >= 100 ? 1 : 0;
    *end = static_cast<char>('0' + small / 10 % 10);
    end += small >= 10 ? 1 : 0;
    *end = static_cast<char>('0' + small % 10);
    return end + 1;
  }

  std::string& out_;
  std::array<char, 5 * (Key::longestPlain + 2 * longestInteger)> letters_;
  char* end_ = letters_.data();
};

}  // namespace gamekeeper
