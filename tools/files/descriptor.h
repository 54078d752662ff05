#pragma once

#include <string>
#include <string_view>

namespace kinrow {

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

  /// Writes all of the text. Throws Error, with `path`.
  void writeAll(std::string_view text, const std::string& path) const;

 private:
  int number_ = -1;
};

}  // namespace kinrow
