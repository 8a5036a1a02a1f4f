// Writes a file for a command.
#pragma once

#include <cerrno>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>

#include "sim/core/result.hpp"

namespace gamekeeper {

inline Result<> writeFile(const std::string& path, std::string_view bytes) {
  if ((std::ofstream(path, std::ios::binary) << bytes).flush()) return {};
  return failure("bad_file", "{}: cannot be written: {}", path, std::generic_category().message(errno));
}

}  // namespace gamekeeper
