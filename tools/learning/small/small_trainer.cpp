#include <numeric>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"
#include "tools/cli/terminal.h"
#include "tools/learning/sample_file.h"
#include "tools/learning/small/optimiser.h"
#include "tools/learning/training.h"
#include "tools/platform/signals.h"

namespace kinrow::small {
namespace {

constexpr SealedFormat kCheckpoint{kTrainingCheckpointKind.mark, 1, "training checkpoint",
                                   size_t{4} << 20};
constexpr size_t kBatch = 256;

struct Dataset {
  std::vector<Example> training;
  std::vector<Example> heldOut;
  bool sidesDiffer = false;
};

Dataset readDataset(const std::vector<std::string>& paths) {
  Dataset dataset;
  for (const std::string& path : paths) {
    SampleReader reader(path);
    requireTrainable(kSmallArchitecture, reader.header().game, path);
    dataset.sidesDiffer = dataset.sidesDiffer || reader.header().game.isRenju();
    PatternBoard board(reader.header().game);
    while (const std::optional<SampleGame> game = reader.next()) {
      addExamples(board, *game, isHeldOut(*game) ? dataset.heldOut : dataset.training);
    }
  }
  return dataset;
}

/// An epoch depends only on the rounded weights before it, so a resumed run ends the same.
Weights trainEpoch(const Weights& before, const Dataset& dataset, const TrainingRun& run,
                   int epoch) {
  std::vector<uint32_t> order(dataset.training.size());
  std::iota(order.begin(), order.end(), 0);
  Random(run.seed + epoch).shuffle(order);
  Model model = Model::from(before);
  Model gradient;
  Optimiser optimiser(dataset.sidesDiffer);
  ProgressLine progress;
  Losses losses;
  for (size_t done = 1; done <= order.size() && !wasInterrupted(); ++done) {
    model.assess(dataset.training[order[done - 1]], losses, &gradient);
    if (done % kBatch != 0 && done < order.size()) continue;
    const double epochs = epoch + static_cast<double>(done) / static_cast<double>(order.size());
    optimiser.step(model, gradient, run.rateAt(epochs / run.epochs));
    progress.showCount("positions", done, order.size());
  }
  return model.rounded();
}

std::string describeLosses(const Weights& weights, const std::vector<Example>& examples) {
  const Model model = Model::from(weights);
  Losses losses;
  for (const Example& example : examples) model.assess(example, losses, nullptr);
  return losses.describeHeldOut();
}

/// Replaces the weights with the checkpoint's, and returns the epochs that it has done.
int resume(const std::string& path, uint64_t fingerprint, Weights& weights) {
  constexpr size_t kHeaderBytes = 10;
  const std::string bytes = kCheckpoint.read(path);
  const std::string_view body = kCheckpoint.open(bytes, path);
  if (body.size() < kHeaderBytes || readLittleEndian(body, 0, 8) != fingerprint) {
    throw Error(quotePath(path) + " is from a run with other samples or settings");
  }
  const auto saved = kinrow::Weights::decode(body.substr(kHeaderBytes), path);
  if (saved.architecture() != kSmallArchitecture) kCheckpoint.refuse(path, "it has other weights");
  weights = std::get<Weights>(saved.values);
  return static_cast<int>(readLittleEndian(body, 8, 2));
}

}  // namespace

std::optional<Weights> train(const TrainingRun& run, const Weights* start) {
  Weights weights = start != nullptr ? *start : Model::untrained(run.seed).rounded();
  const Dataset dataset = readDataset(run.sampleFiles);
  run.requirePositions(dataset.training.size());
  const uint64_t fingerprint =
      checksumOf(fmt::format("{} {} {} {} {}", run.epochs, run.rate, run.seed,
                             dataset.training.size(), kinrow::Weights{weights}.encode()));
  int epoch = 0;
  if (run.checkpoint.isResumed()) {
    epoch = resume(run.checkpoint.path(), fingerprint, weights);
  }
  run.report(fmt::format("{} positions; {}", dataset.training.size(),
                         describeLosses(weights, dataset.heldOut)));
  while (epoch < run.epochs) {
    weights = trainEpoch(weights, dataset, run, epoch++);
    if (wasInterrupted()) return std::nullopt;
    std::string body;
    appendLittleEndian(body, fingerprint, 8);
    appendLittleEndian(body, epoch, 2);
    run.checkpoint.tryReplace(kCheckpoint.seal(body + kinrow::Weights{weights}.encode()),
                              printError);
    run.report(fmt::format("epoch {}; {}", epoch, describeLosses(weights, dataset.heldOut)));
  }
  return weights;
}

}  // namespace kinrow::small
