#include "server/machine.hpp"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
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

/// The least quota of this process's cgroup and those above it.
double cgroupQuota(const std::filesystem::path& root) {
  double least = HUGE_VAL;
  std::ifstream memberships(root / "proc/self/cgroup");
  // Each line is id:controllers:path, with no controllers in version 2.
  for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                          std::getline(memberships, controllers, ':') &&
                                          std::getline(memberships, path);) {
    if (!controllers.empty() && !("," + controllers + ",").contains(",cpu,")) continue;
    std::filesystem::path folder = root / "sys/fs/cgroup" / controllers;
    least = std::min(least, quotaIn(folder));
    for (const auto& step : std::filesystem::path(path).relative_path())
      least = std::min(least, quotaIn(folder /= step));
  }
  return least;
}

}  // namespace

unsigned usableCores(const std::filesystem::path& root) {
  cpu_set_t allowed;
  const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  const double cores = known ? CPU_COUNT(&allowed) : static_cast<int>(std::thread::hardware_concurrency());
  return static_cast<unsigned>(std::max(1.0, std::min(cores, std::ceil(cgroupQuota(root)))));
}

std::int64_t raiseDescriptorLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  return static_cast<std::int64_t>(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur);
}

}  // namespace gamekeeper
