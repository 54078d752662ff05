#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"
#include "engine/eval/weights.h"
#include "engine/platform/replace_file.h"
#include "engine/runtime/thread_pool.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/learning/self_player.h"
#include "tools/platform/signals.h"

namespace kinrow {
namespace {

/// Games that last longer are mostly dead draws, which teach little.
constexpr int64_t kUsualTurns = 100;

/// Makes the file ready for appending, and returns the numbers of the games that it has.
std::set<uint32_t> openSamples(const std::string& path, const SampleFile& wanted, bool resume) {
  if (!std::filesystem::exists(path)) {
    replaceFile(path, wanted.encodeHeader());
    return {};
  }
  if (!resume) throw Error(quotePath(path) + " exists; add --resume to continue it");
  const SampleFile found = SampleFile::load(path);
  if (found.encodeHeader() != wanted.encodeHeader()) {
    throw Error(fmt::format("{} was begun as {} {}, not {} {}", quotePath(path), found.game.spec(),
                            quotePath(found.settings), wanted.game.spec(),
                            quotePath(wanted.settings)));
  }
  std::filesystem::resize_file(path, found.wholeBytes);
  std::set<uint32_t> numbers;
  for (const SampleGame& game : found.games) numbers.insert(game.number);
  return numbers;
}

/// Plays the games on all the players at once. Returns how many were written.
size_t playGames(const std::vector<uint32_t>& numbers,
                 const std::vector<std::unique_ptr<SelfPlayer>>& players, const std::string& path) {
  std::ofstream out(path, std::ios::binary | std::ios::app);
  catchInterrupts();
  ProgressLine progress;
  std::mutex mutex;
  std::atomic<size_t> taken = 0;
  size_t written = 0;
  ThreadPool(static_cast<int>(players.size())).run([&](int worker) {
    for (size_t index = taken++; index < numbers.size() && !wasInterrupted(); index = taken++) {
      const std::string block = SampleFile::encodeGame(players[worker]->play(numbers[index]));
      const std::scoped_lock lock(mutex);
      if (!(out << block << std::flush)) return;
      progress.showCount("games", ++written, numbers.size());
    }
  });
  if (!out) throw Error("cannot write to " + quotePath(path));
  return written;
}

int runSelfplay(const Arguments& arguments) {
  const Game game = gameFrom(arguments).value_or(Game::parse("freestyle"));
  if (game.hasGravity()) throw Error("games with gravity use no network, so need no self-play");
  const std::optional<std::string> path = arguments.text("out");
  if (!path) throw Error("selfplay needs --out FILE");
  const int64_t count = arguments.integer("games", 1, 10'000'000).value_or(1000);
  const int64_t seed = arguments.integer("seed", 0, INT64_MAX).value_or(1);
  const int64_t turns = arguments.integer("turns", 1, kMaxCells).value_or(kUsualTurns);
  const Shard shard = shardFrom(arguments);
  Limits limits;
  limits.nodes = arguments.integer("nodes", 1, INT64_MAX).value_or(3000);

  Options options = engineOptionsFrom(arguments);
  if (!arguments.has("hash")) options.hashMegabytes = 1;
  std::vector<std::unique_ptr<SelfPlayer>> players(std::exchange(options.threads, 1));
  for (auto& player : players) {
    player = std::make_unique<SelfPlayer>(game, options, limits, seed, turns);
  }

  const Weights weights =
      options.weightsFile.empty() ? Weights::embeddedFor(game) : Weights::load(options.weightsFile);
  SampleFile header;
  header.game = game;
  header.settings = fmt::format("seed {} nodes {} hash {} weights {:016x}", seed, *limits.nodes,
                                options.hashMegabytes, checksumOf(weights.encode()));
  if (turns != kUsualTurns) header.settings += fmt::format(" turns {}", turns);
  const std::set<uint32_t> present = openSamples(*path, header, arguments.has("resume"));
  std::vector<uint32_t> numbers;
  for (uint32_t number = 0; number < count; ++number) {
    if (shard.includes(number) && !present.contains(number)) numbers.push_back(number);
  }
  const size_t written = playGames(numbers, players, *path);
  printLine(fmt::format("{} games in {}{}", present.size() + written, *path,
                        written < numbers.size() ? "; continue with --resume" : ""));
  return kExitDone;
}

}  // namespace

Command selfplayCommand() {
  return {"selfplay",
          "",
          "make training samples",
          "Plays games against itself from random openings, and appends each to a sample file for\n"
          "kinrow train. The seed decides the games. The default game is freestyle.",
          {"kinrow selfplay --games 10 --nodes 500 --out first.samples"},
          {{"out", "FILE", "the sample file"},
           {"games", "N", "games in all the shards together (default 1000)"},
           {"nodes", "N", "nodes for each move (default 3000)"},
           {"turns", "N", "end a game after N moves (default 100)"},
           {"hash", "MB", "memory for each thread's tables (default 1)"},
           {"seed", "N", "decides the openings (default 1)"},
           {"resume", "", "continue the file"},
           kShardOption},
          runSelfplay};
}

}  // namespace kinrow
