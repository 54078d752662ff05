#include <fmt/core.h>

#include "engine/engine.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"

namespace kinrow {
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

struct Effort {
  uint64_t nodes = 0;
  std::chrono::duration<double> time{};
};

Effort measure(const Workload& workload, const Options& options) {
  Limits limits;
  limits.goal = workload.depth ? Goal::kBestMove : Goal::kDistance;
  limits.depth = workload.depth;
  Engine engine(options);
  Effort effort;
  const auto start = std::chrono::steady_clock::now();
  for (const std::string_view position : workload.positions) {
    const GameState state = GameState::parse(position, Game::parse(workload.game));
    effort.nodes += engine.search(state, limits).nodes;
  }
  effort.time = std::chrono::steady_clock::now() - start;
  return effort;
}

std::string benchLine(std::string_view family, const Effort& effort, bool json) {
  const double speed = static_cast<double>(effort.nodes) / effort.time.count();
  if (json) {
    return fmt::format(R"({{"family":"{}","nodes":{},"time_ms":{:.0f},"nodes_per_second":{:.0f}}})",
                       family, effort.nodes, 1000 * effort.time.count(), speed);
  }
  return fmt::format("{:<14}{:>10} nodes {:>7.0f} ms {:>10.0f} nodes/s", family, effort.nodes,
                     1000 * effort.time.count(), speed);
}

int runBench(const Arguments& arguments) {
  const bool json = wantsJson(arguments);
  Options options = engineOptionsFrom(arguments);
  options.ownBook = false;
  Effort total;
  for (const Workload& workload : workloads()) {
    const Effort effort = measure(workload, options);
    printLine(benchLine(workload.family, effort, json));
    total = {total.nodes + effort.nodes, total.time + effort.time};
  }
  printLine(benchLine("total", total, json));
  printLine(json ? fmt::format(R"({{"signature":{}}})", total.nodes)
                 : fmt::format("signature {}", total.nodes));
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
