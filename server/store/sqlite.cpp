#include "server/store/sqlite.hpp"

#include <sqlite3.h>

#include "server/store/store.hpp"

namespace gamekeeper {
namespace {

/// The values outlive the statement's run, so SQLite need not copy them.
struct Binder {
  sqlite3_stmt* statement;
  int place;

  int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, place, number); }
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, place, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8);
  }
  int operator()(Sqlite::Blob blob) const {
    return sqlite3_bind_blob64(statement, place, blob.bytes.data(), blob.bytes.size(), SQLITE_STATIC);
  }
};

Sqlite::Row rowOf(sqlite3_stmt* statement) {
  Sqlite::Row row(static_cast<std::size_t>(sqlite3_column_count(statement)));
  for (int column = 0; std::string & cell : row) {
    if (const void* bytes = sqlite3_column_blob(statement, column)) {
      cell.assign(static_cast<const char*>(bytes), static_cast<std::size_t>(sqlite3_column_bytes(statement, column)));
    }
    ++column;
  }
  return row;
}

}  // namespace

void Sqlite::Close::operator()(sqlite3* database) const { sqlite3_close(database); }
void Sqlite::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Sqlite::Sqlite(const std::string& path) : path_(path) {
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(path.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(opened);
  check(status);
  // Somebody may be taking a backup.
  sqlite3_busy_timeout(opened, 250);
}

void Sqlite::check(int status) {
  if (status == SQLITE_OK || status == SQLITE_DONE) return;
  wasReadOnly_ = status == SQLITE_READONLY;
  const std::string problem = fmt::format("{}: {}", path_, sqlite3_errmsg(database_.get()));
  if (status == SQLITE_NOTADB || status == SQLITE_CORRUPT)
    throw UnusableStore(problem +
                        "; salvage it with the sqlite3 program's .recover, put a backup in its place, or move it away"
                        " to start with no rooms or results");
  throw StoreFailure(problem);
}

std::vector<Sqlite::Row> Sqlite::run(const char* sql, std::initializer_list<Value> values) {
  auto& statement = statements_[sql];
  if (!statement) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(database_.get(), sql, -1, &prepared, nullptr));
    statement.reset(prepared);
  }
  for (int place = 0; const Value& value : values) check(std::visit(Binder{statement.get(), ++place}, value));
  std::vector<Row> rows;
  while (sqlite3_step(statement.get()) == SQLITE_ROW) rows.push_back(rowOf(statement.get()));
  // It gives the last step's error.
  check(sqlite3_reset(statement.get()));
  return rows;
}

void Sqlite::script(const std::string& sql) {
  check(sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

int Sqlite::changes() const { return sqlite3_changes(database_.get()); }

void Sqlite::rollBack() {
  if (sqlite3_get_autocommit(database_.get()) == 0)
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace gamekeeper
