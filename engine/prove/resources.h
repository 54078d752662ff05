#pragma once

#include <algorithm>
#include <span>

#include "engine/platform/instruction_set.h"
#include "engine/prove/book.h"
#include "engine/runtime/stop_control.h"
#include "engine/runtime/thread_pool.h"

namespace kinrow {

/// What the engine lends to its searchers. It all outlives them.
struct Resources {
  Resources withTable(std::span<std::byte> part) const {
    return {part, pool, control, book, instructions};
  }

  /// Runs `search(worker, counter)` on every thread, or only on this one, until one has an answer
  /// or has spent the budget. The first thread's nodes are taken from the budget.
  template <class Search>
  auto race(bool onAllThreads, uint64_t& budget, Search search) const {
    std::atomic<bool> done = false;
    std::invoke_result_t<Search, int, NodeCounter&> first;
    uint64_t spent = 0;
    const auto work = [&](int worker) {
      NodeCounter counter(control, budget, &done);
      const auto answer = search(worker, counter);
      if (answer && !done.exchange(true)) first = answer;
      if (worker == 0) spent = counter.count();
    };
    onAllThreads ? pool.run(work) : work(0);
    budget -= std::min(budget, spent);
    return first;
  }

  /// Zeros when the prover is made, and not touched by anything else afterwards.
  std::span<std::byte> table;
  ThreadPool& pool;
  StopControl& control;

  /// For this game, or null.
  const Book* book;
  InstructionSet instructions;
};

}  // namespace kinrow
