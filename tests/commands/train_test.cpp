#include <csignal>

#include <gmock/gmock.h>

#include "engine/eval/weights.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tools/learning/sample_file.h"
#include "tools/learning/small/model.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;

const std::string kFirstSamples = sourcePath("tests/fixtures/version1.samples");

TEST(Train, RefusesDamagedOrForeignSamplesByName) {
  const ScratchFolder folder;
  std::string bytes = readFile(kFirstSamples);
  bytes[bytes.size() / 2] ^= 4;
  for (const std::string& wrong : {bytes, readFile(sourcePath("tests/fixtures/version2.net"))}) {
    const Finished finished =
        runKinrow({"train", "--out", folder.path("net"), folder.write("my.samples", wrong)});
    EXPECT_THAT(finished.err, HasSubstr("my.samples'"));
    EXPECT_EQ(finished.status, 2);
  }
}

std::vector<small::Example> firstExamples() {
  const SampleFile file = SampleFile::load(kFirstSamples);
  PatternBoard board(file.game);
  std::vector<small::Example> examples;
  for (const SampleGame& game : file.games) small::addExamples(board, game, examples);
  return examples;
}

Losses lossesOf(const small::Model& model, const std::vector<small::Example>& examples) {
  Losses losses;
  for (const small::Example& example : examples) model.assess(example, losses, nullptr);
  return losses;
}

TEST(Train, LowersTheLossesAndSurvivesAKill) {
  const ScratchFolder folder;
  const std::string epochs = kSanitized ? "12" : "60";
  const auto train = [&](const std::string& name) {
    return std::vector<std::string>{builtProgram("kinrow"),
                                    "train",
                                    kFirstSamples,
                                    "--rate",
                                    "100000",
                                    "--epochs",
                                    epochs,
                                    "--resume",
                                    "--out",
                                    folder.path(name)};
  };
  ASSERT_EQ(Program(train("whole")).finish().status, 0);
  const Losses before = lossesOf(small::Model::untrained(1), firstExamples());
  const Losses after = lossesOf(
      small::Model::from(std::get<small::Weights>(Weights::load(folder.path("whole")).values)),
      firstExamples());
  EXPECT_LT(after.value, 0.8 * before.value);
  EXPECT_LT(after.policy, 0.95 * before.policy);

  Program killed(train("resumed"));
  killed.readUntil("epoch 2;");
  kill(killed.pid(), SIGKILL);
  killed.finish();
  EXPECT_THAT(Program(train("resumed")).finish().out, testing::Not(HasSubstr("epoch 1;")));
  EXPECT_EQ(readFile(folder.path("resumed")), readFile(folder.path("whole")));
}

TEST(Train, ResumesACheckpointOfTheFirstFormat) {
  const ScratchFolder folder;
  folder.write("net.checkpoint", readFile(sourcePath("tests/fixtures/version1.net.checkpoint")));
  const Finished finished =
      runKinrow({"train", kFirstSamples, "--weights", sourcePath("tests/fixtures/version1.net"),
                 "--epochs", "12", "--resume", "--out", folder.path("net")});
  EXPECT_THAT(finished.out,
              testing::AllOf(HasSubstr("epoch 12;"), testing::Not(HasSubstr("epoch 6;"))));
  EXPECT_EQ(finished.status, 0);
}

}  // namespace
}  // namespace kinrow::test
