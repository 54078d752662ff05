#include <cmath>
#include <filesystem>
#include <numbers>
#include <numeric>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"
#include "engine/platform/replace_file.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/learning/optimiser.h"

namespace kinrow {
namespace {

constexpr SealedFormat kTrainingCheckpoint{"KINROWTR", 1, "training checkpoint", size_t{4} << 20};
constexpr size_t kBatch = 256;

/// One game in this many is kept out of training, to measure on.
constexpr uint32_t kGamesPerHeldOut = 32;

struct Lessons {
  std::vector<Example> training;
  std::vector<Example> heldOut;
  bool sidesDiffer = false;
};

struct Course {
  int epochs;
  double rate;
  uint64_t seed;
};

Lessons readLessons(const std::vector<std::string>& paths) {
  Lessons lessons;
  for (const std::string& path : paths) {
    const SampleFile file = SampleFile::load(path);
    lessons.sidesDiffer = lessons.sidesDiffer || file.game.isRenju();
    PatternBoard board(file.game);
    for (const SampleGame& game : file.games) {
      const bool isHeldOut = game.number % kGamesPerHeldOut == kGamesPerHeldOut - 1;
      addExamples(board, game, isHeldOut ? lessons.heldOut : lessons.training);
    }
  }
  return lessons;
}

/// An epoch depends only on the rounded weights before it, so a resumed run ends the same.
Weights trainEpoch(const Weights& before, const Lessons& lessons, const Course& course, int epoch) {
  std::vector<uint32_t> order(lessons.training.size());
  std::iota(order.begin(), order.end(), 0);
  Random(course.seed + epoch).shuffle(order);
  Model model = Model::from(before);
  Model gradient;
  Optimiser optimiser(lessons.sidesDiffer);
  ProgressLine progress;
  Losses losses;
  for (size_t done = 1; done <= order.size(); ++done) {
    model.assess(lessons.training[order[done - 1]], losses, &gradient);
    if (done % kBatch != 0 && done < order.size()) continue;
    const double part =
        (epoch + static_cast<double>(done) / static_cast<double>(order.size())) / course.epochs;
    const double rate = course.rate * (1 + std::cos(std::numbers::pi * part)) / 2;
    optimiser.step(model, gradient, static_cast<float>(rate));
    progress.showCount("positions", done, order.size());
  }
  return model.rounded();
}

std::string describeLosses(const Weights& weights, const std::vector<Example>& examples) {
  if (examples.empty()) return "too few games to hold any out";
  const Model model = Model::from(weights);
  Losses losses;
  for (const Example& example : examples) model.assess(example, losses, nullptr);
  const auto choices = static_cast<double>(std::max<size_t>(losses.choices, 1));
  return fmt::format("held out: value error {:.4f}, policy loss {:.3f}, best move first {:.1f}%",
                     std::sqrt(losses.value / static_cast<double>(losses.positions)),
                     losses.policy / choices,
                     100 * static_cast<double>(losses.rightChoices) / choices);
}

/// Replaces the weights with the checkpoint's, and returns the epochs that it has done.
int resumeTraining(const std::string& path, uint64_t fingerprint, Weights& weights) {
  constexpr size_t kHeaderBytes = 10;
  const std::string bytes = kTrainingCheckpoint.read(path);
  const std::string_view body = kTrainingCheckpoint.open(bytes, path);
  if (body.size() < kHeaderBytes || readLittleEndian(body, 0, 8) != fingerprint) {
    throw Error(quotePath(path) + " is from a run with other samples or settings");
  }
  weights = Weights::decode(body.substr(kHeaderBytes), path);
  return static_cast<int>(readLittleEndian(body, 8, 2));
}

int runTrain(const Arguments& arguments) {
  const std::optional<std::string> out = arguments.text("out");
  if (!out) throw Error("train needs --out FILE");
  if (std::filesystem::exists(*out)) throw Error(quotePath(*out) + " exists; name a new file");
  const Course course{
      static_cast<int>(arguments.integer("epochs", 0, 10'000).value_or(8)),
      static_cast<double>(arguments.integer("rate", 1, 100'000).value_or(2000)) / 1e6,
      static_cast<uint64_t>(arguments.integer("seed", 0, INT64_MAX).value_or(1))};
  const std::optional<std::string> start = arguments.text("weights");
  Weights weights = start ? Weights::load(*start) : Model::untrained(course.seed).rounded();
  const Lessons lessons = readLessons(arguments.operands());
  if (lessons.training.empty() && course.epochs > 0) {
    throw Error("there are no positions to learn from; name files made by kinrow selfplay");
  }

  const std::string checkpoint = *out + ".checkpoint";
  const uint64_t fingerprint =
      checksumOf(fmt::format("{} {} {} {} {}", course.epochs, course.rate, course.seed,
                             lessons.training.size(), weights.encode()));
  int epoch = 0;
  if (std::filesystem::exists(checkpoint)) {
    if (!arguments.has("resume")) throw Error(quotePath(checkpoint) + " exists; add --resume");
    epoch = resumeTraining(checkpoint, fingerprint, weights);
  }
  printLine(fmt::format("{} positions; {}", lessons.training.size(),
                        describeLosses(weights, lessons.heldOut)));
  while (epoch < course.epochs) {
    weights = trainEpoch(weights, lessons, course, epoch++);
    std::string body;
    appendLittleEndian(body, fingerprint, 8);
    appendLittleEndian(body, epoch, 2);
    replaceFile(checkpoint, kTrainingCheckpoint.seal(body + weights.encode()));
    printLine(fmt::format("epoch {}; {}", epoch, describeLosses(weights, lessons.heldOut)));
  }
  replaceFile(*out, weights.encode());
  std::filesystem::remove(checkpoint);
  return kExitDone;
}

}  // namespace

Command trainCommand() {
  return {
      "train",
      "SAMPLES...",
      "fit the network to samples",
      "Trains the network on files made by kinrow selfplay, and writes a weight file. It saves a\n"
      "checkpoint after each epoch. Try the result with --weights FILE.",
      {"kinrow train --epochs 2 --out first.net first.samples"},
      {{"out", "FILE", "the new weight file"},
       {"weights", "FILE", "start from these weights instead of untrained ones"},
       {"epochs", "N", "passes over the samples (default 8)"},
       {"rate", "MILLIONTHS", "the learning rate at the start (default 2000)"},
       {"seed", "N", "decides the untrained weights and the order (default 1)"},
       {"resume", "", "continue from the checkpoint"}},
      runTrain};
}

}  // namespace kinrow
