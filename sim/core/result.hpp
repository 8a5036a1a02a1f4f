// How an expected failure is reported.
#pragma once

#include <fmt/core.h>

#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace gamekeeper {

struct Error {
  /// Stable, in snake case, for programs: `room_full`. Always a literal.
  std::string_view code;
  /// For people: the place, the cause and the remedy.
  std::string message;
};

template <class T = void>
using Result = std::expected<T, Error>;

template <class... Args>
std::unexpected<Error> failure(std::string_view code, fmt::format_string<Args...> message, Args&&... args) {
  return std::unexpected(Error{code, fmt::format(message, std::forward<Args>(args)...)});
}

}  // namespace gamekeeper
