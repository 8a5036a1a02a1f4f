#include "server/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <string>
#include <thread>

namespace gamekeeper {
namespace {

/// The quota in cores that one cgroup folder sets, in either version's files; infinite if it sets none.
double quotaIn(const std::filesystem::path& folder) {
  double quota = 0;
  double period = 0;
  std::ifstream(folder / "cpu.max") >> quota >> period;
  std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
  std::ifstream(folder / "cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? quota / period : HUGE_VAL;
}

/// Likewise for memory, in bytes.
double memoryLimitIn(const std::filesystem::path& folder) {
  double bytes = 0;
  std::ifstream(folder / "memory.max") >> bytes;
  std::ifstream(folder / "memory.limit_in_bytes") >> bytes;
  return bytes > 0 ? bytes : HUGE_VAL;
}

/// The least limit of this process's cgroup and those above it.
double cgroupLimit(const std::filesystem::path& root, const std::string& controller,
                   double (*limitIn)(const std::filesystem::path&)) {
  double least = HUGE_VAL;
  std::ifstream memberships(root / "proc/self/cgroup");
  // Each line is id:controllers:path, with no controllers in version 2.
  for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                          std::getline(memberships, controllers, ':') &&
                                          std::getline(memberships, path);) {
    if (!controllers.empty() && !("," + controllers + ",").contains("," + controller + ",")) continue;
    std::filesystem::path folder = root / "sys/fs/cgroup" / controllers;
    least = std::min(least, limitIn(folder));
    for (const auto& step : std::filesystem::path(path).relative_path())
      least = std::min(least, limitIn(folder /= step));
  }
  return least;
}

}  // namespace

unsigned usableCores(const std::filesystem::path& root) {
  cpu_set_t allowed;
  const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  const double cores = known ? CPU_COUNT(&allowed) : static_cast<int>(std::thread::hardware_concurrency());
  return static_cast<unsigned>(std::max(1.0, std::min(cores, std::ceil(cgroupLimit(root, "cpu", quotaIn)))));
}

std::uint64_t usableMemory(const std::filesystem::path& root) {
  const auto installed = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return static_cast<std::uint64_t>(std::min(installed, cgroupLimit(root, "memory", memoryLimitIn)));
}

std::uint64_t residentMemory() {
  std::uint64_t mappedPages = 0;
  std::uint64_t residentPages = 0;
  std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
  return residentPages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

double processorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

std::int64_t openDescriptors() {
  std::error_code unreadable;
  const std::int64_t listed = std::distance(std::filesystem::directory_iterator("/proc/self/fd", unreadable), {});
  // The listing takes one itself.
  return unreadable == std::errc::too_many_files_open ? descriptorLimit() : std::max<std::int64_t>(listed - 1, 0);
}

std::int64_t descriptorLimit() { return sysconf(_SC_OPEN_MAX); }

std::int64_t raiseDescriptorLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  setrlimit(RLIMIT_NOFILE, &raised);
  return descriptorLimit();
}

}  // namespace gamekeeper
