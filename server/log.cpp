#include "server/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

struct Log {
  spdlog::logger logger{"gamekeeper", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  bool json = false;
};

Log& theLog() {
  static Log instance;
  return instance;
}

spdlog::level::level_enum spdlogLevel(LogLevel level) {
  return static_cast<spdlog::level::level_enum>(spdlog::level::debug + static_cast<int>(level));
}

}  // namespace

void configureLog(LogLevel level, LogFormat format) {
  auto& [logger, json] = theLog();
  json = format == LogFormat::json || (format == LogFormat::automatic && isatty(STDERR_FILENO) == 0);
  logger.set_level(spdlogLevel(level));
  logger.set_pattern(json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ",%v})" : "%H:%M:%S.%e %v",
                     json ? spdlog::pattern_time_type::utc : spdlog::pattern_time_type::local);
}

void log(LogLevel level, std::string_view message, std::initializer_list<LogField> fields) {
  auto& [logger, json] = theLog();
  if (!logger.should_log(spdlogLevel(level))) return;
  std::string line = json ? fmt::format(R"("level":"{}","message":"{}")", nameOf(level), message)
                          : fmt::format("{:5} {}", nameOf(level), message);
  for (const auto& [name, value] : fields) {
    line += json ? fmt::format(R"(,"{}":)", name) : fmt::format(" {}=", name);
    if (const auto* text = std::get_if<std::string_view>(&value)) {
      appendString(line, *text);
    } else {
      appendInteger(line, std::get<std::int64_t>(value));
    }
  }
  logger.log(spdlogLevel(level), line);
}

}  // namespace gamekeeper
