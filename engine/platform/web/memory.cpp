#include "engine/platform/memory.h"

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <new>
#include <numeric>

namespace kinrow {
namespace {

constexpr size_t kPage = 4096;

/// WebAssembly cannot hand pages back, but one that is only read is never supplied.
void zeroPages(std::byte* first, const std::byte* end) {
  for (; first < end; first += kPage) {
    const std::span words(reinterpret_cast<uint64_t*>(first), kPage / sizeof(uint64_t));
    if (std::reduce(words.begin(), words.end(), uint64_t{0}, std::bit_or()) != 0) {
      std::ranges::fill(words, 0);
    }
  }
}

}  // namespace

PageBlock::PageBlock(size_t size) {
  const size_t wholePages = (size + kPage - 1) / kPage * kPage;
  const auto* const heapEnd = static_cast<const std::byte*>(sbrk(0));
  auto* const first = static_cast<std::byte*>(std::aligned_alloc(kPage, wholePages));
  if (first == nullptr) throw std::bad_alloc();
  mapping_ = {first, wholePages};
  bytes_ = mapping_.first(size);
  // The heap never shrinks, so what lies past its old end is still zero.
  zeroPages(first, std::min<const std::byte*>(heapEnd, first + size));
}

PageBlock::~PageBlock() {
  std::free(mapping_.data());
}

void PageBlock::clear() {
  zeroPages(bytes_.data(), bytes_.data() + bytes_.size());
}

}  // namespace kinrow
