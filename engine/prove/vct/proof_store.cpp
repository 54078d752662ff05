#include "engine/prove/vct/proof_store.h"

#include "engine/runtime/table_memory.h"

namespace kinrow {

ProofStore::ProofStore(std::span<std::byte> memory) {
  constexpr size_t kMostRecentBytes = 1 << 18;
  const size_t split = std::min(kMostRecentBytes, memory.size() / 64 * 8);
  const auto words = viewAs<std::atomic<uint32_t>>(memory.first(split));
  used_ = words.data();
  recent_ = words.subspan(1);
  slots_ = viewAs<Attack>(memory.subspan(split));
  slots_ = slots_.first(std::min<size_t>(slots_.size(), UINT32_MAX / 2));
}

std::optional<AnswersId> ProofStore::add(std::span<const Attack> attacks, int plies) {
  const Attack header{kNoSquare, static_cast<uint16_t>(plies),
                      static_cast<uint32_t>(attacks.size())};
  uint64_t hash = plies;
  for (const Attack& attack : attacks) hash = mixBits(hash + std::bit_cast<uint64_t>(attack));
  std::atomic<AnswersId>& latest = recent_[scaleToRange(hash, recent_.size())];
  const AnswersId recent = latest;
  if (recent != kFinish && slots_[recent] == header &&
      std::ranges::equal(attacks, slots_.subspan(recent + 1, attacks.size()))) {
    return recent;
  }
  const AnswersId id = used_->fetch_add(attacks.size() + 1) + 1;
  if (id + attacks.size() >= slots_.size()) return std::nullopt;
  slots_[id] = header;
  std::ranges::copy(attacks, &slots_[id + 1]);
  latest.store(id, std::memory_order_release);
  return id;
}

void ProofStore::clear() {
  *used_ = 0;
  for (std::atomic<AnswersId>& id : recent_) id.store(kFinish, std::memory_order_relaxed);
}

}  // namespace kinrow
