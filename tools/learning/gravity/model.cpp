#include "tools/learning/gravity/model.h"

#include <cmath>

#include "engine/base/random.h"

namespace kinrow::gravity {

Model Model::from(const Weights& weights) {
  Model model{};
  std::ranges::transform(std::bit_cast<Weights::Flat>(weights), model.values().begin(),
                         [](int16_t weight) { return static_cast<float>(weight) / kWeightUnit; });
  return model;
}

Model Model::untrained(uint64_t seed) {
  Random random(seed);
  Model model{};
  for (float& weight : model.values()) weight = static_cast<float>(random.unit() - 0.5) / 4;
  // Some channels begin with a short memory, and some with a long one.
  for (float& carry : model.carry) carry = static_cast<float>(random.unit());
  return model;
}

Weights Model::rounded() const {
  Weights::Flat flat;
  std::ranges::transform(Model(*this).values(), flat.begin(), [](float weight) {
    return static_cast<int16_t>(std::lround(weight * kWeightUnit));
  });
  return std::bit_cast<Weights>(flat);
}

void Optimiser::step(Model& model, Model& gradient, float rate) {
  constexpr float kWarmUpSteps = 100;
  constexpr float kLimit = float{kWeightLimit} / kWeightUnit;
  // It keeps the means of unused weights from becoming denormal.
  constexpr float kTiny = 1e-12F;
  constexpr float kEpsilon = 1e-4F;
  state_.back() = std::min(state_.back() + 1, kWarmUpSteps);
  rate *= state_.back() / kWarmUpSteps;

  const std::span<float> weights = model.values();
  const std::span<float> slopes = gradient.values();
  for (size_t at = 0; at < Weights::kCount; ++at) {
    float& mean = state_[at];
    float& square = state_[Weights::kCount + at];
    mean += (slopes[at] + kTiny - mean) / 10;
    square += (slopes[at] * slopes[at] + kTiny - square) / 200;
    const float next = weights[at] - rate * mean / std::sqrt(square + kEpsilon);
    weights[at] = std::min(std::max(next, -kLimit), kLimit);
  }
  gradient = {};
}

}  // namespace kinrow::gravity
