#include "protocol/envelope.hpp"

#include <boost/json/basic_parser_impl.hpp>

#include <algorithm>
#include <array>

#include "protocol/limits.hpp"
#include "sim/content/document.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

enum class Member : std::uint8_t { type, id, seq, move, throttle, brake, steer, turn };
constexpr auto namesOf(Member /*tag*/) {
  return words("type", "id", "seq", "move", "throttle", "brake", "steer", "turn");
}

/// A member's value, as far as an envelope can use it.
struct Value {
  enum class Kind : std::uint8_t { absent, number, text, list, other };

  Kind kind = Kind::absent;
  double number = 0;
  std::string text;
  /// A list's first two items, and how many it has. An item that is not a number counts as several.
  std::array<double, 2> items{};
  std::size_t itemCount = 0;

  explicit operator bool() const { return kind != Kind::absent; }
};

using Values = std::array<Value, allNames<Member>.size()>;

/// Picks the known members out of the parser's stream. It is Boost's parser, since nlohmann's allocates for each
/// message and this runs for every input. The public names are the parser's.
class Collector {
 public:
  using Failure = boost::json::error_code;
  // NOLINTBEGIN(readability-identifier-naming)
  static constexpr std::size_t max_array_size = SIZE_MAX;
  static constexpr std::size_t max_object_size = SIZE_MAX;
  static constexpr std::size_t max_string_size = SIZE_MAX;
  static constexpr std::size_t max_key_size = SIZE_MAX;
  // NOLINTEND(readability-identifier-naming)

  Values values;
  bool isObject = false;

  /// Keeps the texts' memory.
  void clear() {
    for (Value& value : values) value.kind = Value::Kind::absent;
    isObject = false;
    current_ = nullptr;
    depth_ = 0;
    pieces_.clear();
  }

  bool on_object_begin(Failure& /*failure*/) {
    if (depth_ == 0) isObject = true;
    return enter(Value::Kind::other);
  }
  bool on_array_begin(Failure& /*failure*/) { return enter(Value::Kind::list); }
  bool on_object_end(std::size_t /*size*/, Failure& /*failure*/) { return --depth_ >= 0; }
  bool on_array_end(std::size_t /*size*/, Failure& /*failure*/) { return --depth_ >= 0; }

  bool on_key(std::string_view last, std::size_t /*size*/, Failure& /*failure*/) {
    if (depth_ == 1) current_ = valueNamed(pieces_.empty() ? last : pieces_.append(last));
    pieces_.clear();
    return true;
  }
  bool on_string(std::string_view last, std::size_t /*size*/, Failure& /*failure*/) {
    if (depth_ == 1 && current_) current_->text = pieces_.empty() ? last : pieces_.append(last);
    pieces_.clear();
    return take(Value::Kind::text);
  }
  bool on_key_part(std::string_view piece, std::size_t size, Failure& failure) {
    return on_string_part(piece, size, failure);
  }
  bool on_string_part(std::string_view piece, std::size_t /*size*/, Failure& /*failure*/) {
    pieces_.append(piece);
    return true;
  }

  bool on_null(Failure& /*failure*/) { return take(Value::Kind::absent); }
  bool on_bool(bool /*value*/, Failure& /*failure*/) { return take(Value::Kind::other); }
  bool on_int64(std::int64_t value, std::string_view /*text*/, Failure& /*failure*/) {
    return take(static_cast<double>(value));
  }
  bool on_uint64(std::uint64_t value, std::string_view /*text*/, Failure& /*failure*/) {
    return take(static_cast<double>(value));
  }
  bool on_double(double value, std::string_view /*text*/, Failure& /*failure*/) {
    return std::isfinite(value) ? take(value) : take(Value::Kind::other);
  }

  static bool on_document_begin(Failure& /*failure*/) { return true; }
  static bool on_document_end(Failure& /*failure*/) { return true; }
  static bool on_number_part(std::string_view /*text*/, Failure& /*failure*/) { return true; }
  static bool on_comment_part(std::string_view /*text*/, Failure& /*failure*/) { return true; }
  static bool on_comment(std::string_view /*text*/, Failure& /*failure*/) { return true; }

 private:
  Value* valueNamed(std::string_view key) {
    for (std::size_t index = 0; index < values.size(); ++index) {
      const std::string_view name = allNames<Member>[index];
      // The first letter settles most without a call.
      if (name.size() == key.size() && name.front() == key.front() && name == key) return &values[index];
    }
    return nullptr;
  }

  bool enter(Value::Kind kind) { return take(kind) && ++depth_ > 0; }
  bool take(double number) { return take(Value::Kind::number, number); }

  bool take(Value::Kind kind, double number = 0) {
    if (depth_ == 1 && current_) {
      current_->kind = kind;
      current_->number = number;
      current_->itemCount = 0;
    } else if (depth_ == 2 && current_) {
      if (current_->itemCount < current_->items.size()) current_->items[current_->itemCount] = number;
      current_->itemCount += kind == Value::Kind::number ? 1 : current_->items.size() + 1;
    }
    return true;
  }

  Value* current_ = nullptr;
  int depth_ = 0;
  /// The start of a text that has escapes, which comes in pieces.
  std::string pieces_;
};

/// Gives the collected members their meaning, throwing BadField for one that has none.
class Reader {
 public:
  explicit Reader(const Values& values) : values_(values) {}

