#include "sim/core/facts_json.hpp"

#include <span>

#include "sim/core/facts_jotter.hpp"

namespace gamekeeper {
namespace {

void appendEach(std::string& out, const Facts& facts, std::span<const Facts::Fact> some) {
  for (std::size_t index = 0; index < some.size(); index += some[index].span()) appendFact(out, facts, some[index]);
}

}  // namespace

void appendInteger(std::string& out, std::int64_t value) {
  Jotter jotter(out);
  jotter.integer(value);
  jotter.flush();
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
  Jotter jotter(out);
  jotter.key(key);
  jotter.flush();
}

void appendFact(std::string& out, const Facts& facts, const Facts::Fact& fact) {
  Jotter jotter(out);
  jotter.key(fact.key);
  switch (fact.type) {
    case Facts::Type::integer: jotter.integer(fact.value); break;
    case Facts::Type::hundredths: jotter.decimal<100>(fact.value); break;
    case Facts::Type::thousandths: jotter.decimal<1000>(fact.value); break;
    case Facts::Type::id: jotter.id(fact.value); break;
    case Facts::Type::flag: jotter.flush() += fact.value != 0 ? "true" : "false"; break;
    case Facts::Type::text: appendString(jotter.flush(), facts.textOf(fact)); break;
    case Facts::Type::json: jotter.flush() += facts.textOf(fact); break;
    case Facts::Type::object:
    case Facts::Type::list:
      jotter.flush() += fact.type == Facts::Type::object ? '{' : '[';
      appendEach(out, facts, std::span(&fact, fact.span()).subspan(1));
      closeJson(out, fact.type == Facts::Type::object ? '}' : ']');
      break;
  }
  jotter.put(',');
  jotter.flush();
}

void appendMembers(std::string& out, const Facts& facts) { appendEach(out, facts, facts.all()); }

std::string toJson(const Facts& facts) {
  std::string out = "{";
  appendMembers(out, facts);
  closeJson(out, '}');
  return out;
}

}  // namespace gamekeeper
