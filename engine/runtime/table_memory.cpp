#include "engine/runtime/table_memory.h"

#include <string>

#include "engine/base/error.h"

namespace kinrow {

void TableMemory::requireAvailable(int megabytes) {
  const auto installed = static_cast<int64_t>(physicalMemoryBytes() >> 20);
  if (megabytes > installed) {
    throw Error("a hash of " + std::to_string(megabytes) + " MB is more than this machine's " +
                std::to_string(installed) + " MB of memory");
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
