#include "tools/learning/sample_stream.h"

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "tools/learning/sample_file.h"
#include "tools/learning/training.h"

namespace kinrow {
namespace {

constexpr int kGamesPerChunk = 96;

}  // namespace

SampleStream::SampleStream(std::vector<std::string> paths, std::string_view architecture)
    : paths_(std::move(paths)) {
  std::vector<Target> targets;
  for (size_t file = 0; file < paths_.size(); ++file) {
    SampleReader reader(paths_[file]);
    const Game& game = reader.header().game;
    requireTrainable(architecture, game, paths_[file]);
    const auto rules = static_cast<int>(std::ranges::find(rules_, game) - rules_.begin());
    if (rules == std::ssize(rules_)) rules_.push_back(game);
    PatternBoard board(game);
    for (uint64_t count = 0;; ++count) {
      const uint64_t offset = reader.offset();
      const std::optional<SampleGame> sample = reader.next();
      if (!sample) break;
      if (count % kGamesPerChunk == 0) chunks_.push_back({file, rules, offset, 0});
      ++chunks_.back().games;
      targets.clear();
      if (!isHeldOut(*sample)) addTargets(board, *sample, targets);
      positionCount_ += targets.size();
    }
  }
}

ShuffleBuffer SampleStream::read(Part part, uint64_t seed, size_t buffer) const {
  Random random(seed);
  std::vector<Chunk> dealt = chunks_;
  random.shuffle(dealt);
  std::vector<PatternBoard> boards(rules_.begin(), rules_.end());
  ShuffleBuffer result;
  std::vector<Target> targets;
  for (size_t index = buffer; index < dealt.size(); index += bufferCount()) {
    const Chunk& chunk = dealt[index];
    SampleReader reader(paths_[chunk.file]);
    reader.seek(chunk.offset);
    targets.clear();
    for (int left = chunk.games; left > 0; --left) {
      std::optional<SampleGame> game = reader.next();
      if (!game || reader.header().game != rules_[chunk.rules]) {
        throw Error(quotePath(paths_[chunk.file]) + " has changed during training");
      }
      if (isHeldOut(*game) != (part == Part::kHeldOut)) continue;
      addTargets(boards[chunk.rules], result.games.emplace_back(std::move(*game)), targets);
    }
    for (const Target& target : targets) result.entries.push_back({target, chunk.rules});
  }
  random.shuffle(result.entries);
  return result;
}

}  // namespace kinrow
