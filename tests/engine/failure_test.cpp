// What a search's threads throw reaches the caller.

#include <thread>

#include <gmock/gmock.h>

#include "engine/runtime/thread_pool.h"
#include "tests/engine/helpers.h"

namespace kinrow::test {
namespace {

void failInHandler(const Report& /*report*/) {
  throw Error("the handler failed");
}

TEST(ThreadFailure, EndsTheOtherWorkersAndIsThrownOnce) {
  for (const int failing : {0, 2}) {
    std::atomic<bool> stopped = false;
    std::atomic<int> finished = 0;
    ThreadPool pool(3, [&] { stopped = true; });
    const auto job = [&](int worker) {
      if (worker == failing) throw Error("a worker failed");
      while (!stopped) std::this_thread::yield();
      ++finished;
    };
    EXPECT_EQ(errorOf([&] { pool.run(job); }), "a worker failed");
    EXPECT_EQ(finished, 2);
    pool.run([&](int /*worker*/) { ++finished; });
    EXPECT_EQ(finished, 5);
  }
}

TEST(ThreadFailure, InTheBackgroundGivesALegalMoveAndIsThrownByWait) {
  Options options = smallOptions();
  options.threads = 2;
  Engine engine(options);
  const GameState state = stateOf("freestyle", "h8 i9 j8");
  Limits limits;
  limits.depth = 6;
  std::vector<Report> results;
  engine.go(state, limits, failInHandler, [&](const Report& report) { results.push_back(report); });
  EXPECT_EQ(errorOf([&] { engine.wait(); }), "the handler failed");
  ASSERT_EQ(results.size(), 1);
  EXPECT_EQ(std::ranges::count(state.legalMoves(), results[0].lines.at(0).move()), 1);
  EXPECT_EQ(engine.search(state, limits).depth, 6);
}

TEST(ThreadFailure, OfASolveThatCannotWriteIsThrownByWait) {
  const ScratchFolder folder;
  Engine engine(smallOptions());
  Limits limits;
  limits.goal = Goal::kOutcome;
  limits.certificateFile = folder.path("missing/proof");
  engine.go(stateOf("tictactoe", "a1 b1"), limits, {}, {});
  EXPECT_THAT(errorOf([&] { engine.wait(); }), testing::HasSubstr("cannot write"));
  // One that nobody waits for must not end the process with the engine.
  engine.go(stateOf("tictactoe", "a1 b1"), limits, {}, failInHandler);
}

}  // namespace
}  // namespace kinrow::test
