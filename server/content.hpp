// The files that one version of a game was loaded from, so that it can be loaded again when they have changed or gone.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/content/files.hpp"
#include "sim/core/archive.hpp"

namespace gamekeeper {

class Content;
using ContentPtr = std::shared_ptr<const Content>;

class Content {
 public:
  struct File {
    std::string path;
    std::string bytes;

    void describe(Archive& archive) { archive(path, bytes); }
  };

  /// The game file comes first, and the others in the order that they were read.
  static ContentPtr of(std::string game, std::vector<File> files);
  /// From what `save` made of one.
  static Result<ContentPtr> from(std::string_view bytes);

  /// Of the game's name and its files' bytes, in hexadecimal. It does not depend on where they were kept.
  const std::string& hash() const { return hash_; }
  const std::string& gamePath() const { return files_.front().path; }
  /// It lasts as long as this does.
  Files files() const;
  /// The same, with one file's bytes replaced.
  ContentPtr with(const File& changed) const;

  void describe(Archive& archive) { archive(game_, files_); }

 private:
  std::string game_;
  std::vector<File> files_;
  std::string hash_;
};

}  // namespace gamekeeper
