#include "sim/script/pattern_cost.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <vector>

namespace gamekeeper::scripting {
namespace {

using Charge = std::function<void(std::int64_t)>;
/// Where in the subject a match ends, if there is one.
using End = std::optional<std::size_t>;

/// Where Lua raises "malformed pattern" or "pattern too complex".
struct Malformed {};

bool inClass(unsigned char letter, unsigned char name) {
  const auto unlessUpper = [&](int found) { return (found != 0) != (std::isupper(name) != 0); };
  switch (std::tolower(name)) {
    case 'a': return unlessUpper(std::isalpha(letter));
    case 'c': return unlessUpper(std::iscntrl(letter));
    case 'd': return unlessUpper(std::isdigit(letter));
    case 'g': return unlessUpper(std::isgraph(letter));
    case 'l': return unlessUpper(std::islower(letter));
    case 'p': return unlessUpper(std::ispunct(letter));
    case 's': return unlessUpper(std::isspace(letter));
    case 'u': return unlessUpper(std::isupper(letter));
    case 'w': return unlessUpper(std::isalnum(letter));
    case 'x': return unlessUpper(std::isxdigit(letter));
    case 'z': return unlessUpper(letter == 0 ? 1 : 0);
    default: return letter == name;
  }
}

/// `set` is what stands between the brackets.
bool inSet(unsigned char letter, std::string_view set) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(set[at]); };
  const bool negated = set.starts_with('^');
  for (std::size_t at = negated ? 1 : 0; at < set.size(); ++at) {
    if (set[at] == '%' && at + 1 < set.size()) {
      if (inClass(letter, byte(++at))) return !negated;
    } else if (at + 2 < set.size() && set[at + 1] == '-') {
      at += 2;
      if (byte(at - 2) <= letter && letter <= byte(at)) return !negated;
    } else if (byte(at) == letter) {
      return !negated;
    }
  }
  return negated;
}

/// Removes from the pattern what matches one letter: a letter, a dot, a class or a set.
std::string_view takeItem(std::string_view& pattern) {
  std::size_t last = pattern.starts_with('%') ? 1 : 0;
  if (pattern.starts_with('[')) {
    last = pattern.starts_with("[^") ? 2 : 1;
    // The first member may be a closing bracket.
    for (bool first = true; last < pattern.size() && (first || pattern[last] != ']'); first = false) {
      last += pattern[last] == '%' ? 2 : 1;
    }
  }
  if (last >= pattern.size()) throw Malformed{};
  const std::string_view item = pattern.substr(0, last + 1);
  pattern.remove_prefix(last + 1);
  return item;
}

bool fits(char letter, std::string_view item) {
  const auto byte = static_cast<unsigned char>(letter);
  if (item.front() == '%') return inClass(byte, static_cast<unsigned char>(item[1]));
  if (item.front() == '[') return inSet(byte, item.substr(1, item.size() - 2));
  return item.front() == '.' || item.front() == letter;
}

class Rehearsal {
 public:
  Rehearsal(std::string_view subject, const Charge& charge) : subject_(subject), charge_(charge) {}

  End match(std::size_t at, std::string_view pattern, int depth = 0) {
    constexpr int deepestInLua = 200;
    if (depth > deepestInLua) throw Malformed{};
    if (depth == 0) captures_.clear();
    while (!pattern.empty()) {
      charge_(3);
      if (pattern.front() == '(' || pattern.front() == ')') return capture(at, pattern, depth + 1);
      if (pattern == "$") return at == subject_.size() ? End(at) : std::nullopt;
      if (pattern.size() > 1 && pattern[0] == '%' && std::string_view("bf0123456789").contains(pattern[1])) {
        const End end = special(at, pattern);
        if (!end) return end;
        at = *end;
        continue;
      }
      const std::string_view item = takeItem(pattern);
      const char times = takeTimes(pattern);
      if (!fitsAt(at, item)) {
        if (times == '1' || times == '+') return std::nullopt;
      } else if (times == '1') {
        ++at;
      } else if (times != '?') {
        return repeat(at, item, times, pattern, depth + 1);
      } else if (const End end = match(at + 1, pattern, depth + 1)) {
        return end;
      }
    }
    return at;
  }

 private:
  struct Capture {
    std::size_t start = 0;
    End end;
    bool isPosition = false;
  };

  /// The mark that says how often an item repeats, or '1' if it has none.
  static char takeTimes(std::string_view& pattern) {
    if (pattern.empty() || !std::string_view("*+-?").contains(pattern[0])) return '1';
    const char times = pattern[0];
    pattern.remove_prefix(1);
    return times;
  }

