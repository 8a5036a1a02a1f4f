// What the machine or container allows the server, and what it uses.
#pragma once

#include <cstdint>
#include <filesystem>

namespace gamekeeper {

/// The cores that this process may run on, within its cgroup's quota. Tests give their own root.
unsigned usableCores(const std::filesystem::path& root = "/");

/// In bytes: the machine's memory, or its cgroup's limit if that is less.
std::uint64_t usableMemory(const std::filesystem::path& root = "/");
/// What this process has now, in bytes.
std::uint64_t residentMemory();
/// The user and system time of all its threads.
double processorSeconds();

std::int64_t openDescriptors();
std::int64_t descriptorLimit();
/// Each client takes a descriptor, and the usual soft limit is 1,024. Returns the new limit.
std::int64_t raiseDescriptorLimit();

}  // namespace gamekeeper
