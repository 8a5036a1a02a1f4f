#include "sim/core/facts_json.hpp"

#include <array>
#include <charconv>
#include <span>
#include <utility>

namespace gamekeeper {
namespace {

/// Gathers a key and a number on the stack, since adding each piece to a string costs more than printing it.
class Jotter {
 public:
  explicit Jotter(std::string& out) : out_(out) {}
  Jotter(const Jotter&) = delete;
  Jotter& operator=(const Jotter&) = delete;

  void put(char letter) { *end_++ = letter; }
  void integer(std::int64_t value) { end_ = std::to_chars(end_, end_ + longestInteger, value).ptr; }

  /// Prints `value / Scale` exactly, with no trailing zeros.
  template <std::int64_t Scale>
  void decimal(std::int64_t value) {
    if (value < 0) put('-');
    const std::int64_t size = value < 0 ? -value : value;
    integer(size / Scale);
    if (size % Scale != 0) put('.');
    for (std::int64_t rest = size % Scale; rest != 0; rest = rest * 10 % Scale)
      put(static_cast<char>('0' + rest * 10 / Scale));
  }

  void id(std::int64_t number) {
    put('"');
    integer(number);
    put('"');
  }

  void key(Key key) {
    if (key.isPlain()) {
      put('"');
      for (const char letter : key.text()) put(letter);
      put('"');
    } else if (key.isText()) {
      appendString(flush(), key.text());
    } else if (key.number() != 0) {
      id(key.number());
    } else {
      return;
    }
    put(':');
  }

  std::string& flush() {
    const char* end = std::exchange(end_, letters_.data());
    return out_.append(letters_.data(), static_cast<std::size_t>(end - letters_.data()));
  }

 private:
  static constexpr std::size_t longestInteger = 20;

  std::string& out_;
  std::array<char, Key::longestPlain + 2 * longestInteger> letters_;
  char* end_ = letters_.data();
};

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
