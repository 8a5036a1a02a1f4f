// A thin owner of an SQLite connection and its statements.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace gamekeeper {

/// Throws StoreFailure.
class Sqlite {
 public:
  struct Blob {
    std::string_view bytes;
  };
  using Value = std::variant<std::int64_t, std::string_view, Blob>;
  /// Every column as text or bytes.
  using Row = std::vector<std::string>;

  explicit Sqlite(const std::string& path);

  /// One statement, whose text is a literal. It is prepared once.
  std::vector<Row> run(const char* sql, std::initializer_list<Value> values = {});
  /// Any number of statements.
  void script(const std::string& sql);
  /// The rows that the last statement changed.
  int changes() const;
  /// Does nothing outside a transaction.
  void rollBack();
  /// Whether the last failure says that the file must be opened again before it can be written.
  bool wasReadOnly() const { return wasReadOnly_; }

 private:
  struct Close {
    void operator()(sqlite3* database) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  void check(int status);

  std::string path_;
  std::unique_ptr<sqlite3, Close> database_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
  bool wasReadOnly_ = false;
};

}  // namespace gamekeeper
