#pragma once

#include <array>

#include "engine/base/assertion.h"

namespace kinrow {

/// A list of trivial values that never allocates and costs nothing to create.
template <class T, int Capacity>
class FixedVector {
 public:
  void push(T value) {
    KINROW_ASSERT(size_ < Capacity);
    items_[size_++] = value;
  }
  void pop() {
    KINROW_ASSERT(size_ > 0);
    --size_;
  }
  void clear() { size_ = 0; }
  void resize(int size) {
    KINROW_ASSERT(size >= 0 && size <= Capacity);
    size_ = size;
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }

 private:
  int size_ = 0;
  std::array<T, Capacity> items_;
};

}  // namespace kinrow
