#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace kinrow {

/// What a container allows this process, by its control groups of either version.
struct ContainerLimits {
  /// `root` stands for the root of the file system in tests.
  static ContainerLimits read(const std::string& root = "/");

  std::optional<uint64_t> memoryBytes;

  /// A share of a processor counts as a whole one.
  std::optional<uint64_t> processors;
};

/// The machine's, or its container's if that is less.
uint64_t usableMemoryBytes();
int usableProcessors();

}  // namespace kinrow
