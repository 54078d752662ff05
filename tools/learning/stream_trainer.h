#pragma once

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"
#include "engine/runtime/thread_pool.h"
#include "tools/cli/terminal.h"
#include "tools/learning/sample_stream.h"
#include "tools/learning/training.h"
#include "tools/platform/signals.h"

namespace kinrow {

constexpr SealedFormat kStreamCheckpoint{kTrainingCheckpointKind.mark, 2, "training checkpoint",
                                         size_t{64} << 20};

/// Gradient descent in batches, on every thread, over samples of any size.
template <class Model, class Pass, class Optimiser>
class StreamTrainer {
 public:
  /// It changes the model, which was made from the weights `start`.
  StreamTrainer(const TrainingRun& run, const SampleStream& samples, Model& model,
                const Weights& start)
      : run_(run),
        samples_(samples),
        model_(model),
        optimiser_(model_),
        pool_(run.threads),
        fingerprint_(checksumOf(fmt::format("{} {} {} {} {}", run.epochs, run.rate, run.seed,
                                            samples.positionCount(), start.encode()))) {
    for (int worker = 0; worker < run.threads; ++worker) {
      workers_.push_back({{samples.rules().begin(), samples.rules().end()}, model, {}});
      std::ranges::fill(workers_.back().gradient.values(), 0.0F);
    }
  }

  /// False if an interrupt is caught.
  bool train() {
    if (run_.checkpoint.isResumed()) resume();
    run_.report(fmt::format("{} positions; {}", samples_.positionCount(), measure()));
    const size_t perEpoch = samples_.bufferCount();
    while (buffersDone_ < run_.epochs * perEpoch) {
      const uint64_t seed = mixBits(run_.seed) + buffersDone_ / perEpoch;
      learn(samples_.read(SampleStream::Part::kTraining, seed, buffersDone_ % perEpoch));
      if (wasInterrupted()) return false;
      ++buffersDone_;
      save();
      if (buffersDone_ % perEpoch != 0) continue;
      run_.report(fmt::format("epoch {}; {}", buffersDone_ / perEpoch, measure()));
    }
    return true;
  }

 private:
  static constexpr size_t kBatch = 256;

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
        return all.subspan(first, all.size() * (number + 1) / workers_.size() - first);
      };
      const std::span<float> sums = sliceOf(workers_.front());
      for (Worker& other : std::span(workers_).subspan(1)) {
        std::ranges::transform(sums, sliceOf(other), sums.begin(), std::plus());
        std::ranges::fill(sliceOf(other), 0.0F);
      }
    });
  }

  void learn(const ShuffleBuffer& buffer) {
    const uint64_t total = run_.epochs * samples_.positionCount();
    for (std::span rest(buffer.entries); !rest.empty() && !wasInterrupted();) {
      const auto batch = rest.first(std::min(kBatch, rest.size()));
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
    run_.checkpoint.tryReplace(kStreamCheckpoint.seal(body), printError);
  }

  void resume() {
    const std::string bytes = kStreamCheckpoint.read(run_.checkpoint.path());
    const std::string_view body = kStreamCheckpoint.open(bytes, run_.checkpoint.path());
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
  Model& model_;
  Optimiser optimiser_;
  ThreadPool pool_;
  std::vector<Worker> workers_;
  uint64_t fingerprint_;
  uint64_t buffersDone_ = 0;
  uint64_t positionsDone_ = 0;
  uint64_t positionsResumed_ = 0;
  ProgressLine progress_;
};

}  // namespace kinrow
