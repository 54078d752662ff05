#include "engine/prove/hash_division.h"

#include <algorithm>

#include "engine/base/assertion.h"
#include "engine/board/gravity_bitboard.h"
#include "engine/prove/connect4/connect4_search.h"
#include "engine/prove/connect4/parameters.h"
#include "engine/prove/exact/narrow_table.h"
#include "engine/prove/maker_breaker/maker_breaker_solver.h"

namespace kinrow {
namespace {

constexpr size_t kHashUnits = 32;

/// The provers' units of the hash. The play search has the rest.
struct HashShares {
  size_t exact;
  size_t makerBreaker;
  size_t vct;
};

HashShares sharesForSolving(const Game& game) {
  if (game.hasGravity()) return {32, 0, 0};
  if (game.cellCount() <= MakerBreakerSolver::kMostCells) return {12, 12, 8};
  return {4, 0, 28};
}

HashShares sharesForPlaying(const Game& game) {
  // The exact solver finishes a tiny board sooner than another prover's pages could be touched.
  if (suitsConnect4Search(game) || game.cellCount() <= 16) return {28, 0, 0};
  if (game.hasGravity()) return {4, 0, 0};
  if (game.cellCount() <= 30) return {22, 4, 2};
  if (game.cellCount() <= MakerBreakerSolver::kMostCells) return {2, 3, 3};
  return {1, 0, 3};
}

}  // namespace

HashParts divideHash(std::span<std::byte> hash, const Game& game, HashUse use) {
  KINROW_ASSERT(hash.size() % (kHashUnits * 64) == 0);
  const HashShares shares =
      use == HashUse::kSolve ? sharesForSolving(game) : sharesForPlaying(game);
  const size_t unit = hash.size() / kHashUnits;
  const auto take = [&](size_t units) {
    const std::span<std::byte> part = hash.first(units * unit);
    hash = hash.subspan(part.size());
    return part;
  };
  return {take(shares.exact), take(shares.makerBreaker), take(shares.vct), hash};
}

VctParts divideForVct(std::span<std::byte> vct) {
  const size_t halfInCacheLines = vct.size() / 128 * 64;
  return {vct.first(halfInCacheLines), vct.subspan(halfInCacheLines)};
}

Connect4Parts divideForConnect4(std::span<std::byte> exact, const Game& game, int workers,
                                int worker) {
  const int keyBits = packedBits(game);
  size_t nearBytes = size_t{1024} * kNearTableKilobytes;
  if (keyBits <= 64) nearBytes = std::max(nearBytes, NarrowTable::fewestBytes(keyBits));
  if (nearBytes == 0 || nearBytes * workers > exact.size() / 4) return {exact, exact};
  return {exact.subspan(nearBytes * workers), exact.subspan(nearBytes * worker, nearBytes)};
}

}  // namespace kinrow
