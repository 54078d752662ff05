#pragma once

#include <string>
#include <unordered_map>

#include "engine/base/error.h"

namespace kinrow::verify {

/// The results of checks that need not be made again. When it is full it forgets the cheaper ones.
template <class Zone>
class Memo {
 public:
  const Zone* find(const std::string& key) const {
    const auto known = entries_.find(key);
    return known != entries_.end() ? &known->second.zone : nullptr;
  }

  /// Throws Error if even the dearest checks do not fit.
  void add(const std::string& key, const Zone& zone, uint64_t moves) {
    if (moves < fewestMoves_) return;
    entries_.emplace(key, Entry{zone, moves});
    if (entries_.size() * (sizeof(Entry) + key.size() + kBytesOfUpkeep) < kMostBytes) return;
    fewestMoves_ *= 2;
    if (fewestMoves_ > kMostMovesForgotten) {
      throw Error("the proof has more positions than fit in the limit of 2048 MB");
    }
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.moves < fewestMoves_; });
  }

 private:
  static constexpr size_t kMostBytes = size_t{2} << 30;
  static constexpr size_t kBytesOfUpkeep = 96;
  static constexpr uint64_t kMostMovesForgotten = 1 << 12;

  struct Entry {
    Zone zone;
    uint64_t moves;
  };

  std::unordered_map<std::string, Entry> entries_;
  uint64_t fewestMoves_ = 16;
};

}  // namespace kinrow::verify
