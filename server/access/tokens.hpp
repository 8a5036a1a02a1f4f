// The operator's two tokens, and the files in which they are kept.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "sim/core/result.hpp"

namespace gamekeeper {

/// Each includes those before it.
enum class Clearance : std::uint8_t { none, read, admin };

struct Tokens {
  std::string admin;
  std::string read;

  /// Its time tells nothing of either token, not even the length. An empty token opens nothing.
  Clearance clearanceOf(std::string_view bearer) const;
};

/// Their names in the data folder.
inline constexpr std::string_view adminTokenFile = "admin-token";
inline constexpr std::string_view readTokenFile = "read-token";

/// Whether it can travel in an HTTP header: visible ASCII, with no spaces.
bool fitsHeader(std::string_view token);

/// A file's text without the line ending that editors and `echo` add. An empty file is an error.
Result<std::string> readSecret(const std::filesystem::path& file);

/// The token in the file, which is made with a new one if it is missing or empty. With `wanted`, the file is made to
/// hold that. Only its owner can read it.
Result<std::string> keptToken(const std::filesystem::path& file, const std::string& wanted = {});

}  // namespace gamekeeper
