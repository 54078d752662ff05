#pragma once

#include <chrono>
#include <functional>
#include <string_view>

#include "engine/runtime/options.h"

namespace kinrow::study {

struct BenchmarkResult {
  std::string_view family;
  uint64_t nodes = 0;
  std::chrono::duration<double> time{};

  double nodesPerSecond() const { return static_cast<double>(nodes) / time.count(); }
};

/// Searches fixed positions of each family of games, without a book. Reports each family and then
/// the total, and returns the signature, which is the total of the nodes. `limits` may cancel it.
uint64_t runBenchmark(Options options, const std::function<void(const BenchmarkResult&)>& onResult,
                      const Limits& limits = {});

}  // namespace kinrow::study