  std::string id() const {
    const Value& id = at(Member::id);
    std::string json;
    if (id.kind == Value::Kind::text && id.text.size() <= longestRequestIdBytes) {
      appendString(json, id.text);
    } else if (isWhole(id)) {
      appendInteger(json, static_cast<std::int64_t>(id.number));
    } else if (id) {
      refuse(Member::id, fmt::format("use a whole number, or text of at most {} bytes", longestRequestIdBytes));
    }
    return json;
  }

  RequestType type() const { return word<RequestType>(Member::type); }

  std::optional<std::int64_t> seq() const {
    const Value& seq = at(Member::seq);
    if (!seq) return std::nullopt;
    if (!isWhole(seq) || seq.number < 0) refuse(Member::seq, "use a whole number from 0 to 2^53 - 1");
    return static_cast<std::int64_t>(seq.number);
  }

  Input input(Controls controls) const {
    switch (controls) {
      case Controls::move: allowOnly(Member::move, Member::move); return {.move = direction()};
      case Controls::course: allowOnly(Member::move, Member::move); return {.course = course()};
      case Controls::pedals:
        allowOnly(Member::throttle, Member::steer);
        return {
            .throttle = axis(Member::throttle, 0), .brake = axis(Member::brake, 0), .steer = axis(Member::steer, -1)};
      case Controls::turn:
        allowOnly(Member::turn, Member::turn);
        return {.turn = at(Member::turn) ? std::optional(word<Turn>(Member::turn)) : std::nullopt};
    }
    return {};
  }

 private:
  const Value& at(Member member) const { return values_[static_cast<std::size_t>(member)]; }

  static bool isWhole(const Value& value) {
    return value.kind == Value::Kind::number && value.number == std::floor(value.number) &&
           std::abs(value.number) < static_cast<double>(largestJsonInteger);
  }

  [[noreturn]] void refuse(Member member, std::string_view remedy) const {
    const Value& value = at(member);
    const std::array<std::string, 5> shown{"missing", fmt::format("{}", value.number), quote(value.text), "a list",
                                           "of the wrong type"};
    throw BadField(fmt::format("{} is {}; {}", nameOf(member), shown[static_cast<std::size_t>(value.kind)], remedy));
  }

  template <class Enum>
  Enum word(Member member) const {
    const std::string_view text = at(member).kind == Value::Kind::text ? std::string_view(at(member).text) : "";
    const auto* exact = std::ranges::find(allNames<Enum>, text);
    if (exact != allNames<Enum>.end()) return static_cast<Enum>(exact - allNames<Enum>.begin());
    const auto found = named<Enum>(text);
    if (!found) refuse(member, suggestName(allNames<Enum>, text));
    return *found;
  }

  /// Refuses the controls of another kind of game.
  void allowOnly(Member first, Member last) const {
    for (const Member member : {Member::move, Member::throttle, Member::brake, Member::steer, Member::turn}) {
      if (!at(member) || (member >= first && member <= last)) continue;
      refuse(member, fmt::format("this game takes {}", first == last ? nameOf(first) : "throttle, brake and steer"));
    }
  }

  double axis(Member member, double least) const {
    const Value& value = at(member);
    if (!value) return 0;
    // An engine's single-precision arithmetic overshoots a little.
    const double held = std::clamp(value.number, least, 1.0);
    if (value.kind != Value::Kind::number || std::abs(held - value.number) > 1e-3) {
      refuse(member, fmt::format("use a number from {} to 1", least));
    }
    return held;
  }

  std::optional<Direction> direction() const {
    const Value& move = at(Member::move);
    const bool isText = move.kind == Value::Kind::text;
    if (!move || (isText && findName(words("none"), move.text))) return std::nullopt;
    const auto direction = isText ? named<Direction>(move.text) : std::nullopt;
    if (!direction) refuse(Member::move, "use up, down, left, right or none");
    return direction;
  }

  Vec2 course() const {
    const Value& move = at(Member::move);
    if (!move) return {};
    if (move.kind != Value::Kind::list || move.itemCount != 2) refuse(Member::move, "use two numbers: [x, y]");
    const auto [x, y] = move.items;
    // Scaled first, since the length of a huge vector overflows.
    return capped(Vec2{x, y} / std::max({std::abs(x), std::abs(y), 1.0}), 1);
  }

  const Values& values_;
};

/// The thread's one parser, since making one costs as much as reading an input.
boost::json::basic_parser<Collector>& freshParser() {
  thread_local boost::json::basic_parser<Collector> parser([] {
    boost::json::parse_options options;
    options.max_depth = deepestJson;
    return options;
  }());
  parser.reset();
  parser.handler().clear();
  return parser;
}

}  // namespace

Envelope readEnvelope(std::string_view text, std::optional<Controls> controls) {
  Envelope envelope;
  auto& parser = freshParser();
  Collector::Failure problem;
  const bool whole = parser.write_some(false, text.data(), text.size(), problem) == text.size() && !problem;
  const Reader reader(parser.handler().values);
  std::string_view code = "bad_request";
  try {
    envelope.id = reader.id();
    if (!whole || !parser.handler().isObject) {
      // The reader of files explains better, but lets a few things pass, such as comments.
      const auto document = Document::parse(text, "", "bad_json");
      envelope.type =
          std::unexpected(document ? Error{"bad_json", "the message is not strict JSON"} : document.error());
      return envelope;
    }
    code = "unknown_type";
    envelope.type = reader.type();
    if (*envelope.type != RequestType::input || !controls) return envelope;
    code = "bad_input";
    envelope.seq = reader.seq();
    envelope.input = reader.input(*controls);
  } catch (const BadField& bad) {
    envelope.type = std::unexpected(Error{code, bad.what()});
  }
  return envelope;
}

}  // namespace gamekeeper
