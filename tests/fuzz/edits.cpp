#include "tests/fuzz/edits.hpp"

#include <algorithm>
#include <limits>

#include "sim/core/archive.hpp"

namespace gamekeeper::fuzzing {
namespace {

constexpr auto extremeNumbers =
    words("0", "-0.0", "1", "-1", "2", "3", "0.5", "0.001", "1e-9", "5e-324", "90", "180", "255", "256", "1000",
          "65536", "1e6", "1e9", "2147483647", "-2147483648", "4294967295", "4294967296", "9007199254740993",
          "18446744073709551615", "1e30", "-1e30", "1e308", "1e2147483647", "0.01e-2147483647", "nan", "inf");
constexpr auto otherValues = words("true", "false", "null", "[]", "{}", "[1, 1]", "[[1, 1], [2, 1]]", R"("")");

const auto& anyOf(const auto& list, Random& random) { return list[random.below(list.size())]; }

}  // namespace

void editText(std::string& text, const std::vector<std::string>& vocabulary, Random& random) {
  const std::size_t at = text.find_first_of("0123456789\"{", random.below(text.size()));
  if (at == std::string::npos) return;
  if (text[at] == '{') {
    const std::array<std::string, 3> values{std::string(anyOf(extremeNumbers, random)),
                                            std::string(anyOf(otherValues, random)), anyOf(vocabulary, random)};
    text.insert(at + 1, anyOf(vocabulary, random) + ':' + anyOf(values, random) + (text[at + 1] == '}' ? "" : ","));
  } else if (text[at] == '"') {
    const std::size_t end = text.find('"', at + 1);
    if (end != std::string::npos) text.replace(at, end + 1 - at, anyOf(vocabulary, random));
  } else {
    constexpr std::string_view inNumbers = "0123456789.-";
    const std::size_t start = text.find_last_not_of(inNumbers, at) + 1;
    text.replace(start, text.find_first_not_of(inNumbers, at) - start, anyOf(extremeNumbers, random));
  }
}

void editArchive(std::string& bytes, Random& random) {
  using Doubles = std::numeric_limits<double>;
  constexpr std::array doubles{
      0.0, -1.0, 0.5, 1e-300, 1e3, 1e6, -1e6, 1e10, 1e300, Doubles::infinity(), Doubles::quiet_NaN()};
  constexpr std::array<std::int64_t, 12> wholes{
      0, -1, 1, 2, 100, -100, 40'000, INT32_MAX, INT32_MIN, std::int64_t{1} << 53, INT64_MAX, INT64_MIN};
  const auto goesOn = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]) >= 0x80; };
  std::size_t start = random.below(bytes.size());
  while (start > 0 && goesOn(start - 1)) --start;
  std::size_t last = start;
  while (last + 1 < bytes.size() && goesOn(last)) ++last;
  bytes.replace(start, last + 1 - start,
                random.below(2) == 0 ? save(anyOf(doubles, random)) : save(anyOf(wholes, random)));
}

}  // namespace gamekeeper::fuzzing
