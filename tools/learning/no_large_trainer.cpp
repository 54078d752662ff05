// Takes the place of the folder `large` in a build without Eigen.

#include "engine/base/error.h"
#include "tools/learning/training.h"

namespace kinrow::large {

void requireTrainer() {
  throw Error(
      "this Kinrow was built without Eigen, so it trains only the small architecture; "
      "tools/trainer builds one that trains them all");
}

std::optional<Weights> train(const TrainingRun& /*run*/, const Architecture& /*architecture*/,
                             const Weights* /*start*/) {
  requireTrainer();
  return std::nullopt;
}

}  // namespace kinrow::large
