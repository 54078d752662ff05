#include "tools/learning/small/optimiser.h"

#include <cmath>

namespace kinrow::small {
namespace {

constexpr float kMeanDecay = 0.9F;
constexpr float kSquareDecay = 0.995F;

/// The running means start at zero, so the first steps are kept short.
constexpr int kWarmUpSteps = 200;

/// Keeps weights that no example touches from drifting, and their means from becoming denormal.
constexpr float kSlightSlope = 1e-3F;

/// One row for each shape of the own side, then for each of the other.
template <class Rows>
auto sumByShape(const Rows& rows) {
  constexpr size_t kWidth = sizeof rows[0][0] / sizeof(float);
  std::array<float, 32 * kWidth> sums{};
  for (const auto& kind : rows) {
    for (size_t pair = 1; pair < 256; ++pair) {
      for (size_t at = 0; at < kWidth; ++at) {
        sums[pair % 16 * kWidth + at] += kind[pair][at];
        sums[(16 + pair / 16) * kWidth + at] += kind[pair][at];
      }
    }
  }
  return sums;
}

template <class Rows>
void spreadByShape(Rows& rows, std::span<const float> steps) {
  constexpr size_t kWidth = sizeof rows[0][0] / sizeof(float);
  for (auto& kind : rows) {
    kind[0] = {};
    for (size_t pair = 1; pair < 256; ++pair) {
      for (size_t at = 0; at < kWidth; ++at) {
        kind[pair][at] += steps[pair % 16 * kWidth + at] + steps[(16 + pair / 16) * kWidth + at];
      }
    }
  }
}

}  // namespace

void Optimiser::Moments::toSteps(std::span<float> slopes, float rate) {
  mean.resize(slopes.size());
  meanSquare.resize(slopes.size());
  for (size_t at = 0; at < slopes.size(); ++at) {
    const float slope = slopes[at];
    const float next = mean[at] + (1 - kMeanDecay) * (slope - mean[at]);
    mean[at] = std::abs(next) < kSlightSlope * kSlightSlope ? 0 : next;
    meanSquare[at] += (1 - kSquareDecay) * (slope * slope + kSlightSlope - meanSquare[at]);
    slopes[at] = rate * mean[at] / std::sqrt(meanSquare[at]);
  }
}

void Optimiser::step(Model& model, Model& gradient, float rate) {
  rate *= std::min(static_cast<float>(++steps_) / kWarmUpSteps, 1.0F);
  if (sidesDiffer_) {
    for (const Side side : {kX, kO})
      stepSide(model.sides[side], gradient.sides[side], moments_[side], rate);
  } else {
    const std::span<float> slopes = flatten(gradient.sides[kX]);
    std::ranges::transform(slopes, flatten(gradient.sides[kO]), slopes.begin(), std::plus());
    stepSide(model.sides[kX], gradient.sides[kX], moments_[kX], rate);
    model.sides[kO] = model.sides[kX];
  }
  gradient = {};
}

void Optimiser::stepSide(SideWeights<float>& weights, SideWeights<float>& slopes,
                         SideMoments& moments, float rate) {
  auto valueShapes = sumByShape(slopes.valueRows);
  auto policyShapes = sumByShape(slopes.policyRows);
  moments.valueShapes.toSteps(valueShapes, rate / 2);
  moments.policyShapes.toSteps(policyShapes, rate / 2);
  moments.weights.toSteps(flatten(slopes), rate);
  spreadByShape(slopes.valueRows, valueShapes);
  spreadByShape(slopes.policyRows, policyShapes);

  constexpr float kLimit = float{kWeightLimit} / kWeightUnit;
  const std::span<float> all = flatten(weights);
  std::ranges::transform(all, flatten(slopes), all.begin(), [&](float weight, float step) {
    return std::min(std::max(weight - step, -kLimit), kLimit);
  });
}

}  // namespace kinrow::small
