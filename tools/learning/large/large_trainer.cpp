#include "tools/learning/large/optimiser.h"
#include "tools/learning/large/pass.h"
#include "tools/learning/stream_trainer.h"

namespace kinrow::large {

void requireTrainer() {}

std::optional<Weights> train(const TrainingRun& run, const Architecture& architecture,
                             const Weights* start) {
  const SampleStream samples(run.sampleFiles, architecture.name);
  run.requirePositions(samples.positionCount());
  const Weights weights = start != nullptr ? grownWeights(*start, architecture, run.seed)
                                           : roundedWeights(untrainedModel(architecture, run.seed));
  Model model = modelOf(weights, std::ranges::any_of(samples.rules(), &Game::isRenju));
  StreamTrainer<Model, Pass, Optimiser> trainer(run, samples, model, {weights});
  return trainer.train() ? std::optional(roundedWeights(model)) : std::nullopt;
}

}  // namespace kinrow::large
