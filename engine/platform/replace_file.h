#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/platform/file.h"

namespace kinrow {

using FileWriter = std::function<void(const File&)>;

/// Writes a draft beside the file, waits for the disk, and renames it. So a kill, a power cut or a
/// full disk leaves the old file or the new one. The file keeps its mode, and a symbolic link keeps
/// pointing to it. A device or a pipe is just written to. Throws FileError.
void replaceFile(const std::string& path, std::string_view bytes);
void replaceFile(const std::string& path, const FileWriter& write);

/// Keeps other processes from a file that may be replaced, or may not exist yet. It locks a hidden
/// file beside it, and clears away the drafts of an owner that was killed.
class PathLock {
 public:
  /// Throws FileError, also if another has the lock.
  explicit PathLock(const std::string& path);
  ~PathLock();
  PathLock(const PathLock&) = delete;
  PathLock& operator=(const PathLock&) = delete;

 private:
  File file_{-1, ""};
};

}  // namespace kinrow
