#include "tools/loop/candidate_test.h"

#include <map>
#include <mutex>

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/platform/stored_file.h"
#include "engine/runtime/thread_pool.h"
#include "tools/cli/terminal.h"
#include "tools/match/opening_maker.h"
#include "tools/platform/signals.h"

namespace kinrow::loop {
namespace {

/// The results so far. Pairs count in the order of their numbers, so that the outcome depends
/// neither on the threads nor on a kill.
class TestRecord {
 public:
  explicit TestRecord(const CandidateTest& test)
      : test_(test), file_(test.resultsFile, {"a test's results", ""}, {Reuse::kResume}) {
    const File& file = file_.open();
    std::string text = file.readAt(0, file.size());
    text.resize(text.rfind('\n') + 1);
    for (const std::string_view line : splitWords(text, "\r\n")) {
      const std::vector<std::string_view> words = splitWords(line);
      const std::string what = "a number in " + quotePath(test.resultsFile);
      if (words.size() != 2)
        throw Error(quotePath(test.resultsFile) + " has a bad line: " + quote(line));
      count(parseInteger(what, words[0], 0, INT64_MAX), parseInteger(what, words[1], 0, 2));
    }
    file.truncate(text.size());
  }

  bool has(uint64_t number) const { return halfPoints_.contains(number); }
  const CandidateTest::Outcome& outcome() const { return outcome_; }
  bool isOver() const {
    return test_.sprt.decision(outcome_.pairs) || outcome_.score.games() >= test_.mostGames;
  }

  void add(uint64_t number, int halfPoints) {
    file_.append(fmt::format("{} {}\n", number, halfPoints));
    count(number, halfPoints);
  }

 private:
  void count(uint64_t number, int halfPoints) {
    halfPoints_[number] = halfPoints;
    for (uint64_t next = outcome_.score.games(); !isOver() && has(next) && has(next + 1);
         next += 2) {
      outcome_.score.add(halfPoints_[next]);
      outcome_.score.add(halfPoints_[next + 1]);
      ++outcome_.pairs[halfPoints_[next] + halfPoints_[next + 1]];
      outcome_.hasPassed = test_.sprt.decision(outcome_.pairs) == "H1";
    }
  }

  const CandidateTest& test_;
  StoredFile file_;
  std::map<uint64_t, int> halfPoints_;
  CandidateTest::Outcome outcome_;
};

Options testOptionsFor(const std::string& weightFile) {
  Options options;
  options.hashMegabytes = 2;
  options.moveOverhead = {};
  options.weightsFile = weightFile;
  return options;
}

/// One thread's engines.
class TestPlayers {
 public:
  explicit TestPlayers(const CandidateTest& test)
      : test_(test),
        engines_{Engine(testOptionsFor(test.weightFiles[0])),
                 Engine(testOptionsFor(test.weightFiles[1]))} {}

  /// The candidate's half points. The two games of a pair share an opening.
  int play(uint64_t number) {
    GameState state = openingOf(number / 2);
    const auto candidate = static_cast<Side>(number % 2);
    for (Engine& engine : engines_) engine.clear();
    while (!state.isOver()) {
      Engine& mover = engines_[state.toMove() == candidate ? 0 : 1];
      state.play(*mover.search(state, test_.limits).bestMove());
    }
    return match::halfPointsOf(candidate, state.result());
  }

 private:
  /// The games of a test are short searches, so a short one judges their openings.
  GameState openingOf(uint64_t pair) const {
    match::OpeningRecipe recipe = match::OpeningRecipe::usualFor(test_.game);
    recipe.seed = mixBits(test_.seed) + pair;
    recipe.limits.depth = 5;
    recipe.lookahead = 0;
    const auto moves = match::OpeningMaker(recipe, testOptionsFor(test_.weightFiles[1])).next();
    if (!moves) throw Error(test_.game.spec() + " has no balanced opening to test a network on");
    GameState state(test_.game);
    for (const Cell move : *moves) state.play(move);
    return state;
  }

  const CandidateTest& test_;
  std::array<Engine, 2> engines_;
};

}  // namespace

std::optional<CandidateTest::Outcome> CandidateTest::run() const {
  TestRecord record(*this);
  ProgressLine progress;
  std::mutex mutex;
  uint64_t next = 0;
  ThreadPool(threads).run([&](int /*worker*/) {
    TestPlayers players(*this);
    std::unique_lock lock(mutex);
    while (!record.isOver() && next < mostGames + mostGames % 2 && !wasInterrupted()) {
      const uint64_t number = next++;
      if (record.has(number)) continue;
      lock.unlock();
      const int halfPoints = players.play(number);
      lock.lock();
      record.add(number, halfPoints);
      const Outcome& outcome = record.outcome();
      progress.show(fmt::format("test: +{} -{} ={}, LLR {:.2f} ({:.2f}, {:.2f})",
                                outcome.score.wins, outcome.score.losses, outcome.score.draws,
                                sprt.logLikelihoodRatio(outcome.pairs), sprt.lowerBound(),
                                sprt.upperBound()));
    }
  });
  return record.isOver() ? std::optional(record.outcome()) : std::nullopt;
}

}  // namespace kinrow::loop
