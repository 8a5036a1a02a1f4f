// Loads the games to serve, and loads each again when one of its files changes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "server/catalogue.hpp"

namespace gamekeeper {

/// It looks at the files instead of asking to be told, since a Docker bind mount from Windows or macOS tells nothing.
class GameShelf {
 public:
  struct Changes {
    /// New games, and new versions of games.
    std::vector<HostedGamePtr> loaded;
    std::vector<std::string> removed;
    /// Each is reported once. The game's last good version stays.
    std::vector<Error> problems;
  };

  /// Game files and folders of them, or with no paths the bundled games.
  explicit GameShelf(std::vector<std::string> paths, Additions additions = {});

  /// The first call loads everything. After that a change is taken once two calls in a row see the same files, so that
  /// one that is half written is not.
  Changes refresh();
  Catalogue catalogue() const;

 private:
  /// A fingerprint of each file that loading read or tried to.
  using Prints = std::map<std::string, std::uint64_t>;

  struct Entry {
    /// Null if it has never loaded.
    HostedGamePtr hosted;
    Prints loaded;
    Prints lastSeen;
  };

  void findGameFiles(Changes& changes);
  void load(const std::string& path, Entry& entry, Changes& changes);

  std::vector<std::string> paths_;
  Additions additions_;
  /// By game file.
  std::map<std::string, Entry> entries_;
  bool started_ = false;
};

}  // namespace gamekeeper
