#pragma once

#include <cstddef>
#include <new>

namespace kinrow {

/// An allocator whose arrays begin on a cache line, so that no vector load straddles two.
template <class T>
struct CacheAligned {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{64};

  CacheAligned() = default;
  template <class Other>
  explicit CacheAligned(const CacheAligned<Other>& /*other*/) {}

  T* allocate(size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), kAlignment));
  }
  void deallocate(T* values, size_t /*count*/) { ::operator delete(values, kAlignment); }

  friend bool operator==(const CacheAligned&, const CacheAligned&) = default;
};

}  // namespace kinrow
