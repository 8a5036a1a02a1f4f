// Counts the work that Lua's pattern matcher would do, which cannot be interrupted once it has begun.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace gamekeeper::scripting {

enum class Search : std::uint8_t {
  /// `string.find` with no pattern.
  plain,
  /// `string.find` and `string.match`.
  first,
  /// `string.gmatch`, where `^` is no anchor.
  each,
  /// `string.gsub`.
  replace,
};

/// Backtracks as Lua would, calling `charge` as it goes, which throws to stop it. Returns the number of matches. At a
/// malformed pattern it ends, as Lua will.
std::int64_t rehearse(std::string_view subject, std::size_t start, std::string_view pattern, Search search,
                      const std::function<void(std::int64_t steps)>& charge);

}  // namespace gamekeeper::scripting
