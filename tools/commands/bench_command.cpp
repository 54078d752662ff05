#include <fmt/core.h>

#include "engine/json/answers.h"
#include "engine/study/benchmark.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"

namespace kinrow {
namespace {

std::string benchText(const study::BenchmarkResult& result) {
  return fmt::format("{:<14}{:>10} nodes {:>7.0f} ms {:>10.0f} nodes/s", result.family,
                     result.nodes, 1000 * result.time.count(), result.nodesPerSecond());
}

int runBench(const Arguments& arguments) {
  const bool asJson = wantsJson(arguments);
  const uint64_t signature =
      study::runBenchmark(engineOptionsFrom(arguments), [&](const study::BenchmarkResult& result) {
        printLine(asJson ? jsonLine(json::benchmarkAnswer(result)) : benchText(result));
      });
  printLine(asJson ? jsonLine({{"signature", signature}}) : fmt::format("signature {}", signature));
  return kExitDone;
}

}  // namespace

Command benchCommand() {
  return {"bench",
          "",
          "a fixed workload",
          "Searches fixed positions of each family of games, and prints the nodes and the speed.\n"
          "With one thread and the default hash, the signature is the same on every machine, and\n"
          "changes only if the search does.",
          {"kinrow bench", "kinrow bench --instructions portable"},
          {},
          runBench};
}

}  // namespace kinrow
