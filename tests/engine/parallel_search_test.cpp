#include "engine/search/parallel_search.h"

#include <gtest/gtest.h>

#include "engine/runtime/thread_pool.h"
#include "tests/engine/helpers.h"

namespace kinrow::test {
namespace {

constexpr int kWidth = 4;
constexpr int kHeight = 5;

int leafScore(uint64_t seed, const std::vector<Square>& path) {
  for (const Square move : path) seed = mixBits(seed + move + 1);
  return static_cast<int>(seed % 201) - 100;
}

int minimax(uint64_t seed, std::vector<Square>& path) {
  if (path.size() == kHeight) return leafScore(seed, path);
  int best = -kInfinite;
  for (Square move = 0; move < kWidth; ++move) {
    path.push_back(move);
    best = std::max(best, -minimax(seed, path));
    path.pop_back();
  }
  return best;
}

struct CountingPicker final : MovePicker {
  explicit CountingPicker(int moves) : moveCount(moves) {}

  std::optional<PickedMove> next(Node& node) override {
    if (node.tried == moveCount) return std::nullopt;
    const int index = node.tried++;
    return PickedMove{index, index, 0};
  }
  void keepLine(const Node& node, const Variation& rest) override {
    line.assign(node.bestMove, rest);
  }

  int moveCount;
  Variation line;
};

/// One thread, whose tasks are scored by a function of the test's.
struct Worker final : TaskSearch {
  Worker(SplitPointPool& splitPoints, int worker, StopControl& control)
      : splitter(splitPoints, worker, *this), counter(control) {
    // Helpers read the path while its owner lengthens it.
    path.reserve(kHeight);
  }

  Node split(int alpha, int beta, int moveCount) {
    Node node{alpha, beta, kMinSplitDepth, true, false, {}};
    CountingPicker picker(moveCount);
    splitter.split({&node, &picker, path}, counter);
    line = picker.line;
    return node;
  }

  void enter(const SplitPoint::Site& site) override {
    for (const Square move : site.path.subspan(path.size())) path.push_back(move);
  }
  void returnTo(int ply) override { path.resize(ply); }
  int scoreTask(const Task& task) override { return score(*this, task); }
  const Variation& lineAfterMove() override { return line; }

  Splitter splitter;
  NodeCounter counter;
  std::function<int(Worker&, const Task&)> score;
  std::vector<Square> path;
  Variation line;
};

struct SplitOutcome {
  Node root{};
  std::vector<Square> line;
  bool isAborted = false;
};

struct Crew {
  explicit Crew(int threads) : pool(threads), splitPoints(threads) { control.start({}, {}); }

  SplitOutcome search(int alpha, int beta, int moveCount,
                      const std::function<int(Worker&, const Task&)>& score) {
    SplitOutcome outcome;
    std::atomic<bool> done = false;
    pool.run([&](int number) {
      Worker worker(splitPoints, number, control);
      worker.score = score;
      if (number > 0) return worker.splitter.help(worker.counter, done);
      outcome.root = worker.split(alpha, beta, moveCount);
      outcome.line = worker.line.moves();
      outcome.isAborted = worker.counter.isStopped() || worker.splitter.isAborted();
      done = true;
    });
    return outcome;
  }

  ThreadPool pool;
  SplitPointPool splitPoints;
  StopControl control;
};

template <class Condition>
void await(Condition condition) {
  while (!condition()) std::this_thread::yield();
}

TEST(Threads, DivideATreeAndAgreeWithMinimax) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const auto alphaBeta = [&](Worker& worker, const Task& task) {
      if (worker.splitter.pollAbort()) return kInfinite;
      worker.path.push_back(task.picked.move);
      worker.line.clear();
      // Mixes the threads' work, even on one core.
      if (leafScore(seed, worker.path) > 95) std::this_thread::yield();
      const int score = worker.path.size() == kHeight
                            ? leafScore(seed, worker.path)
                            : worker.split(-task.node.beta, -task.node.alpha, kWidth).best;
      worker.path.pop_back();
      return -score;
    };
    std::vector<Square> path;
    const int value = minimax(seed, path);
    Crew crew(1 + static_cast<int>(seed % 4));
    const SplitOutcome open = crew.search(-kInfinite, kInfinite, kWidth, alphaBeta);
    EXPECT_EQ(open.root.best, value);
    ASSERT_EQ(open.line.size(), kHeight);
    EXPECT_EQ(-leafScore(seed, open.line), value);
    EXPECT_EQ(crew.search(value - 1, value, kWidth, alphaBeta).root.best, value);
    EXPECT_EQ(crew.search(value, value + 1, kWidth, alphaBeta).root.best, value);
  }
}

TEST(Threads, ACutoffAbortsTheWorkBelowItsSplitPoint) {
  const SplitOutcome outcome = Crew(2).search(0, 1, 3, [](Worker& worker, const Task& task) {
    if (!worker.path.empty()) {
      await([&] { return worker.splitter.pollAbort(); });
    } else if (task.picked.move == 0) {
      worker.path.push_back(0);
      worker.split(-1, 0, 1);
      worker.path.pop_back();
      EXPECT_TRUE(worker.splitter.isAborted());
    }
    EXPECT_LT(task.picked.move, 2);
    return task.picked.move == 1 ? 7 : 99;
  });
  EXPECT_EQ(outcome.root.bestMove, 1);
  EXPECT_EQ(outcome.root.best, 7);
  EXPECT_FALSE(outcome.isAborted);
}

TEST(Threads, AWaitingOwnerHelpsItsHelper) {
  std::atomic<bool> hasHelper = false;
  std::atomic<bool> wasHelped = false;
  const SplitOutcome outcome = Crew(2).search(-9, 9, 2, [&](Worker& worker, const Task& task) {
    const bool isFirst = task.picked.move == 0;
    std::atomic<bool>& secondHasBegun = worker.path.empty() ? hasHelper : wasHelped;
    if (isFirst) {
      await([&] { return secondHasBegun.load(); });
      return -8;
    }
    secondHasBegun = true;
    if (!worker.path.empty()) return -5;
    worker.path.push_back(1);
    const int score = worker.split(-9, 9, 2).best;
    worker.path.pop_back();
    return -score;
  });
  EXPECT_EQ(outcome.root.best, 5);
}

TEST(Threads, AStoppedHelperAbortsTheOwnersNode) {
  Crew crew(2);
  const SplitOutcome outcome = crew.search(0, 100, 2, [&](Worker& worker, const Task& task) {
    if (task.picked.move == 0) {
      await([&] { return crew.control.isStopped(); });
      return 3;
    }
    crew.control.stop();
    await([&] { return worker.counter.tick(); });
    return 99;
  });
  EXPECT_EQ(outcome.root.best, 3);
  EXPECT_TRUE(outcome.isAborted);
}

}  // namespace
}  // namespace kinrow::test
