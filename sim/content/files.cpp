#include "sim/content/files.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

namespace gamekeeper {

Result<std::string> readFromDisk(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return failure("bad_file", "{}: cannot be read: {}", path, error.message());
  if (size > largestFileBytes) {
    return failure("bad_file", "{}: is {} bytes; a file may have at most {}", path, size, largestFileBytes);
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    return failure("bad_file", "{}: cannot be read: {}", path, std::generic_category().message(errno));
  }
  return bytes;
}

Files filesInMemory(std::map<std::string, std::string> bytesByPath) {
  return [files = std::move(bytesByPath)](const std::string& path) -> Result<std::string> {
    const auto found = files.find(path);
    if (found == files.end()) return failure("bad_file", "{}: cannot be read: No such file or directory", path);
    return found->second;
  };
}

Result<std::string> readText(const Files& files, const std::string& path) {
  auto text = files(path);
  if (!text) return text;
  if (text->contains('\0')) return failure("bad_file", "{}: is UTF-16, or is not text; save it as UTF-8", path);
  constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
  if (text->starts_with(byteOrderMark)) text->erase(0, byteOrderMark.size());
  return text;
}

char firstLetterOf(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos ? text[first] : '\0';
}

std::string pathBeside(const std::string& from, std::string_view reference) {
  // A game written on Windows is served from Linux.
  std::string portable(reference);
  std::ranges::replace(portable, '\\', '/');
  return (std::filesystem::path(from).parent_path() / portable).string();
}

}  // namespace gamekeeper
