#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/game/game.h"

// Where every table lies in the hash. A checkpoint is a copy of the hash, so a change to what
// solving gets needs a new version of that format.

namespace kinrow {

enum class HashUse : uint8_t { kPlay, kSolve };

/// A prover whose part is empty is not used.
struct HashParts {
  std::span<std::byte> exact;
  std::span<std::byte> makerBreaker;
  std::span<std::byte> vct;

  /// The play search's transposition table.
  std::span<std::byte> search;
};

HashParts divideHash(std::span<std::byte> hash, const Game& game, HashUse use);

struct VctParts {
  std::span<std::byte> table;
  std::span<std::byte> proofs;
};

VctParts divideForVct(std::span<std::byte> vct);

struct Connect4Parts {
  std::span<std::byte> main;

  /// For the end of the game: the worker's own if the memory can spare it, or else the main one.
  std::span<std::byte> near;
};

Connect4Parts divideForConnect4(std::span<std::byte> exact, const Game& game, int workers,
                                int worker);

}  // namespace kinrow
