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
  void integer(std::int64_t value) { digits(sign(value)); }

  /// Prints `value / Scale` exactly, with no trailing zeros.
  template <std::uint64_t Scale>
  void decimal(std::int64_t value) {
    const std::uint64_t size = sign(value);
    digits(size / Scale);
    *end_ = '.';
    char* point = end_;
    end_ += size % Scale != 0 ? 1 : 0;
    fraction<Scale / 10>(point + 1, size % Scale);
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

  /// Returns the size.
  std::uint64_t sign(std::int64_t value) {
    *end_ = '-';
    end_ += value < 0 ? 1 : 0;
    return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
  }

  template <std::uint64_t Unit>
  void fraction(char* place, std::uint64_t rest) {
    *place = static_cast<char>('0' + rest / Unit);
    end_ += rest != 0 ? 1 : 0;
    if constexpr (Unit > 1) fraction<Unit / 10>(place + 1, rest % Unit);
  }

  void digits(std::uint64_t size) {
    if (size >= 1000) {
      end_ = std::to_chars(end_, end_ + longestInteger, size).ptr;
      return;
    }
    char* end = end_;
    *end = static_cast<char>('0' + size / 100);
    end += size >= 100 ? 1 : 0;
    *end = static_cast<char>('0' + size / 10 % 10);
    end += size >= 10 ? 1 : 0;
    *end = static_cast<char>('0' + size % 10);
    end_ = end + 1;
  }

  std::string& out_;
  std::array<char, 5 * (Key::longestPlain + 2 * longestInteger)> letters_;
  char* end_ = letters_.data();
};

}  // namespace gamekeeper
