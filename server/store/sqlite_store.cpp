#include "server/store/sqlite_store.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "server/store/sqlite.hpp"

namespace gamekeeper {
namespace {

constexpr std::string_view tables = R"(
  CREATE TABLE games (hash TEXT PRIMARY KEY, files BLOB NOT NULL);
  CREATE TABLE rooms (code TEXT PRIMARY KEY, takeovers INTEGER NOT NULL, node TEXT NOT NULL, game TEXT NOT NULL,
                      checkpoint BLOB NOT NULL);
  CREATE INDEX rooms_by_game ON rooms (game);
  CREATE TABLE damaged (code TEXT, time TEXT, cause TEXT, game TEXT, checkpoint BLOB);
  CREATE TABLE results (cursor INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, json TEXT NOT NULL);
  INSERT INTO sqlite_sequence VALUES ('results', 0);
)";

std::optional<std::int64_t> wholeNumberIn(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (!text.empty() && (error != std::errc{} || end != text.end() || number < 0)) return std::nullopt;
  return number;
}

class SqliteStore final : public Store {
 public:
  SqliteStore(std::string path, std::string node) : path_(std::move(path)), node_(std::move(node)) {}

  std::vector<Outranked> commit(std::span<const Checkpoint> checkpoints) override {
    // The next checkpoint makes up for one that a power cut takes, but nothing makes up for a result.
    const bool flushed = std::ranges::any_of(checkpoints, [](const Checkpoint& checkpoint) {
      return !checkpoint.results.empty() || checkpoint.kind == Checkpoint::Kind::handedOver;
    });
    std::vector<Outranked> refused;
    transact(flushed, [&] {
      bool roomsChanged = false;
      for (const Checkpoint& checkpoint : checkpoints) {
        if (!write(checkpoint, roomsChanged)) {
          refused.emplace_back(checkpoint.room, checkpoint.fence);
          continue;
        }
        for (const RoundResult& result : checkpoint.results)
          database_->run("INSERT OR IGNORE INTO results (id, json) VALUES (?, ?)", {result.id, result.json});
      }
      if (roomsChanged) removeUnusedGames();
    });
    return refused;
  }

  std::vector<StoredRoom> adopt() override {
    if (adopted_) return {};
    std::vector<StoredRoom> rooms;
    transact(true, [&] {
      // So that a backend's cursor skips no new result when the file is a new one, or an older backup.
      database_->run("UPDATE sqlite_sequence SET seq = max(seq, unixepoch() * 1000) WHERE name = 'results'");
      for (Sqlite::Row& row : database_->run("UPDATE rooms SET takeovers = takeovers + 1, node = ?1 WHERE node != ?1 "
                                             "RETURNING code, takeovers, game, checkpoint",
                                             {node_})) {
        rooms.emplace_back(row[0], Fence{wholeNumberIn(row[1]).value_or(0), node_}, row[2], std::move(row[3]));
        refuseIfNewer(rooms.back());
      }
    });
    adopted_ = true;
    return rooms;
  }

  std::optional<std::string> content(const std::string& hash) override {
    auto rows = database().run("SELECT files FROM games WHERE hash = ?", {hash});
    return rows.empty() ? std::nullopt : std::optional(std::move(rows[0][0]));
  }

  void setAside(const std::string& room, const Fence& /*fence*/, const std::string& cause) override {
    transact(true, [&] {
      database_->run("INSERT INTO damaged SELECT code, datetime(), ?, game, checkpoint FROM rooms WHERE code = ?",
                     {cause, room});
      database_->run("DELETE FROM rooms WHERE code = ?", {room});
    });
  }

  std::optional<ResultPage> results(const std::string& after, std::size_t most) override {
    const auto cursor = wholeNumberIn(after);
    if (!cursor) return std::nullopt;
    ResultPage page{.next = std::to_string(*cursor)};
    for (Sqlite::Row& row : database().run("SELECT cursor, json FROM results WHERE cursor > ? ORDER BY cursor LIMIT ?",
                                           {*cursor, static_cast<std::int64_t>(most)})) {
      page.next = row[0];
      page.results.push_back(std::move(row[1]));
    }
    return page;
  }

