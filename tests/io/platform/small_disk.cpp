// Files can take DISK_BYTES bytes in all, or any number once the file DISK_FREED exists.

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>

// The linker fixes these names.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" ssize_t __real_write(int descriptor, const void* bytes, size_t count);

extern "C" ssize_t __wrap_write(int descriptor, const void* bytes, size_t count) {
  static std::atomic<long> room = std::atol(std::getenv("DISK_BYTES"));
  struct stat status {};
  const bool isFile = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  if (!isFile || access(std::getenv("DISK_FREED"), F_OK) == 0) {
    return __real_write(descriptor, bytes, count);
  }
  const long left = room.fetch_sub(static_cast<long>(count));
  if (left > 0) return __real_write(descriptor, bytes, std::min<size_t>(count, left));
  errno = ENOSPC;
  return -1;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
