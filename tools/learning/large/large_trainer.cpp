
#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"
#include "engine/base/tunable.h"
#include "engine/runtime/thread_pool.h"
#include "tools/cli/terminal.h"
#include "tools/learning/large/optimiser.h"
#include "tools/learning/large/pass.h"
#include "tools/learning/large/sample_stream.h"
#include "tools/learning/training.h"
#include "tools/platform/signals.h"

namespace kinrow::large {
namespace {

constexpr SealedFormat kLargeCheckpoint{kTrainingCheckpointKind.mark, 2, "training checkpoint",
                                        size_t{64} << 20};
KINROW_TUNABLE(kLargeBatch, 256);

class Trainer {
 public:
  Trainer(const TrainingRun& run, const SampleStream& samples, const Weights& start)
      : run_(run),
        samples_(samples),
        model_(modelOf(start, std::ranges::any_of(samples.rules(), &Game::isRenju))),
        optimiser_(model_),
        pool_(run.threads),
        fingerprint_(
            checksumOf(fmt::format("{} {} {} {} {}", run.epochs, run.rate, run.seed,
                                   samples.positionCount(), kinrow::Weights{start}.encode()))) {
    for (int worker = 0; worker < run.threads; ++worker) {
      workers_.push_back({{samples.rules().begin(), samples.rules().end()},
                          Model(model_.architecture(), model_.sidesDiffer()),
                          {}});
    }
  }

  std::optional<Weights> train() {
    if (run_.checkpoint.isResumed()) resume();
    run_.report(fmt::format("{} positions; {}", samples_.positionCount(), measure()));
    const size_t perEpoch = samples_.bufferCount();
    while (buffersDone_ < run_.epochs * perEpoch) {
      const uint64_t seed = mixBits(run_.seed) + buffersDone_ / perEpoch;
      learn(samples_.read(SampleStream::Part::kTraining, seed, buffersDone_ % perEpoch));
      if (wasInterrupted()) return std::nullopt;
      ++buffersDone_;
      save();
      if (buffersDone_ % perEpoch != 0) continue;
      run_.report(fmt::format("epoch {}; {}", buffersDone_ / perEpoch, measure()));
    }
    return roundedWeights(model_);
  }

 private:
  struct Worker {
    /// One for each game of the samples.
    std::vector<Pass> passes;
    Model gradient;
    Losses losses;
  };

  void runAll(std::span<const ShuffleBuffer::Entry> entries, bool wantsGradient) {
    pool_.run([&](int number) {
      Worker& worker = workers_[number];
      for (size_t index = number; index < entries.size(); index += workers_.size()) {
        worker.passes[entries[index].rules].run(model_, entries[index].target, worker.losses,
                                                wantsGradient ? &worker.gradient : nullptr);
      }
    });
  }

  /// Into the first worker's, with a slice of the weights for each thread.
  void sumGradients() {
    pool_.run([&](int number) {
      const auto sliceOf = [&](Worker& worker) {
        const std::span<float> all = worker.gradient.values();
        const size_t first = all.size() * number / workers_.size();
        return arrayOf(all.subspan(first, all.size() * (number + 1) / workers_.size() - first));
      };
      for (Worker& other : std::span(workers_).subspan(1)) {
        sliceOf(workers_.front()) += sliceOf(other);
        sliceOf(other).setZero();
      }
    });
  }

  void learn(const ShuffleBuffer& buffer) {
    const uint64_t total = run_.epochs * samples_.positionCount();
    for (std::span rest(buffer.entries); !rest.empty() && !wasInterrupted();) {
      const auto batch = rest.first(std::min<size_t>(kLargeBatch, rest.size()));
      rest = rest.subspan(batch.size());
      runAll(batch, true);
      sumGradients();
      const double part = static_cast<double>(positionsDone_) / static_cast<double>(total);
      optimiser_.step(model_, workers_.front().gradient, run_.rateAt(part));
      positionsDone_ += batch.size();
      progress_.showCount("positions", positionsDone_, total, positionsResumed_);
    }
  }

  std::string measure() {
    progress_.erase();
    for (Worker& worker : workers_) worker.losses = {};
    for (size_t buffer = 0; buffer < samples_.bufferCount(); ++buffer) {
      runAll(samples_.read(SampleStream::Part::kHeldOut, 0, buffer).entries, false);
    }
    Losses losses;
    for (const Worker& worker : workers_) losses += worker.losses;
    return losses.describeHeldOut();
  }

  void save() {
    std::string body;
    for (const uint64_t field : {fingerprint_, buffersDone_, positionsDone_}) {
      appendLittleEndian(body, field, 8);
    }
    for (const std::span<float> values : {model_.values(), optimiser_.state()}) {
      for (const float value : values) appendLittleEndian(body, std::bit_cast<uint32_t>(value), 4);
    }
    run_.checkpoint.tryReplace(kLargeCheckpoint.seal(body), printError);
  }

  void resume() {
    const std::string bytes = kLargeCheckpoint.read(run_.checkpoint.path());
    const std::string_view body = kLargeCheckpoint.open(bytes, run_.checkpoint.path());
    size_t at = 24;
    if (body.size() != at + 4 * (model_.values().size() + optimiser_.state().size()) ||
        readLittleEndian(body, 0, 8) != fingerprint_) {
      throw Error(quotePath(run_.checkpoint.path()) +
                  " is from a run with other samples or settings");
    }
    buffersDone_ = readLittleEndian(body, 8, 8);
    positionsResumed_ = positionsDone_ = readLittleEndian(body, 16, 8);
    for (const std::span<float> values : {model_.values(), optimiser_.state()}) {
      for (float& value : values) {
        value = std::bit_cast<float>(static_cast<uint32_t>(readLittleEndian(body, at, 4)));
        at += 4;
      }
    }
  }

  const TrainingRun& run_;
  const SampleStream& samples_;
  Model model_;
  Optimiser optimiser_;
  ThreadPool pool_;
  std::vector<Worker> workers_;
  uint64_t fingerprint_;
  uint64_t buffersDone_ = 0;
  uint64_t positionsDone_ = 0;
  uint64_t positionsResumed_ = 0;
  ProgressLine progress_;
};

}  // namespace

void requireTrainer() {}

std::optional<Weights> train(const TrainingRun& run, const Architecture& architecture,
                             const Weights* start) {
  const SampleStream samples(run.sampleFiles);
  run.requirePositions(samples.positionCount());
  const Weights weights =
      start != nullptr ? *start : roundedWeights(untrainedModel(architecture, run.seed));
  return Trainer(run, samples, weights).train();
}

}  // namespace kinrow::large
