#include "tools/learning/self_play.h"

#include <mutex>

#include <fmt/core.h>

#include "engine/base/sealed_file.h"
#include "engine/base/text.h"
#include "engine/eval/weights.h"
#include "engine/runtime/thread_pool.h"
#include "tools/cli/terminal.h"
#include "tools/learning/sample_file.h"
#include "tools/platform/signals.h"

namespace kinrow {
namespace {

uint64_t checksumOfWeights(const std::string& path, const Game& game) {
  const Weights weights = path.empty() ? Weights::embeddedFor(game) : Weights::load(path);
  weights.requireFits(game, path);
  return checksumOf(weights.encode());
}

SampleHeader sampleHeaderOf(const SelfPlayRecipe& recipe, const Options& options) {
  SampleHeader header{
      recipe.game,
      fmt::format("seed {} nodes {} hash {} weights {:016x}", recipe.seed, recipe.nodes,
                  options.hashMegabytes, checksumOfWeights(options.weightsFile, recipe.game))};
  if (recipe.mostTurns) header.settings += fmt::format(" turns {}", *recipe.mostTurns);
  header.settings += recipe.trial.spec();
  if (const std::string& rival = recipe.trial.rival(); !rival.empty()) {
    header.settings += fmt::format(" rival {:016x}", checksumOfWeights(rival, recipe.game));
  }
  return header;
}

/// Version 1 named the weights that were embedded then, which a later Kinrow may not have.
bool isSameRun(const SampleReader& found, const SampleHeader& wanted) {
  const auto deciding = [&](const std::string& settings) {
    return settings.substr(0,
                           found.beganAsVersion1() ? settings.find(" weights") : settings.size());
  };
  return found.header().game == wanted.game &&
         deciding(found.header().settings) == deciding(wanted.settings);
}

std::set<uint32_t> readGameNumbers(SampleReader& reader) {
  std::set<uint32_t> numbers;
  while (const std::optional<SampleGame> game = reader.next()) numbers.insert(game->number);
  return numbers;
}

/// Makes the file ready for appending, and returns the numbers of the games that it has.
std::set<uint32_t> prepareSamples(StoredFile& file, const SampleHeader& wanted) {
  if (!file.isResumed()) {
    file.append(wanted.encode());
    return {};
  }
  SampleReader reader(file.path());
  if (!isSameRun(reader, wanted)) {
    throw Error(fmt::format("{} was begun as {} {}, not {} {}", quotePath(file.path()),
                            reader.header().game.spec(), quotePath(reader.header().settings),
                            wanted.game.spec(), quotePath(wanted.settings)));
  }
  std::set<uint32_t> numbers = readGameNumbers(reader);
  file.open().truncate(reader.offset());
  return numbers;
}

}  // namespace

std::set<uint32_t> gameNumbersIn(const std::string& path) {
  SampleReader reader(path);
  return readGameNumbers(reader);
}

size_t playSamples(const std::string& path, Reuse reuse, const SelfPlayRecipe& recipe,
                   Options options, std::vector<uint32_t> numbers) {
  std::vector<std::unique_ptr<SelfPlayer>> players(std::exchange(options.threads, 1));
  for (auto& player : players) player = std::make_unique<SelfPlayer>(recipe, options);
  const SampleHeader header = sampleHeaderOf(recipe, options);
  StoredFile file(path, kSampleKind, reuse);
  const std::set<uint32_t> present = prepareSamples(file, header);
  std::erase_if(numbers, [&](uint32_t number) { return present.contains(number); });

  ProgressLine progress;
  std::mutex mutex;
  std::atomic<size_t> taken = 0;
  size_t written = 0;

  ThreadPool(static_cast<int>(players.size()), [&] {
    taken = numbers.size();
  }).run([&](int worker) {
    for (size_t index = taken++; index < numbers.size() && !wasInterrupted(); index = taken++) {
      const std::string block = encodeSampleBlock(players[worker]->play(numbers[index]));
      const std::scoped_lock lock(mutex);
      file.append(block);
      progress.showCount("games", ++written, numbers.size());
    }
  });
  return present.size() + written;
}

}  // namespace kinrow
