#include "engine/platform/machine.h"

#include <gtest/gtest.h>

#include "tests/support/files.h"

namespace kinrow::test {
namespace {

ContainerLimits limitsWith(const std::vector<std::pair<std::string, std::string>>& files) {
  const ScratchFolder root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root.path(name)).parent_path());
    root.write(name, text);
  }
  return ContainerLimits::read(root.path(""));
}

TEST(ContainerLimits, AreTheLeastOfAGroupAndThoseAboveIt) {
  const ContainerLimits limits =
      limitsWith({{"proc/self/cgroup", "0::/jobs/one\n"},
                  {"sys/fs/cgroup/jobs/memory.max", "1000\n"},
                  {"sys/fs/cgroup/jobs/cpu.max", "max 100000\n"},
                  {"sys/fs/cgroup/jobs/one/memory.max", "max\n"},
                  {"sys/fs/cgroup/jobs/one/cpu.max", "150000 100000\n"}});
  EXPECT_EQ(limits.memoryBytes, 1000);
  EXPECT_EQ(limits.processors, 2);
}

TEST(ContainerLimits, AreReadFromTheFirstVersionToo) {
  const ContainerLimits limits =
      limitsWith({{"proc/self/cgroup", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n"},
                  {"sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n"},
                  {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "300000\n"},
                  {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}});
  EXPECT_EQ(limits.memoryBytes, 2000);
  EXPECT_EQ(limits.processors, 3);
}

TEST(ContainerLimits, AreNoneOutsideAContainer) {
  const ContainerLimits limits = limitsWith({{"proc/self/cgroup", "0::/\n"}});
  EXPECT_FALSE(limits.memoryBytes || limits.processors);
}

}  // namespace
}  // namespace kinrow::test
