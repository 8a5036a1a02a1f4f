// Writes facts as JSON text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/core/facts.hpp"

namespace gamekeeper {

// A member or item is written with a comma after it, and `closeJson` replaces the last comma with a bracket.

void appendInteger(std::string& out, std::int64_t value);
/// In quotes and escaped.
void appendString(std::string& out, std::string_view text);
/// `"key":`, or nothing for an item of a list.
void appendKey(std::string& out, Key key);
/// `"key":value,` for one of `facts`, with all that it holds.
void appendFact(std::string& out, const Facts& facts, const Facts::Fact& fact);
/// `"key":value,` for each of `facts`.
void appendMembers(std::string& out, const Facts& facts);

inline void closeJson(std::string& out, char bracket) {
  if (out.back() == ',') {
    out.back() = bracket;
  } else {
    out += bracket;
  }
}

/// The facts as one object.
std::string toJson(const Facts& facts);

}  // namespace gamekeeper
