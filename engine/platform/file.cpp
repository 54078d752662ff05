#include "engine/platform/file.h"

#include <filesystem>
#include <utility>

#include "engine/base/path.h"
#include "engine/base/text.h"

namespace kinrow {

FileError::FileError(std::string_view action, std::string_view path, const std::string& cause)
    : Error("cannot " + std::string(action) + " " + quotePath(path) + ": " + cause),
      cause_(cause) {}

File::File(const std::string& path, Mode mode) : File(-1, path) {
  if (path.find('\0') != std::string::npos)
    throw FileError("open", path, "its name has a NUL byte");
  if (std::error_code ignored; std::filesystem::is_directory(toPath(path), ignored))
    throw FileError("open", path, "it is a folder, not a file");
  open(mode);
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  name_.swap(other.name_);
  return *this;
}

void File::lock() const {
  if (!tryLock()) throw FileError("write", name_, "it is already being written");
}

}  // namespace kinrow
