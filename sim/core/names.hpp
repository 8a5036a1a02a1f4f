// The words that stand for enumerators in files and messages, and help with misspelt ones.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gamekeeper {

using Names = std::span<const std::string_view>;

/// An enumeration is named by declaring `namesOf(TheEnum)` beside it, which returns its words in order.
template <class... Words>
constexpr auto words(const Words&... each) {
  return std::array<std::string_view, sizeof...(Words)>{each...};
}

template <class Enum>
inline constexpr auto allNames = namesOf(Enum{});

template <class Enum>
constexpr std::string_view nameOf(Enum value) {
  return allNames<Enum>[static_cast<std::size_t>(value)];
}

/// Finds a word whatever its letter case.
std::optional<std::size_t> findName(Names names, std::string_view word);

template <class Enum>
std::optional<Enum> named(std::string_view word) {
  const auto index = findName(allNames<Enum>, word);
  return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
}

/// The name that `word` is most likely a misspelling of, if any is near.
std::optional<std::string_view> nearestName(Names names, std::string_view word);

/// The remedy for an unknown word: `did you mean "laps"?`, or `use dumb, normal or smart`.
std::string suggestName(Names names, std::string_view word);

/// A user's text for a message: in quotes, escaped, and cut short if it is long.
std::string quote(std::string_view text);

}  // namespace gamekeeper
