#include "engine/runtime/table_memory.h"

#include <string>

#include "engine/base/error.h"
#include "engine/platform/machine.h"

namespace kinrow {

void TableMemory::requireAvailable(int megabytes) {
  const auto usable = static_cast<int64_t>(usableMemoryBytes() >> 20);
  if (megabytes > usable) {
    throw Error("a hash of " + std::to_string(megabytes) + " MB is more than the " +
                std::to_string(usable) + " MB of memory that this machine or container has");
  }
}

void TableMemory::allocate(int megabytes) {
  try {
    block_ = std::make_unique<PageBlock>(static_cast<size_t>(megabytes) << 20);
  } catch (const std::bad_alloc&) {
    throw Error("cannot get " + std::to_string(megabytes) + " MB of memory for the hash");
  }
}

void TableMemory::clear() {
  if (block_) block_->clear();
}

}  // namespace kinrow
