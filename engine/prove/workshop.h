#pragma once

#include <span>

#include "engine/base/instruction_set.h"
#include "engine/prove/book.h"
#include "engine/runtime/stop_control.h"
#include "engine/runtime/thread_pool.h"

namespace kinrow {

/// What the engine lends to its provers. It all outlives them.
struct Workshop {
  /// Zeros when the prover is made, and not touched by anything else afterwards.
  std::span<std::byte> table;
  ThreadPool& pool;
  StopControl& control;

  /// For this game, or null.
  const Book* book;
  InstructionSet instructions;
};

}  // namespace kinrow
