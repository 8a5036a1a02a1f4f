// The `health` command, which lets a container check its server with no other tool.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "sim/core/result.hpp"

namespace gamekeeper {

inline constexpr std::chrono::seconds healthTimeout{3};

struct HealthOptions {
  std::string host = "127.0.0.1";
  std::uint16_t port = 7350;
  /// Whether to ask /readyz in place of /healthz.
  bool ready = false;
};

/// Prints the server's answer if it is 200, and fails otherwise.
Result<> checkHealth(const HealthOptions& options);

}  // namespace gamekeeper
