#pragma once

#include <cmath>
#include <functional>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/error.h"
#include "engine/eval/weights.h"
#include "engine/platform/stored_file.h"

namespace kinrow {

constexpr FileKind kTrainingCheckpointKind{"a training checkpoint", "KINROWTR"};

/// One run of a trainer.
struct TrainingRun {
  /// The learning rate once this part of the run is done: cosine annealing.
  float rateAt(double part) const {
    return static_cast<float>(rate * (1 + std::cos(std::numbers::pi * part)) / 2);
  }

  void requirePositions(size_t count) const {
    if (count > 0 || epochs == 0) return;
    throw Error("there are no positions to learn from; name files made by kinrow selfplay");
  }

  std::vector<std::string> sampleFiles;
  int epochs = 0;
  double rate = 0;
  uint64_t seed = 0;
  int threads = 1;

  /// It goes on from this file if that is resumed, and saves its progress there.
  StoredFile& checkpoint;

  /// Gets a line of text before the first epoch, and after each.
  std::function<void(const std::string&)> report;
};

std::vector<std::string_view> architectureNames();

/// Throws Error, naming the sample file, if its game does not suit the architecture.
void requireTrainable(std::string_view architecture, const Game& game, std::string_view path);

/// Whether these weights are of the architecture, or of one that it contains.
bool canStartFrom(const Weights& start, std::string_view architecture);

/// Starts from the weights given, which it can start from, or else from untrained ones.
/// Nothing if an interrupt is caught. Throws Error.
std::optional<Weights> train(const TrainingRun& run, std::string_view architecture,
                             const std::optional<Weights>& start);

// The same for each kind of network.

namespace small {
std::optional<Weights> train(const TrainingRun& run, const Weights* start);
}  // namespace small

namespace gravity {
std::optional<Weights> train(const TrainingRun& run, const Weights* start);
}  // namespace gravity

namespace large {
std::optional<Weights> train(const TrainingRun& run, const Architecture& architecture,
                             const Weights* start);

/// Throws Error in a build without Eigen, as `train` does.
void requireTrainer();
}  // namespace large

}  // namespace kinrow