  bool forgetResults(const std::string& through) override {
    const auto cursor = wholeNumberIn(through);
    if (cursor) transact(true, [&] { database_->run("DELETE FROM results WHERE cursor <= ?", {*cursor}); });
    return cursor.has_value();
  }

 private:
  [[noreturn]] void refuseNewer(std::string_view finding) const {
    throw UnusableStore(
        fmt::format("{} is from a newer Gamekeeper: {}. It was not changed; run the newer version, or give "
                    "another --data folder",
                    path_, finding));
  }

  void refuseIfNewer(const StoredRoom& room) const {
    const auto checkpoint = unseal(room.sealed, room.contentHash);
    if (!checkpoint && checkpoint.error().code == "newer_format") refuseNewer("a checkpoint in it has a newer format");
  }

  Sqlite& database() {
    if (database_) return *database_;
    auto opened = std::make_unique<Sqlite>(path_);
    const std::int64_t format = wholeNumberIn(opened->run("PRAGMA user_version")[0][0]).value_or(INT64_MAX);
    if (format > storeFormat)
      refuseNewer(fmt::format("it has format {}, and this version reads up to {}", format, storeFormat));
    // Debian's SQLite would write zeros over each old checkpoint.
    opened->script("PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF; PRAGMA journal_size_limit = 67108864");
    if (format == 0) opened->script(fmt::format("BEGIN; {} PRAGMA user_version = {}; COMMIT", tables, storeFormat));
    database_ = std::move(opened);
    flushes_.reset();
    return *database_;
  }

  /// Any commit survives the process. One that is `flushed` survives the machine too.
  void transact(bool flushed, const auto& work) {
    Sqlite& sqlite = database();
    try {
      if (flushes_ != flushed) sqlite.script(flushed ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
      flushes_ = flushed;
      sqlite.run("BEGIN IMMEDIATE");
      work();
      sqlite.run("COMMIT");
    } catch (...) {
      sqlite.rollBack();
      if (sqlite.wasReadOnly()) database_.reset();
      throw;
    }
  }

  /// Returns false if it is outranked.
  bool write(const Checkpoint& checkpoint, bool& roomsChanged) {
    const auto& [takeovers, node] = checkpoint.fence;
    const bool closed = checkpoint.ends();
    const std::string sealed = closed ? "" : seal(checkpoint);
    if (!closed) {
      database_->run("UPDATE rooms SET checkpoint = ? WHERE code = ? AND takeovers = ? AND node = ? AND game = ?",
                     {Sqlite::Blob{sealed}, checkpoint.room, takeovers, node, checkpoint.content->hash()});
      if (database_->changes() == 1) return true;
    }
    if (!database_
             ->run("SELECT 1 FROM rooms WHERE code = ? AND (takeovers, node) > (?, ?)",
                   {checkpoint.room, takeovers, node})
             .empty())
      return false;
    roomsChanged = true;
    if (closed) {
      database_->run("DELETE FROM rooms WHERE code = ?", {checkpoint.room});
      return true;
    }
    const std::string& hash = checkpoint.content->hash();
    if (database_->run("SELECT 1 FROM games WHERE hash = ?", {hash}).empty())
      database_->run("INSERT INTO games VALUES (?, ?)", {hash, Sqlite::Blob{save(*checkpoint.content)}});
    database_->run("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)",
                   {checkpoint.room, takeovers, node, hash, Sqlite::Blob{sealed}});
    return true;
  }

  void removeUnusedGames() {
    database_->run(
        "DELETE FROM games WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE game = hash) "
        "AND NOT EXISTS (SELECT 1 FROM damaged WHERE game = hash)");
  }

  std::string path_;
  std::string node_;
  std::unique_ptr<Sqlite> database_;
  std::optional<bool> flushes_;
  bool adopted_ = false;
};

}  // namespace

std::unique_ptr<Store> makeSqliteStore(std::string path, std::string node) {
  return std::make_unique<SqliteStore>(std::move(path), std::move(node));
}

}  // namespace gamekeeper
