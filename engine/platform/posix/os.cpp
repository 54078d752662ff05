#include "engine/platform/os.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <thread>
#include <tuple>

namespace kinrow::os {

uint64_t installedMemoryBytes() {
  return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

int allowedProcessors() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
}

std::filesystem::path followLinks(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::filesystem::path target = path;
  std::error_code ignored;
  for (int links = 0; is_symlink(target, ignored); ++links) {
    if (links == kMostLinks) throw FileError("write", path, "its symbolic links form a loop");
    target = target.parent_path() / read_symlink(target, ignored);
  }
  return target;
}

bool isSameFile(const File& file, const std::string& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(file.descriptor(), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

void copyPermissions(const std::filesystem::path& from, const File& to) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  std::ignore = fchown(to.descriptor(), old.st_uid, old.st_gid);
  std::ignore = fchmod(to.descriptor(), old.st_mode & 07777);
}

void moveOver(const File& file, const std::filesystem::path& target) {
  if (std::rename(file.name().c_str(), target.c_str()) != 0)
    throw FileError("move", file.name(), systemCause());
  // A rename is safe from a power cut only once its folder is on the disk.
  const File folder(open((target.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC), "");
  fsync(folder.descriptor());
}

}  // namespace kinrow::os
