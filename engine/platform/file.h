#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/error.h"

namespace kinrow {

/// "cannot ACTION 'PATH': CAUSE".
class FileError : public Error {
 public:
  FileError(std::string_view action, std::string_view path, const std::string& cause);

  const std::string& cause() const { return cause_; }

 private:
  std::string cause_;
};

/// An open file, pipe or terminal. Nothing is buffered, so a kill loses nothing that was written.
/// The methods throw FileError.
class File {
 public:
  /// Each mode that writes makes a missing file.
  enum class Mode : uint8_t {
    kRead,
    kCreate,  ///< refuses a file that exists
    kAppend,
    kReadAndAppend,
    kAppendAtOnce,  ///< as kAppend, but refuses a named pipe instead of waiting for its reader
  };

  File(const std::string& path, Mode mode);

  /// Takes over a descriptor. `name` is for messages.
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

  /// Copies of the process's streams, which stay open when the copies are closed.
  static File standardInput();
  static File standardOutput();

  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  const std::string& name() const { return name_; }

  /// Only for other code of the platform layer.
  int descriptor() const { return descriptor_; }

  /// Waits for the next bytes and returns how many came: 0 at the end, and once Ctrl-C is caught.
  size_t read(std::span<char> buffer) const;

  /// Fewer bytes if the file ends first. It does not move the place that `read` has reached.
  std::string readAt(uint64_t offset, size_t size) const;

  /// Writes all of the bytes.
  void write(std::string_view bytes) const;

  /// Zero for a pipe or a terminal.
  uint64_t size() const;
  void truncate(uint64_t size) const;

  /// Returns once all that was written is on the disk.
  void sync() const;

  /// Locks the file until it is closed or the process dies. False if another File, in any process,
  /// has the lock. A file that is replaced leaves its lock behind, and needs a PathLock.
  bool tryLock() const;

  /// The same, but throws.
  void lock() const;

  /// Whether nothing written could arrive, as in a pipe that its reader has closed.
  bool isBroken() const;

  /// Whether one reader would get what is written to both. Devices, such as terminals, don't count.
  bool sharesReaderWith(const File& other) const;

 private:
  void open(Mode mode);
  [[noreturn]] void fail(std::string_view action) const;

  int descriptor_;
  std::string name_;
};

/// From now on a write past the limit on the size of files fails, instead of ending the process.
void ignoreFileSizeSignal();

/// From now on a write to a closed pipe or socket fails, instead of ending the process.
void ignoreBrokenPipes();

}  // namespace kinrow
