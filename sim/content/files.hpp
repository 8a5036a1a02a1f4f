// Where a game's files come from: the disk, or memory.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "sim/core/result.hpp"

namespace gamekeeper {

inline constexpr std::size_t largestFileBytes = std::size_t{64} << 20;

/// Gives a file's bytes, or why it cannot.
using Files = std::function<Result<std::string>(const std::string& path)>;

Result<std::string> readFromDisk(const std::string& path);
Files filesInMemory(std::map<std::string, std::string> bytesByPath);

/// A file's text without a byte-order mark. It is refused if it is UTF-16, or not text at all.
Result<std::string> readText(const Files& files, const std::string& path);

/// The first that is not white space, which tells XML from JSON from plain text; 0 if there is none.
char firstLetterOf(std::string_view text);

/// The path that `reference`, relative or absolute, means when it is written in the file `from`.
std::string pathBeside(const std::string& from, std::string_view reference);

}  // namespace gamekeeper
