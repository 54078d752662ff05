#include "engine/platform/machine.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "engine/base/text.h"
#include "engine/platform/os.h"

namespace kinrow {
namespace {

/// A file's word with this index. Nothing for "max" and -1, which mean that there is no limit.
std::optional<uint64_t> limitIn(const std::filesystem::path& path, size_t index = 0) {
  std::string line;
  std::getline(std::ifstream(path), line);
  const std::vector<std::string_view> words = splitWords(line);
  const int64_t number = index < words.size() ? toInteger(words[index]).value_or(0) : 0;
  return number > 0 ? std::optional<uint64_t>(number) : std::nullopt;
}

void lowerTo(std::optional<uint64_t>& limit, std::optional<uint64_t> other) {
  if (other) limit = std::min(limit.value_or(*other), *other);
}

void readGroup(const std::filesystem::path& group, ContainerLimits& limits) {
  const auto share = [](std::optional<uint64_t> quota, std::optional<uint64_t> period) {
    return quota && period ? std::optional((*quota + *period - 1) / *period) : std::nullopt;
  };
  lowerTo(limits.memoryBytes, limitIn(group / "memory.max"));
  lowerTo(limits.memoryBytes, limitIn(group / "memory.limit_in_bytes"));
  lowerTo(limits.processors, share(limitIn(group / "cpu.max"), limitIn(group / "cpu.max", 1)));
  lowerTo(limits.processors,
          share(limitIn(group / "cpu.cfs_quota_us"), limitIn(group / "cpu.cfs_period_us")));
}

const ContainerLimits& containerLimits() {
  static const ContainerLimits limits = ContainerLimits::read();
  return limits;
}

}  // namespace

/// A line is NUMBER:CONTROLLERS:GROUP, where version 2 names no controller. The limits of all the
/// groups above hold too, and inside a container its own group is the top one.
ContainerLimits ContainerLimits::read(const std::string& root) {
  ContainerLimits limits;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string_view> fields = splitFields(line, ':');
    if (fields.size() != 3) continue;
    const std::vector<std::string_view> controllers = splitWords(fields[1], ",");
    const auto hasLimits = [](std::string_view name) { return name == "memory" || name == "cpu"; };
    if (!controllers.empty() && std::ranges::none_of(controllers, hasLimits)) continue;
    std::filesystem::path group = std::filesystem::path(root) / "sys/fs/cgroup" / fields[1];
    readGroup(group, limits);
    for (const std::string_view name : splitWords(fields[2], "/")) readGroup(group /= name, limits);
  }
  return limits;
}

uint64_t usableMemoryBytes() {
  const uint64_t installed = os::installedMemoryBytes();
  return std::min(installed, containerLimits().memoryBytes.value_or(installed));
}

int usableProcessors() {
  const uint64_t count = os::allowedProcessors();
  return static_cast<int>(std::min(count, containerLimits().processors.value_or(count)));
}

}  // namespace kinrow
