#include "sim/core/facts_json.hpp"

#include <array>
#include <charconv>
#include <span>

namespace gamekeeper {
namespace {

/// Prints `value / Scale` exactly, with no trailing zeros.
template <std::int64_t Scale>
void appendDecimal(std::string& out, std::int64_t value) {
  std::array<char, 32> digits;
  char* end = digits.data();
  if (value < 0) *end++ = '-';
  const std::int64_t size = value < 0 ? -value : value;
  end = std::to_chars(end, end + 20, size / Scale).ptr;
  if (std::int64_t rest = size % Scale; rest != 0) {
    *end++ = '.';
    for (; rest != 0; rest = rest * 10 % Scale) *end++ = static_cast<char>('0' + rest * 10 / Scale);
  }
  out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void appendId(std::string& out, std::int64_t id) {
  out += '"';
  appendInteger(out, id);
  out += '"';
}

void appendEach(std::string& out, const Facts& facts, std::span<const Facts::Fact> some) {
  for (std::size_t index = 0; index < some.size(); index += some[index].span()) appendFact(out, facts, some[index]);
}

}  // namespace

void appendInteger(std::string& out, std::int64_t value) {
  std::array<char, 20> digits;
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void appendString(std::string& out, std::string_view text) {
  out += '"';
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < 0x20) {
      out += letter < 0x10 ? "\\u000" : "\\u001";
      out += "0123456789abcdef"[letter & 0xf];
      continue;
    }
    if (letter == '"' || letter == '\\') out += '\\';
    out += letter;
  }
  out += '"';
}

void appendKey(std::string& out, Key key) {
  if (key.isText()) {
    appendString(out, key.text());
  } else if (key.number() != 0) {
    appendId(out, key.number());
  } else {
    return;
  }
  out += ':';
}

void appendFact(std::string& out, const Facts& facts, const Facts::Fact& fact) {
  appendKey(out, fact.key);
  switch (fact.type) {
    case Facts::Type::integer: appendInteger(out, fact.value); break;
    case Facts::Type::hundredths: appendDecimal<100>(out, fact.value); break;
    case Facts::Type::thousandths: appendDecimal<1000>(out, fact.value); break;
    case Facts::Type::flag: out += fact.value != 0 ? "true" : "false"; break;
    case Facts::Type::id: appendId(out, fact.value); break;
    case Facts::Type::text: appendString(out, facts.textOf(fact)); break;
    case Facts::Type::json: out += facts.textOf(fact); break;
    case Facts::Type::object:
    case Facts::Type::list:
      out += fact.type == Facts::Type::object ? '{' : '[';
      appendEach(out, facts, std::span(&fact, fact.span()).subspan(1));
      closeJson(out, fact.type == Facts::Type::object ? '}' : ']');
      break;
  }
  out += ',';
}

void appendMembers(std::string& out, const Facts& facts) { appendEach(out, facts, facts.all()); }

std::string toJson(const Facts& facts) {
  std::string out = "{";
  appendMembers(out, facts);
  closeJson(out, '}');
  return out;
}

}  // namespace gamekeeper
