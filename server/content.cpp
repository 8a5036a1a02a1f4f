#include "server/content.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "server/secrets.hpp"

namespace gamekeeper {
namespace {

/// One spelling for each file, which holds in any working folder.
std::string pinnedPath(const std::string& path) {
  return std::filesystem::current_path().append(path).lexically_normal();
}

}  // namespace

ContentPtr Content::of(std::string game, std::vector<File> files) {
  auto content = std::make_shared<Content>();
  std::string digests = digestOf(game);
  for (File& file : files) {
    file.path = pinnedPath(file.path);
    if (std::ranges::count(content->files_, file.path, &File::path) != 0) continue;
    digests += digestOf(file.bytes);
    content->files_.push_back(std::move(file));
  }
  content->game_ = std::move(game);
  for (const char byte : digestOf(digests)) content->hash_ += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return content;
}

Result<ContentPtr> Content::from(std::string_view bytes) {
  Content read;
  if (!restore(read, bytes) || read.files_.empty()) return failure("damaged", "the game's saved files are damaged");
  return of(std::move(read.game_), std::move(read.files_));
}

Files Content::files() const {
  return [this](const std::string& path) -> Result<std::string> {
    const auto found = std::ranges::find(files_, pinnedPath(path), &File::path);
    if (found == files_.end()) return failure("bad_file", "{}: is not among the game's saved files", path);
    return found->bytes;
  };
}

ContentPtr Content::with(const File& changed) const {
  std::vector<File> files = files_;
  for (File& file : files) {
    if (file.path == pinnedPath(changed.path)) file.bytes = changed.bytes;
  }
  return of(game_, std::move(files));
}

}  // namespace gamekeeper
