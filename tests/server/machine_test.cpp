#include "server/machine.hpp"

#include <gtest/gtest.h>

#include "tests/harness/process.hpp"

namespace gamekeeper::testing {

TEST(Machine, ACgroupQuotaOfEitherVersionLimitsTheCores) {
  const unsigned unlimited = usableCores(Folder() / "");
  if (unlimited < 2) GTEST_SKIP() << "one core is the least, with or without a quota";
  const auto version2 = [](const std::string& parent, const std::string& own) {
    return usableCores(Folder({{"proc/self/cgroup", "0::/pod/app\n"},
                               {"sys/fs/cgroup/pod/cpu.max", parent},
                               {"sys/fs/cgroup/pod/app/cpu.max", own}}) /
                       "");
  };
  EXPECT_EQ(version2("max 100000", "max 100000"), unlimited);
  EXPECT_EQ(version2("max 100000", "150000 100000"), 2);
  EXPECT_EQ(version2("50000 100000", "max 100000"), 1);
  const auto version1 = [](const std::string& quota) {
    return usableCores(Folder({{"proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/1\n"},
                               {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", quota},
                               {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"}}) /
                       "");
  };
  EXPECT_EQ(version1("-1"), unlimited);
  EXPECT_EQ(version1("100000"), 1);
}

TEST(Machine, ACgroupLimitOfEitherVersionLimitsTheMemory) {
  const std::uint64_t installed = usableMemory(Folder() / "");
  const auto version2 = [](const std::string& parent, const std::string& own) {
    return usableMemory(Folder({{"proc/self/cgroup", "0::/pod/app\n"},
                                {"sys/fs/cgroup/pod/memory.max", parent},
                                {"sys/fs/cgroup/pod/app/memory.max", own}}) /
                        "");
  };
  EXPECT_EQ(version2("max\n", "max\n"), installed);
  EXPECT_EQ(version2("67108864\n", "134217728\n"), 67'108'864);
  const auto version1 = [](const std::string& limit) {
    return usableMemory(
        Folder({{"proc/self/cgroup", "4:memory:/docker/1\n"}, {"sys/fs/cgroup/memory/memory.limit_in_bytes", limit}}) /
        "");
  };
  EXPECT_EQ(version1("9223372036854771712\n"), installed);
  EXPECT_EQ(version1("67108864\n"), 67'108'864);
}

}  // namespace gamekeeper::testing
