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

}  // namespace gamekeeper::testing
