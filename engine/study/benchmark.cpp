#include "engine/study/benchmark.h"

#include "engine/engine.h"

namespace kinrow::study {
namespace {

/// One family's part of the benchmark: solves, or searches to a depth.
struct Workload {
  std::string_view family;
  std::string_view game;
  std::optional<int> depth;
  std::vector<std::string_view> positions;
};

std::vector<Workload> workloads() {
  const std::vector<std::string_view> middleGames{
      "h8 i9 j8 i8 i7 g9 h9 h10 j6 k5 j7 j9", "h8 h9 j10 i9 g9 i7 i8 j8 k7 k9",
      "f6 g7 h6 g6 g5 i7 h7 h8 f4 e3 f5 f7 h5 e5", "k11 j10 l9 j12 j11 i11 h12 k9"};
  return {
      {"connect4", "connect4", {}, {"226744515337", "475772722323", "44444413", "4453245566"}},
      {"connect4-wide", "connect4:9x7", {}, {"71111447479114923949865468854675"}},
      {"connect4-play", "connect4:12x12:5", 12, {"6 7 6 6 7 5", "3 8 8 7 5 6 6"}},
      {"mnk", "mnk:4x4:4", {}, {"startpos", "a1 b2"}},
      {"freestyle", "freestyle", 14, middleGames},
      {"standard", "standard", 12, middleGames},
      {"renju", "renju", 12, middleGames},
      {"caro", "caro", 12, middleGames},
  };
}

BenchmarkResult measure(const Workload& workload, const Options& options, Limits limits) {
  limits.goal = workload.depth ? Goal::kBestMove : Goal::kDistance;
  limits.depth = workload.depth;
  Engine engine(options);
  BenchmarkResult result{workload.family};
  const auto start = std::chrono::steady_clock::now();
  for (const std::string_view position : workload.positions) {
    const GameState state = GameState::parse(position, Game::parse(workload.game));
    result.nodes += engine.search(state, limits).nodes;
  }
  result.time = std::chrono::steady_clock::now() - start;
  return result;
}

}  // namespace

uint64_t runBenchmark(Options options, const std::function<void(const BenchmarkResult&)>& onResult,
                      const Limits& limits) {
  options.ownBook = false;
  BenchmarkResult total{"total"};
  for (const Workload& workload : workloads()) {
    const BenchmarkResult result = measure(workload, options, limits);
    onResult(result);
    total.nodes += result.nodes;
    total.time += result.time;
  }
  onResult(total);
  return total.nodes;
}

}  // namespace kinrow::study
