#include "sim/content/document.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace gamekeeper {

using Json = nlohmann::json;

struct Document::Contents {
  /// An object that was read, and the keys that were asked of it.
  struct Asked {
    const Json* object = nullptr;
    std::string path;
    std::vector<std::string> keys;
  };

  Json json;
  std::string origin;
  std::string_view code;
  std::vector<Asked> asked;
  std::map<const Json*, std::size_t> askedIndex;

  std::vector<std::string>& keysAsked(const Json* object, const std::string& path) {
    const auto [entry, isNew] = askedIndex.try_emplace(object, asked.size());
    if (isNew) asked.push_back({object, path, {}});
    return asked[entry->second].keys;
  }

  [[noreturn]] void raise(std::string_view problem) const {
    throw BadField(origin.empty() ? std::string(problem) : fmt::format("{}: {}", origin, problem));
  }
};

namespace {

std::string memberPath(const std::string& object, std::string_view key) {
  return object.empty() ? std::string(key) : fmt::format("{}.{}", object, key);
}

std::string shown(const Json* value) {
  if (value == nullptr) return "missing";
  if (value->is_object()) return "an object";
  if (value->is_string()) return quote(value->get_ref<const std::string&>());
  if (!value->is_array()) return value->dump();
  const bool brief = value->size() <= 4 && std::ranges::all_of(*value, &Json::is_number);
  return brief ? value->dump() : fmt::format("a list of {}", value->size());
}

std::string remedyFor(std::string_view noun, Range range) {
  return fmt::format("use {}{}{} {} {} {} {}", noun, range.unit.empty() ? "" : " of ", range.unit,
                     range.above ? "above" : "from", range.least, range.above ? "and at most" : "to", range.most);
}

bool within(double value, Range range) {
  return (range.above ? value > range.least : value >= range.least) && value <= range.most;
}

/// Builds the tree, refusing while it parses what is too deep to copy safely, and a key that would hide another.
class CheckedBuilder : public nlohmann::detail::json_sax_dom_parser<Json> {
 public:
  using json_sax_dom_parser::json_sax_dom_parser;

  bool start_object(std::size_t size) { return enter() && json_sax_dom_parser::start_object(size); }
  bool start_array(std::size_t size) { return enter() && json_sax_dom_parser::start_array(size); }
  bool end_object() {
    std::vector<std::string> keys = std::move(open_.back().keys);
    open_.pop_back();
    std::ranges::sort(keys);
    if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
      throw BadField(fmt::format("the key {} is given twice; keep one", quote(memberPath(path(), *twice))));
    }
    return json_sax_dom_parser::end_object();
  }
  bool end_array() {
    open_.pop_back();
    return json_sax_dom_parser::end_array();
  }
  bool key(std::string& name) {
    open_.back().keys.push_back(name);
    return json_sax_dom_parser::key(name);
  }

 private:
  /// An object or a list that has not ended yet.
  struct Open {
    std::vector<std::string> keys;
    /// How many objects and lists it holds so far.
    std::size_t entered = 0;
  };

  bool enter() {
    if (open_.size() == deepestJson) throw BadField(fmt::format("nesting is deeper than {} levels", deepestJson));
    if (!open_.empty()) ++open_.back().entered;
    open_.emplace_back();
    return true;
  }

  /// Of the object that has just ended. Plain values before it in a list are not counted.
  std::string path() const {
    std::string path;
    for (const auto& [keys, entered] : open_) {
      path = keys.empty() ? fmt::format("{}[{}]", path, entered - 1) : memberPath(path, keys.back());
    }
    return path;
  }

  std::vector<Open> open_;
};

/// The library's message without its exception id, and without the bytes that it echoes, which may not be text.
std::string syntaxProblem(std::string_view what) {
  what.remove_prefix(what.find("] ") + 2);
  const bool closedEarly = what.contains("unexpected '}'") || what.contains("unexpected ']'");
  return fmt::format("is not valid JSON: {}{}", what.substr(0, std::min<std::size_t>(what.find("; last read"), 200)),
                     closedEarly ? "; remove any comma after the last item" : "");
}

}  // namespace

Result<Document> Document::parse(std::string_view text, std::string origin, std::string_view code) {
  auto contents = std::make_unique<Contents>();
  const std::string_view subject = origin.empty() ? std::string_view("the message") : origin;
  try {
    CheckedBuilder builder(contents->json);
    Json::sax_parse(text, &builder, Json::input_format_t::json, true, true);
  } catch (const Json::exception& error) {
    return failure(code, "{} {}", subject, syntaxProblem(error.what()));
  } catch (const BadField& bad) {
    return failure(code, "{}: {}", subject, bad.what());
  }
  if (!contents->json.is_object()) return failure(code, "{} is {}; use a JSON object", subject, shown(&contents->json));
  contents->origin = std::move(origin);
  contents->code = code;
  return Document(std::move(contents));
}

Document::Document(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}
Document::Document(Document&& other) noexcept = default;
Document& Document::operator=(Document&& other) noexcept = default;
Document::~Document() = default;

Field Document::root() { return {*this, &contents_->json, nullptr, ""}; }
std::string_view Document::code() const { return contents_->code; }

void Document::refuseUnknownKeys() {
  for (const auto& [object, path, keys] : contents_->asked) {
    const std::vector<std::string_view> known(keys.begin(), keys.end());
    for (const auto& [key, value] : object->items()) {
      if (std::ranges::find(known, key) != known.end()) continue;
      contents_->raise(fmt::format("unknown key {}; {}", quote(memberPath(path, key)), suggestName(known, key)));
    }
  }
}

