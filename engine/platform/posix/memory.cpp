#include "engine/platform/memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <new>

namespace kinrow {

PageBlock::PageBlock(size_t size) {
  constexpr size_t kHugePage = 2 << 20;
  void* const address =
      mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (address == MAP_FAILED) throw std::bad_alloc();
  mapping_ = {static_cast<std::byte*>(address), size + kHugePage};
  bytes_ = mapping_.subspan(kHugePage - reinterpret_cast<uintptr_t>(address) % kHugePage, size);
#ifdef MADV_HUGEPAGE
  // Probes are scattered, so with small pages nearly each one would also miss the TLB.
  madvise(bytes_.data(), bytes_.size(), MADV_HUGEPAGE);
#endif
}

PageBlock::~PageBlock() {
  munmap(mapping_.data(), mapping_.size());
}

void PageBlock::clear() {
#ifdef __linux__
  if (madvise(bytes_.data(), bytes_.size(), MADV_DONTNEED) == 0) return;
#endif
  std::ranges::fill(bytes_, std::byte{});
}

}  // namespace kinrow
