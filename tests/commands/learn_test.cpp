#include <csignal>
#include <thread>

#include <gmock/gmock.h>

#include "engine/base/random.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tools/loop/loop_folder.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;

/// Without Eigen only the small network learns, and that is the embedded one for six in a row.
#ifdef KINROW_TRAINER
constexpr const char* kLoopGame = "freestyle:11x11";
#else
constexpr const char* kLoopGame = "mnk:11x11:6";
#endif

std::vector<std::string> learning(const std::string& folder, std::vector<std::string> more) {
  more.insert(more.begin(), {builtProgram("kinrow"), "learn", folder, "--game", kLoopGame,
                             "--games", kSanitized ? "4" : "12", "--nodes", "100", "--test-games",
                             "4", "--test-nodes", "50", "--threads", "1"});
  return more;
}

Finished learnOnce(const std::string& folder) {
  return Program(learning(folder, {"--generations", "1"})).finish();
}

size_t generationsIn(const std::string& folder) {
  const std::optional<loop::State> state = loop::Folder(folder).loadState();
  return state ? state->generations.size() : 0;
}

TEST(Learn, GoesOnAfterKillsAtRandomMoments) {
  const ScratchFolder folder;
  const auto began = std::chrono::steady_clock::now();
  const Finished whole = learnOnce(folder.path("whole"));
  const auto duration = std::chrono::steady_clock::now() - began;
  ASSERT_EQ(whole.status, 0) << whole.err;
  EXPECT_THAT(whole.out, testing::ContainsRegex("generation 1: .*Elo .*(promoted|rejected)"));
  EXPECT_THAT(readFile(folder.path("whole/elo.svg")), HasSubstr("<circle"));

  Random random(8);
  for (int kills = 0; kills < 12 && generationsIn(folder.path("killed")) == 0; ++kills) {
    Program killed(learning(folder.path("killed"), {"--generations", "1"}));
    std::this_thread::sleep_for(duration * random.unit() / 3);
    kill(killed.pid(), SIGKILL);
    EXPECT_EQ(killed.finish().err, "");
  }
  const char* const left = generationsIn(folder.path("killed")) == 0 ? "1" : "0";
  ASSERT_EQ(Program(learning(folder.path("killed"), {"--generations", left})).finish().status, 0);
  for (const std::string name :
       {"state", "best.net", "elo.svg", "0001/weights.net", "0001/test.txt"}) {
    EXPECT_TRUE(readFile(folder.path("killed/" + name)) == readFile(folder.path("whole/" + name)))
        << name;
  }
}

TEST(Learn, TrainsOnTheGamesOfShardsThatRanTogether) {
  const ScratchFolder folder;
  Program first(learning(folder.path("run"), {"--shard", "1/2"}));
  Program second(learning(folder.path("run"), {"--shard", "2/2"}));
  ASSERT_EQ(first.finish().status, 0);
  ASSERT_EQ(second.finish().status, 0);
  const Finished rest = learnOnce(folder.path("run"));
  EXPECT_THAT(rest.out, testing::AllOf(testing::Not(HasSubstr("playing")), HasSubstr("epoch 2;")));
  EXPECT_EQ(loop::Folder(folder.path("run")).sampleFilesOf(1).size(), 2U);
  EXPECT_EQ(generationsIn(folder.path("run")), 1U);
}

TEST(Learn, RefusesAFolderThatIsBusyOrNotItsOwn) {
  const ScratchFolder folder;
  folder.write("notes.txt", "mine");
  EXPECT_THAT(learnOnce(folder.path("")).err, HasSubstr("has other files"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("lock")));

  Program running(learning(folder.path("run"), {}));
  running.readUntil("generation 1: playing");
  EXPECT_THAT(learnOnce(folder.path("run")).err, HasSubstr("another process"));
  kill(running.pid(), SIGINT);
  EXPECT_THAT(running.finish().err, HasSubstr("interrupted"));
  EXPECT_THAT(runKinrow({"learn", folder.path("run"), "--game", "renju"}).err,
              HasSubstr("was begun with --game"));
}

TEST(Learn, GoesOnFromAFolderOfTheFirstFormat) {
  const ScratchFolder folder;
  const std::string run = folder.path("run");
  std::filesystem::copy(sourcePath("tests/fixtures/version1.loop"), run,
                        std::filesystem::copy_options::recursive);
  for (const int generation : {0, 1}) {
    std::filesystem::copy(sourcePath("tests/fixtures/version1.net"),
                          loop::Folder(run).weightsOf(generation));
  }
  const Finished finished = runKinrow({"learn", run, "--generations", "1"});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("generation 2: playing 4 games of mnk:9x9:4"));
  EXPECT_EQ(generationsIn(run), 2U);
}

}  // namespace
}  // namespace kinrow::test