Field::Field(Document& document, const Json* value, const Json* parent, std::string path)
    : document_(&document),
      value_(value != nullptr && !value->is_null() ? value : nullptr),
      parent_(parent),
      path_(std::move(path)) {}

Field Field::operator[](std::string_view key) const {
  if (value_ == nullptr) return {*document_, nullptr, nullptr, memberPath(path_, key)};
  if (!isObject()) refuse("use an object");
  auto& asked = document_->contents_->keysAsked(value_, path_);
  if (std::ranges::find(asked, key) == asked.end()) asked.emplace_back(key);
  const auto found = value_->find(key);
  return {*document_, found == value_->end() ? nullptr : &*found, value_, memberPath(path_, key)};
}

std::vector<Field> Field::items(std::size_t most) const {
  if (value_ == nullptr) return {};
  if (!isList()) refuse("use a list");
  if (value_->size() > most) refuse(fmt::format("use at most {} items", most));
  std::vector<Field> items;
  items.reserve(value_->size());
  for (const Json& item : *value_) {
    items.push_back({*document_, &item, nullptr, fmt::format("{}[{}]", path_, items.size())});
  }
  return items;
}

std::vector<Field> Field::places(std::size_t most) const {
  return !isList() || value_->empty() || value_->front().is_number() ? std::vector{*this} : items(most);
}

std::vector<std::string> Field::keys() const {
  if (value_ == nullptr) return {};
  if (!isObject()) refuse("use an object");
  std::vector<std::string> keys;
  for (const auto& [key, value] : value_->items()) keys.push_back(key);
  return keys;
}

bool Field::isObject() const { return value_ != nullptr && value_->is_object(); }
bool Field::isList() const { return value_ != nullptr && value_->is_array(); }
bool Field::isText() const { return value_ != nullptr && value_->is_string(); }
bool Field::isNumber() const { return value_ != nullptr && value_->is_number(); }
bool Field::isFlag() const { return value_ != nullptr && value_->is_boolean(); }

double Field::number(Range range, std::optional<double> fallback) const {
  if (value_ == nullptr && fallback) return *fallback;
  if (!isNumber() || !within(raw().get<double>(), range)) refuse(remedyFor("a number", range));
  return raw().get<double>();
}

std::int64_t Field::integer(Range range, std::optional<std::int64_t> fallback) const {
  if (value_ == nullptr && fallback) return *fallback;
  const double value = isNumber() ? raw().get<double>() : 0;
  if (!isNumber() || value != std::floor(value) || !within(value, range)) refuse(remedyFor("a whole number", range));
  return static_cast<std::int64_t>(value);
}

int Field::count(int least, int most, std::optional<int> fallback) const {
  return static_cast<int>(integer({static_cast<double>(least), static_cast<double>(most)}, fallback));
}

bool Field::flag(std::optional<bool> fallback) const {
  if (value_ == nullptr && fallback) return *fallback;
  if (!isFlag()) refuse("use true or false");
  return raw().get<bool>();
}

std::string Field::text(std::size_t mostBytes, std::optional<std::string_view> fallback) const {
  if (value_ == nullptr && fallback) return std::string(*fallback);
  if (!isText()) refuse("use text in quotes");
  const auto& text = raw().get_ref<const std::string&>();
  if (text.size() > mostBytes) refuse(fmt::format("use at most {} bytes", mostBytes));
  return text;
}

std::string Field::name(std::optional<std::string_view> fallback) const {
  std::string name = text(64, fallback);
  if (value_ != nullptr && name.empty()) refuse("use a name of at least one letter");
  return name;
}

Vec2 Field::point() const {
  if (!isList() || raw().size() != 2) refuse("use two numbers: [x, y]");
  constexpr Range anywhere{-1e7, 1e7};
  const auto both = items(2);
  return {both[0].number(anywhere), both[1].number(anywhere)};
}

std::size_t Field::oneOf(Names names, std::optional<std::size_t> fallback) const {
  if (value_ == nullptr && fallback) return *fallback;
  const std::string_view word = isText() ? std::string_view(raw().get_ref<const std::string&>()) : "";
  const auto index = findName(names, word);
  if (!index) refuse(suggestName(names, word));
  return *index;
}

const Json& Field::raw() const {
  if (value_ == nullptr) refuse("give it a value");
  return *value_;
}

void Field::refuse(std::string_view remedy) const {
  if (value_ == nullptr && parent_ != nullptr) {
    // A key that is needed and missing is usually there under another spelling.
    const std::string key = path_.substr(path_.rfind('.') + 1);
    const auto& asked = document_->contents_->keysAsked(parent_, "");
    for (const auto& [given, value] : parent_->items()) {
      if (std::ranges::find(asked, given) != asked.end() || !nearestName(words(key), given)) continue;
      document_->contents_->raise(
          fmt::format("{} is missing, and {} is unknown; did you mean {}?", path_, quote(given), quote(key)));
    }
  }
  document_->contents_->raise(fmt::format("{} is {}; {}", path_, shown(value_), remedy));
}

void Field::fail(std::string_view problem) const {
  document_->contents_->raise(path_.empty() ? std::string(problem) : fmt::format("{}: {}", path_, problem));
}

}  // namespace gamekeeper
