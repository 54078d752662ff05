#include "tools/odds/fit.h"

#include <algorithm>
#include <cmath>

#include "engine/base/random.h"

namespace kinrow {
namespace {

constexpr int kEpochs = 5;
constexpr double kLearningRate = 0.25;

/// Pulls the odds of a rare feature towards zero, with the force of about this many examples.
constexpr double kShrinkage = 20;

/// What a typical position's attacks weigh together. The search's weight for there being no good
/// attack is set against this.
constexpr double kMedianTotalWeight = 10;

struct AttackWeights {
  AttackWeights(const LogOdds& odds, const AttackExample& example) {
    for (const AttackExample::Features& features : example.attacks) {
      double sum = 0;
      for (const int index : features) sum += odds[index];
      total += each.emplace_back(std::exp(sum));
    }
  }

  double chanceOf(size_t attack) const { return each[attack] / total; }

  std::vector<double> each;
  double total = 0;
};

/// The gradient of the example's log-likelihood.
LogOdds slopeOf(const LogOdds& odds, const AttackExample& example) {
  const AttackWeights weights(odds, example);
  LogOdds slope{};
  for (size_t attack = 0; attack < example.attacks.size(); ++attack) {
    const double surprise = (attack == example.chosen ? 1 : 0) - weights.chanceOf(attack);
    for (const int index : example.attacks[attack]) slope[index] += example.importance * surprise;
  }
  return slope;
}

/// Scales every attack's weight alike, which changes no chance.
void normalise(LogOdds& odds, const std::vector<AttackExample>& examples) {
  std::vector<double> totals(examples.size());
  std::ranges::transform(examples, totals.begin(), [&](const AttackExample& example) {
    return AttackWeights(odds, example).total;
  });
  std::ranges::sort(totals);
  const double shift = std::log(kMedianTotalWeight / totals[totals.size() / 2]);
  for (int index = feature::kThreat; index < feature::kShapeMade; ++index) odds[index] += shift;
}

}  // namespace

LogOdds fitOdds(std::vector<AttackExample>& examples, uint64_t seed) {
  Random random(seed);
  LogOdds odds{};
  // AdaGrad: a feature's steps shrink with the slopes that it has seen.
  LogOdds squares{};
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    random.shuffle(examples);
    for (const AttackExample& example : examples) {
      const LogOdds slope = slopeOf(odds, example);
      for (int index = 0; index < feature::kCount; ++index) {
        const double step = slope[index] - odds[index] * kShrinkage / examples.size();
        squares[index] += step * step;
        odds[index] += kLearningRate * step / std::sqrt(1 + squares[index]);
      }
    }
  }
  normalise(odds, examples);
  return odds;
}

double lossOf(const LogOdds& odds, const std::vector<AttackExample>& examples) {
  double loss = 0;
  double importance = 0;
  for (const AttackExample& example : examples) {
    loss -= example.importance * std::log(AttackWeights(odds, example).chanceOf(example.chosen));
    importance += example.importance;
  }
  return loss / importance;
}

}  // namespace kinrow
