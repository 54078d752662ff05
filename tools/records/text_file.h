#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace kinrow::records {

/// An open file descriptor, or none, that is closed with this object.
class Descriptor {
 public:
  Descriptor() = default;
  ~Descriptor() { reset(); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  /// Opens a file with the flags of open(2). Throws Error.
  Descriptor(const std::string& path, int flags);

  int get() const { return number_; }
  bool isOpen() const { return number_ >= 0; }
  void reset(int number = -1);

 private:
  int number_ = -1;
};

/// What `errno` says, such as "No such file or directory".
std::string systemCause();

/// Visits each line that is not blank, trimmed, in any encoding that LineReader knows. Throws Error
/// if the file cannot be read, and puts "PATH:LINE: " before an Error that the visitor throws.
void forEachLine(const std::string& path, const std::function<void(std::string_view)>& visit);

}  // namespace kinrow::records
