#include "tools/learning/gravity/pass.h"
#include "tools/learning/stream_trainer.h"

namespace kinrow::gravity {

std::optional<Weights> train(const TrainingRun& run, const Weights* start) {
  const SampleStream samples(run.sampleFiles, kGravityArchitecture);
  run.requirePositions(samples.positionCount());
  const Weights weights = start != nullptr ? *start : Model::untrained(run.seed).rounded();
  Model model = Model::from(weights);
  StreamTrainer<Model, Pass, Optimiser> trainer(run, samples, model, {weights});
  return trainer.train() ? std::optional(model.rounded()) : std::nullopt;
}

}  // namespace kinrow::gravity
