// Structured logs on standard error.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <variant>

#include "sim/core/names.hpp"

namespace gamekeeper {

enum class LogLevel : std::uint8_t { debug, info, warn, error };
constexpr auto namesOf(LogLevel /*tag*/) { return words("debug", "info", "warn", "error"); }

/// `automatic` is text on a terminal and JSON lines anywhere else.
enum class LogFormat : std::uint8_t { automatic, text, json };
constexpr auto namesOf(LogFormat /*tag*/) { return words("auto", "text", "json"); }

struct LogField {
  std::string_view name;
  std::variant<std::string_view, std::int64_t> value;
};

/// Call it before any thread logs.
void configureLog(LogLevel level, LogFormat format);
/// `message` is a literal. Whatever varies goes in the fields, which are escaped.
void log(LogLevel level, std::string_view message, std::initializer_list<LogField> fields = {});

}  // namespace gamekeeper
