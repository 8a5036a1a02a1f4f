#include "protocol/parts.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "sim/core/facts_json.hpp"
#include "sim/core/names.hpp"

namespace gamekeeper {
namespace {

/// Removes the first value from `text` and returns it. It ends at a comma or colon outside all brackets and quotes.
std::string_view takeValue(std::string_view& text) {
  int depth = 0;
  bool quoted = false;
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    const char letter = text[end];
    if (letter == '"') {
      quoted = !quoted;
    } else if (quoted) {
      if (letter == '\\') ++end;
    } else if (letter == '{' || letter == '[') {
      ++depth;
    } else if (letter == '}' || letter == ']') {
      --depth;
    } else if (depth == 0 && (letter == ',' || letter == ':')) {
      break;
    }
  }
  const std::string_view value = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return value;
}

/// Calls `visit` with each member's `"key":` and value, or with no key and each item.
void forEachInside(std::string_view container, auto visit) {
  for (std::string_view rest = container.substr(1, container.size() - 2); !rest.empty();) {
    const std::string_view start = rest;
    const std::string_view key = container.front() == '{' ? start.substr(0, takeValue(rest).size() + 1) : "";
    visit(key, takeValue(rest));
  }
}

class Splitter {
 public:
  explicit Splitter(std::size_t largestBytes) : largestBytes_(largestBytes) {}

  std::vector<std::string> split(std::string_view message) && {
    forEachInside(message, [&](std::string_view key, std::string_view value) {
      if (key == R"("type":)" || key == R"("tick":)") {
        opening_.append(key).append(value) += ',';
        part_.append(key).append(value) += ',';
      } else {
        add(key, value);
      }
    });
    closeJson(part_, '}');
    parts_.push_back(std::move(part_));
    return std::move(parts_);
  }

 private:
  static constexpr std::string_view more = R"(,"more":true})";

  bool fitsAfter(const std::string& start, std::size_t bytes) const {
    return start.size() + bytes + closing_.size() + more.size() <= largestBytes_;
  }

  void add(std::string_view key, std::string_view value) {
    const std::size_t bytes = key.size() + value.size();
    if (fitsAfter(opening_, bytes)) {
      if (!fitsAfter(part_, bytes)) startNextPart();
      part_.append(key).append(value) += ',';
      return;
    }
    constexpr auto joined = words(R"("events":)", R"("motion":)", R"("rows":)", R"("points":)");
    const bool joins = value.front() == '[' && std::ranges::count(joined, key) > 0;
    if ((!joins && (value.front() != '{' || key.empty())) || !fitsAfter(opening_, key.size() + 2)) {
      throw std::length_error("a message has a value that is too large to send: " + std::string(key));
    }
    spread(key, value);
  }

  /// Opens an object or list in this part, and again in each further part that it reaches.
  void spread(std::string_view key, std::string_view container) {
    if (!fitsAfter(part_, key.size() + 2)) startNextPart();
    const std::size_t outerOpening = opening_.size();
    opening_.append(key) += container.front();
    part_.append(key) += container.front();
    closing_.insert(closing_.begin(), container.back());
    forEachInside(container, [&](std::string_view innerKey, std::string_view value) { add(innerKey, value); });
    closeJson(part_, container.back());
    part_ += ',';
    closing_.erase(closing_.begin());
    opening_.resize(outerOpening);
  }

  void startNextPart() {
    if (part_.back() == ',') part_.pop_back();
    parts_.push_back(part_.append(closing_).append(more));
    part_ = opening_;
  }

  std::size_t largestBytes_;
  std::vector<std::string> parts_;
  std::string part_ = "{";
  /// How a new part starts, to get to where this one is, and the brackets that would end it.
  std::string opening_ = "{";
  std::string closing_;
};

}  // namespace

std::vector<std::string> splitIntoParts(std::string_view message, std::size_t largestBytes) {
  return Splitter(largestBytes).split(message);
}

}  // namespace gamekeeper
