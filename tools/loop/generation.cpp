#include "tools/loop/generation.h"

#include <fmt/core.h>

#include "tools/cli/terminal.h"
#include "tools/learning/sample_file.h"
#include "tools/learning/self_play.h"
#include "tools/learning/targets.h"
#include "tools/learning/training.h"
#include "tools/loop/candidate_test.h"
#include "tools/platform/signals.h"

namespace kinrow::loop {
namespace {

enum SeedPurpose : uint8_t { kForTraining, kForTest, kForFirstGame };

/// The main game is played this many times as often as each one of the mix.
constexpr int kMainShare = 4;

uint64_t positionsIn(const std::string& path) {
  SampleReader reader(path);
  PatternBoard board(reader.header().game);
  uint64_t count = 0;
  for (std::vector<Target> targets; const auto game = reader.next(); targets.clear()) {
    addTargets(board, *game, targets);
    count += targets.size();
  }
  return count;
}

/// A score of all or nothing has no finite Elo, so it is rated as if one more pair had been level.
match::Rating finiteRatingOf(CandidateTest::Outcome outcome) {
  if (const match::Rating rating = rate(outcome.score, outcome.pairs);
      std::isfinite(rating.error)) {
    return rating;
  }
  outcome.score.draws += 2;
  ++outcome.pairs[2];
  match::Rating rating = rate(outcome.score, outcome.pairs);
  rating.error = std::min(rating.error, std::abs(rating.elo));
  return rating;
}

}  // namespace

bool GenerationSteps::play(Shard shard) const {
  bool isWhole = playOf(state_.game, 0, shard);
  for (int index = 0; isWhole && index < std::ssize(state_.settings.mix); ++index) {
    isWhole = playOf(Game::parse(state_.settings.mix[index]), index + 1, shard);
  }
  return isWhole;
}

bool GenerationSteps::playOf(const Game& game, int index, Shard shard) const {
  const std::string stem = folder_.pathOf(number_, fmt::format("{}-{}-", game.name(), index));
  std::set<uint32_t> present;
  for (const std::string& path : folder_.sampleFilesOf(number_)) {
    if (path.starts_with(stem)) present.merge(gameNumbersIn(path));
  }
  std::vector<uint32_t> numbers;
  for (uint32_t number = 0; number < state_.settings.games / (index == 0 ? 1 : kMainShare);
       ++number) {
    if (shard.includes(number) && !present.contains(number)) numbers.push_back(number);
  }
  if (numbers.empty()) return true;
  say(fmt::format("playing {} games of {}", numbers.size(), game.spec()));
  Options options;
  options.threads = threads_;
  options.hashMegabytes = 1;
  options.weightsFile = folder_.weightsOf(state_.best());
  const auto nodes = static_cast<uint64_t>(state_.settings.nodes);
  playSamples(fmt::format("{}{}of{}.samples", stem, shard.index + 1, shard.count), {Reuse::kResume},
              {game, nodes, seedOf(kForFirstGame + index), std::nullopt}, options, numbers);
  return !wasInterrupted();
}

bool GenerationSteps::train() const {
  const Settings& settings = state_.settings;
  const std::string out = folder_.weightsOf(number_);
  const StoredFile weightFile(out, {"a weight file", Weights::kMagic}, {Reuse::kResume});
  StoredFile checkpoint(out + ".checkpoint", kTrainingCheckpointKind, {Reuse::kResume});
  TrainingRun run{{},
                  static_cast<int>(settings.epochs),
                  static_cast<double>(settings.rate) / 1e6,
                  seedOf(kForTraining),
                  threads_,
                  checkpoint,
                  [&](const std::string& line) { say(line); }};
  if (!weightFile.isResumed()) {
    for (int earlier = std::max<int>(number_ - settings.window + 1, 0); earlier <= number_;
         ++earlier) {
      std::ranges::copy(folder_.sampleFilesOf(earlier), std::back_inserter(run.sampleFiles));
    }
    // A candidate that was rejected has still learned, so the latest one goes on.
    std::optional<Weights> start;
    for (int earlier = number_ - 1; earlier >= 0 && !start; --earlier) {
      Weights weights = Weights::load(folder_.weightsOf(earlier));
      if (canStartFrom(weights, settings.architecture)) start = std::move(weights);
    }
    const std::optional<Weights> trained = kinrow::train(run, settings.architecture, start);
    if (!trained) return false;
    weightFile.replace(trained->encode());
  }
  checkpoint.remove();
  return true;
}

std::optional<Generation> GenerationSteps::test() const {
  const Settings& settings = state_.settings;
  const std::string best = folder_.weightsOf(state_.best());
  Limits limits;
  if (Weights::load(best).architecture() == settings.architecture) {
    limits.nodes = settings.testNodes;
  } else {
    limits.moveTime = Milliseconds(settings.testMovetime);
  }
  say(fmt::format("testing against generation {}", state_.best()));
  const std::optional<CandidateTest::Outcome> outcome =
      CandidateTest{state_.game,
                    {folder_.weightsOf(number_), best},
                    limits,
                    {0, static_cast<double>(settings.testElo)},
                    static_cast<uint64_t>(settings.testGames),
                    seedOf(kForTest),
                    threads_,
                    folder_.pathOf(number_, "test.txt")}
          .run();
  if (!outcome) return std::nullopt;
  const match::Rating rating = finiteRatingOf(*outcome);
  say(fmt::format("+{} -{} ={}, Elo {:+.0f} +/- {:.0f}, {}", outcome->score.wins,
                  outcome->score.losses, outcome->score.draws, rating.elo, rating.error,
                  outcome->hasPassed ? "promoted" : "rejected"));
  return Generation{settings.architecture, positionsPlayed(), outcome->score.games(), rating.elo,
                    rating.error,          outcome->hasPassed};
}

uint64_t GenerationSteps::seedOf(int purpose) const {
  return mixBits(mixBits(mixBits(state_.seed) + number_) + purpose) >> 1;
}

uint64_t GenerationSteps::positionsPlayed() const {
  const bool isFirst = state_.generations.empty();
  uint64_t count = isFirst ? 0 : state_.generations.back().positions;
  for (int generation = isFirst ? 0 : number_; generation <= number_; ++generation) {
    for (const std::string& path : folder_.sampleFilesOf(generation)) count += positionsIn(path);
  }
  return count;
}

void GenerationSteps::say(std::string_view text) const {
  printLine(fmt::format("generation {}: {}", number_, text));
}

}  // namespace kinrow::loop
