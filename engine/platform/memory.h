#pragma once

#include <cstddef>
#include <span>

namespace kinrow {

/// Zeroed memory straight from the system, in huge pages where it allows them. A page is supplied
/// only when it is first touched.
class PageBlock {
 public:
  /// Throws std::bad_alloc.
  explicit PageBlock(size_t size);
  ~PageBlock();
  PageBlock(const PageBlock&) = delete;
  PageBlock& operator=(const PageBlock&) = delete;

  std::span<std::byte> bytes() const { return bytes_; }

  /// Zeroes the block by handing its pages back, which is far quicker than writing to them.
  void clear();

 private:
  std::span<std::byte> mapping_;
  std::span<std::byte> bytes_;
};

}  // namespace kinrow
