#include "sim/content/tiled/element.hpp"

#include <charconv>

namespace gamekeeper::tiled {

std::optional<double> numberIn(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
  if (error != std::errc{} || end != std::to_address(text.end()) || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string Element::text(const char* key, const std::string& fallback) const {
  constexpr std::size_t mostBytes = 1024;
  std::string text = attribute(key).value_or(fallback);
  if (text.size() > mostBytes) fail(fmt::format("{} is {}; use at most {} bytes", key, quote(text), mostBytes));
  return text;
}

double Element::number(const char* key, Range range, std::optional<double> fallback) const {
  const auto given = attribute(key);
  if (!given && fallback) return *fallback;
  const auto number = numberIn(given.value_or(""));
  if (number && *number >= range.least && *number <= range.most) return *number;
  fail(fmt::format("{} is {}; use a number{}{} from {} to {}", key, given ? quote(*given) : "missing",
                   range.unit.empty() ? "" : " of ", range.unit, range.least, range.most));
}

std::int64_t Element::integer(const char* key, Range range, std::optional<double> fallback) const {
  const double value = number(key, range, fallback);
  if (value != std::floor(value)) fail(fmt::format("{} is {}; use a whole number", key, value));
  return static_cast<std::int64_t>(value);
}

void Element::fail(std::string_view problem) const { throw BadField(fmt::format("{}: {}", place(), problem)); }

}  // namespace gamekeeper::tiled
