#pragma once

#include <cstdint>
#include <string>

#include "engine/platform/instruction_set.h"
#include "engine/runtime/limits.h"

namespace kinrow {

/// The settings that last from one search to the next.
struct Options {
  static constexpr int kMaxHashMegabytes = 1 << 20;
  static constexpr int kMaxThreads = 256;
  static constexpr int kFullStrength = 20;
  static constexpr int kMaxMoveOverhead = 5000;

  /// All the search's tables together. Memory is touched only as it is used.
  int hashMegabytes = 64;
  int threads = 1;

  /// How many of the best moves get a value and a line; 1 to kMaxCells.
  int multiPv = 1;

  bool ownBook = false;

  /// A book made by `kinrow book`, to use instead of the embedded one; or empty.
  std::string bookFile;

  /// Weights made by `kinrow train`, to use instead of the embedded ones; or empty.
  std::string weightsFile;

  /// The time that a move loses on its way to the referee's clock.
  Milliseconds moveOverhead{10};

  /// 0 to kFullStrength. Below full strength, the mistakes follow from the seed and the position.
  int skillLevel = kFullStrength;
  uint64_t seed = 0;

  InstructionSet instructions = bestInstructionSet();
};

}  // namespace kinrow
