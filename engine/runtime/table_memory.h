#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "engine/platform/memory.h"

namespace kinrow {

/// The one block of memory that all tables are views of. It starts as zeros, which every table
/// reads as empty, and the system supplies each page only when it is first touched.
class TableMemory {
 public:
  /// Throws Error if the machine does not have this much memory.
  static void requireAvailable(int megabytes);

  /// Replaces the block with one of zeros. Throws Error, changing nothing.
  void allocate(int megabytes);

  /// Zeroes the block.
  void clear();

  std::span<std::byte> bytes() const { return block_ ? block_->bytes() : std::span<std::byte>(); }

 private:
  std::unique_ptr<PageBlock> block_;
};

/// Part of the block as a table of T.
template <class T>
std::span<T> viewAs(std::span<std::byte> bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

}  // namespace kinrow
