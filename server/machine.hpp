// What the machine or container allows the server.
#pragma once

#include <cstdint>
#include <filesystem>

namespace gamekeeper {

/// The cores that this process may run on, within its cgroup's quota. Tests give their own root.
unsigned usableCores(const std::filesystem::path& root = "/");

/// Each client takes a descriptor, and the usual soft limit is 1,024. Returns the new limit.
std::int64_t raiseDescriptorLimit();

}  // namespace gamekeeper