  bool fitsAt(std::size_t at, std::string_view item) const {
    charge_(1 + std::ssize(item) / 2);
    return at < subject_.size() && fits(subject_[at], item);
  }

  End repeat(std::size_t at, std::string_view item, char times, std::string_view rest, int depth) {
    if (times == '-') {
      for (;; ++at) {
        if (const End end = match(at, rest, depth)) return end;
        if (!fitsAt(at, item)) return std::nullopt;
      }
    }
    std::size_t furthest = at;
    while (fitsAt(furthest, item)) ++furthest;
    for (std::size_t next = furthest + 1; next > at + (times == '+' ? 1 : 0); --next) {
      if (const End end = match(next - 1, rest, depth)) return end;
    }
    return std::nullopt;
  }

  End capture(std::size_t at, std::string_view pattern, int depth) {
    if (pattern.front() == '(') {
      const bool isPosition = pattern.starts_with("()");
      captures_.push_back({at, isPosition ? End(at) : std::nullopt, isPosition});
      const End end = match(at, pattern.substr(isPosition ? 2 : 1), depth);
      if (!end) captures_.pop_back();
      return end;
    }
    std::size_t open = captures_.size();
    while (open > 0 && captures_[open - 1].end) --open;
    if (open == 0) throw Malformed{};
    captures_[open - 1].end = at;
    const End end = match(at, pattern.substr(1), depth);
    if (!end) captures_[open - 1].end.reset();
    return end;
  }

  /// Takes `%b()`, `%f[set]` or `%1` from the pattern.
  End special(std::size_t at, std::string_view& pattern) const {
    const char kind = pattern[1];
    pattern.remove_prefix(2);
    if (kind == 'b') return balanced(at, pattern);
    if (kind == 'f') {
      if (!pattern.starts_with('[')) throw Malformed{};
      const std::string_view set = takeItem(pattern);
      charge_(std::ssize(set));
      const auto letter = [&](std::size_t index) { return index < subject_.size() ? subject_[index] : '\0'; };
      return !fits(letter(at - 1), set) && fits(letter(at), set) ? End(at) : std::nullopt;
    }
    const auto index = static_cast<std::size_t>(kind - '1');
    if (index >= captures_.size() || !captures_[index].end) throw Malformed{};
    const Capture& earlier = captures_[index];
    const std::string_view text = subject_.substr(earlier.start, *earlier.end - earlier.start);
    charge_(std::ssize(text) / 16);
    return !earlier.isPosition && subject_.substr(at).starts_with(text) ? End(at + text.size()) : std::nullopt;
  }

  End balanced(std::size_t at, std::string_view& pattern) const {
    if (pattern.size() < 2) throw Malformed{};
    const char opening = pattern[0];
    const char closing = pattern[1];
    pattern.remove_prefix(2);
    if (!subject_.substr(at).starts_with(opening)) return std::nullopt;
    for (int open = 1; ++at < subject_.size();) {
      charge_(1);
      if (subject_[at] == closing) {
        if (--open == 0) return at + 1;
      } else if (subject_[at] == opening) {
        ++open;
      }
    }
    return std::nullopt;
  }

  std::string_view subject_;
  const Charge& charge_;
  std::vector<Capture> captures_;
};

std::int64_t rehearsePlain(std::string_view subject, std::size_t at, std::string_view text, const Charge& charge) {
  for (; !text.empty(); ++at) {
    const std::size_t candidate = std::min(subject.find(text.front(), at), subject.size());
    charge(static_cast<std::int64_t>(2 + (candidate - at + text.size()) / 16));
    at = candidate;
    if (at == subject.size()) return 0;
    if (subject.substr(at).starts_with(text)) break;
  }
  return 1;
}

}  // namespace

std::int64_t rehearse(std::string_view subject, std::size_t start, std::string_view pattern, Search search,
                      const Charge& charge) {
  if (search == Search::plain) return rehearsePlain(subject, start, pattern, charge);
  const bool anchored = search != Search::each && pattern.starts_with('^');
  Rehearsal rehearsal(subject, charge);
  std::int64_t matches = 0;
  try {
    End last;
    for (std::size_t at = start; at <= subject.size();) {
      charge(1);
      const End end = rehearsal.match(at, pattern.substr(anchored ? 1 : 0));
      // An empty match just after another does not count.
      const bool counts = end && end != last;
      if (counts) {
        ++matches;
        last = end;
      }
      at = counts ? *end : at + 1;
      if (anchored || (counts && search == Search::first)) break;
    }
  } catch (const Malformed&) {
    return matches;
  }
  return matches;
}

}  // namespace gamekeeper::scripting
