#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "engine/platform/file.h"

// What the rest of the platform layer asks of each operating system.
namespace kinrow::os {

uint64_t installedMemoryBytes();

/// Those that this process may run on.
int allowedProcessors();

/// Where the path leads, even if there is no file there yet. Throws FileError.
std::filesystem::path followLinks(const std::string& path);

bool isSameFile(const File& file, const std::string& path);

/// A file system that has no owners or permissions is no reason to fail.
void copyPermissions(const std::filesystem::path& from, const File& to);

/// Renames the file in one step, and returns once that is on the disk. Throws FileError.
void moveOver(const File& file, const std::filesystem::path& target);

}  // namespace kinrow::os
