#include "engine/runtime/table_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <string>

#include "engine/base/error.h"

namespace kinrow {
namespace {

constexpr size_t kMegabyte = 1 << 20;
constexpr size_t kHugePage = 2 * kMegabyte;

}  // namespace

TableMemory::~TableMemory() {
  if (!mapping_.empty()) munmap(mapping_.data(), mapping_.size());
}

void TableMemory::requireAvailable(int megabytes) {
  const int64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / int64_t{kMegabyte};
  if (megabytes > installed) {
    throw Error("a hash of " + std::to_string(megabytes) + " MB is more than this machine's " +
                std::to_string(installed) + " MB of memory");
  }
}

void TableMemory::allocate(int megabytes) {
  const size_t size = megabytes * kMegabyte;
  void* const address =
      mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (address == MAP_FAILED) {
    throw Error("cannot get " + std::to_string(megabytes) + " MB of memory for the hash");
  }
  if (!mapping_.empty()) munmap(mapping_.data(), mapping_.size());
  mapping_ = {static_cast<std::byte*>(address), size + kHugePage};
  bytes_ = mapping_.subspan(kHugePage - reinterpret_cast<uintptr_t>(address) % kHugePage, size);
#ifdef MADV_HUGEPAGE
  // Probes are scattered, so with small pages nearly each one would also miss the TLB.
  madvise(bytes_.data(), bytes_.size(), MADV_HUGEPAGE);
#endif
}

void TableMemory::clear() {
  if (bytes_.empty()) return;
#ifdef __linux__
  if (madvise(bytes_.data(), bytes_.size(), MADV_DONTNEED) == 0) return;
#endif
  std::fill(bytes_.begin(), bytes_.end(), std::byte{});
}

}  // namespace kinrow
