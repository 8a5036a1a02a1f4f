// Reads JSON that a person wrote, with errors that name the place, the cause and the remedy.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/math.hpp"
#include "sim/core/names.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

inline constexpr int deepestJson = 32;
inline constexpr std::int64_t largestJsonInteger = std::int64_t{1} << 53;

/// Thrown by a Field, so that a reader is a plain list of its fields. `Document::read` turns it into a Result.
class BadField : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The numbers that a field accepts.
struct Range {
  double least = 0;
  double most = 0;
  /// Such as "seconds" or "metres".
  std::string_view unit{};
  /// Whether `least` itself is refused.
  bool above = false;
};

constexpr Range above(double least, double most, std::string_view unit = {}) { return {least, most, unit, true}; }

class Document;

/// A place in a document, which may be absent. A getter with a fallback gives that for an absent field or a null; one
/// without refuses it. A Field lasts as long as its Document.
class Field {
 public:
  /// A member of this object. Asking makes the key a known one, so ask for every key that could apply.
  Field operator[](std::string_view key) const;
  /// The items of this list; none if it is absent.
  std::vector<Field> items(std::size_t most) const;
  /// One place, such as `[3, 4]`, or each of a list of them, such as `[[3, 4], [5, 4]]`.
  std::vector<Field> places(std::size_t most) const;
  /// The keys of this object, in alphabetical order; none if it is absent.
  std::vector<std::string> keys() const;

  explicit operator bool() const { return value_ != nullptr; }
  bool isObject() const;
  bool isList() const;
  bool isText() const;
  bool isNumber() const;
  bool isFlag() const;

  double number(Range range, std::optional<double> fallback = {}) const;
  /// Takes `3.0`, and refuses `3.5`.
  std::int64_t integer(Range range, std::optional<std::int64_t> fallback = {}) const;
  int count(int least, int most, std::optional<int> fallback = {}) const;
  bool flag(std::optional<bool> fallback = {}) const;
  std::string text(std::size_t mostBytes, std::optional<std::string_view> fallback = {}) const;
  /// An id or a kind: text of 1 to 64 bytes.
  std::string name(std::optional<std::string_view> fallback = {}) const;
  /// `[x, y]`.
  Vec2 point() const;
  /// The index of one of `names`, in any letter case.
  std::size_t oneOf(Names names, std::optional<std::size_t> fallback = {}) const;

  template <class Enum>
  Enum choice() const {
    return static_cast<Enum>(oneOf(allNames<Enum>));
  }
  template <class Enum>
  Enum choice(Enum fallback) const {
    return *this ? choice<Enum>() : fallback;
  }

  /// The value as it is, for what is the user's own. Its keys are not checked.
  const nlohmann::json& raw() const;

  /// Such as `modes[1].duration`.
  const std::string& path() const { return path_; }
  /// Throws "race.json: modes[1].duration is -5; `remedy`", or "... is missing; `remedy`".
  [[noreturn]] void refuse(std::string_view remedy) const;
  /// Throws "race.json: map: `problem`".
  [[noreturn]] void fail(std::string_view problem) const;

  /// The value of a result that came of this field, or its error as this field's.
  template <class T>
  T take(Result<T> result) const {
    if (!result) fail(result.error().message);
    return std::move(*result);
  }

 private:
  friend class Document;
  Field(Document& document, const nlohmann::json* value, const nlohmann::json* parent, std::string path);

  Document* document_;
  const nlohmann::json* value_;
  const nlohmann::json* parent_;
  std::string path_;
};

class Document {
 public:
  /// Comments are allowed. `origin`, such as the file's path, starts each message; `code` is each error's code.
  static Result<Document> parse(std::string_view text, std::string origin, std::string_view code);

  Document(Document&& other) noexcept;
  Document& operator=(Document&& other) noexcept;
  ~Document();

  /// Calls `reader` with the root, and gives what it returns or the first field that it refused.
  template <class Reader>
  auto read(Reader reader) -> Result<std::invoke_result_t<Reader, const Field&>> {
    try {
      return reader(root());
    } catch (const BadField& bad) {
      return std::unexpected(Error{code(), bad.what()});
    }
  }

  /// For the end of a reader: throws for a key that nothing asked for, suggesting the nearest that something did.
  void refuseUnknownKeys();

 private:
  friend class Field;
  struct Contents;

  explicit Document(std::unique_ptr<Contents> contents);
  Field root();
  std::string_view code() const;

  std::unique_ptr<Contents> contents_;
};

}  // namespace gamekeeper
