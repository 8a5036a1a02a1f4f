// The `token` command.
#pragma once

#include <string>

#include "sim/core/result.hpp"

namespace gamekeeper {

/// With the server's own environment, these are the server's settings.
struct TokenOptions {
  std::string data = "gamekeeper-data";
  std::string adminToken;
  std::string readToken;
  /// Whether to print the read-only token in place of the admin's.
  bool read = false;
};

Result<> printToken(const TokenOptions& options);

}  // namespace gamekeeper
