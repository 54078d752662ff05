#include "engine/platform/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace kinrow {
namespace {

int openFlagsOf(File::Mode mode) {
  constexpr int kAppending = O_CREAT | O_APPEND;
  constexpr std::array kByMode{O_RDONLY, O_WRONLY | O_CREAT | O_EXCL, O_WRONLY | kAppending,
                               O_RDWR | kAppending, O_WRONLY | kAppending | O_NONBLOCK};
  return kByMode[static_cast<size_t>(mode)] | O_CLOEXEC;
}

/// Never the number of a standard stream that the parent left closed.
int copyOfDescriptor(int descriptor) {
  return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

/// A parent may hand down a descriptor that does not block. False if a signal ends the wait.
bool awaitDescriptor(int descriptor, short event) {
  pollfd watched{descriptor, event, 0};
  return poll(&watched, 1, -1) > 0;
}

/// All zeros if the descriptor is not open.
struct stat statusOf(int descriptor) {
  struct stat status {};
  fstat(descriptor, &status);
  return status;
}

}  // namespace

void File::open(Mode mode) {
  descriptor_ = ::open(name_.c_str(), openFlagsOf(mode), 0666);
  if (descriptor_ < 0) fail("open");
}

File File::standardInput() {
  return {copyOfDescriptor(STDIN_FILENO), "stdin"};
}

File File::standardOutput() {
  return {copyOfDescriptor(STDOUT_FILENO), "stdout"};
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

size_t File::read(std::span<char> buffer) const {
  for (;;) {
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (errno != EAGAIN && errno != EINTR) fail("read");
    if (errno == EINTR || !awaitDescriptor(descriptor_, POLLIN)) return 0;
  }
}

std::string File::readAt(uint64_t offset, size_t size) const {
  std::string bytes(size, '\0');
  size_t filled = 0;
  for (ssize_t count = 1; filled < size && count > 0; filled += count) {
    count = pread(descriptor_, &bytes[filled], size - filled, static_cast<off_t>(offset + filled));
    if (count < 0) fail("read");
  }
  bytes.resize(filled);
  return bytes;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno == EAGAIN) {
      awaitDescriptor(descriptor_, POLLOUT);
    } else if (errno != EINTR) {
      fail("write");
    }
  }
}

uint64_t File::size() const {
  const struct stat status = statusOf(descriptor_);
  return S_ISREG(status.st_mode) ? status.st_size : 0;
}

void File::truncate(uint64_t size) const {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("shorten");
}

void File::sync() const {
  // Pipes, and some file systems, have nothing to wait for.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

bool File::tryLock() const {
  // A file system without locks is no reason to refuse the work.
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool File::isBroken() const {
  pollfd output{descriptor_, POLLOUT, 0};
  return descriptor_ < 0 ||
         (poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP | POLLNVAL)) != 0);
}

bool File::sharesReaderWith(const File& other) const {
  const struct stat ours = statusOf(descriptor_);
  const struct stat theirs = statusOf(other.descriptor_);
  return ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino && !S_ISCHR(ours.st_mode);
}

void File::fail(std::string_view action) const {
  throw FileError(action, name_, systemCause());
}

void ignoreFileSizeSignal() {
  std::signal(SIGXFSZ, SIG_IGN);
}

void ignoreBrokenPipes() {
  std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace kinrow
