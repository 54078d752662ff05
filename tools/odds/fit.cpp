#include "tools/odds/fit.h"

#include <algorithm>
#include <cmath>

#include "engine/base/random.h"

namespace kinrow {
namespace {

constexpr int kEpochs = 5;
constexpr double kLearningRate = 0.25;

/// Pulls the odds of a rare feature towards zero, with the force of about this many lessons.
constexpr double kShrinkage = 20;

/// What a typical position's attacks weigh together. The search's weight for there being no good
/// attack is set against this.
constexpr double kMedianTotalWeight = 10;

struct AttackWeights {
  AttackWeights(const LogOdds& odds, const Lesson& lesson) {
    for (const Lesson::Features& features : lesson.attacks) {
      double sum = 0;
      for (const int index : features) sum += odds[index];
      total += each.emplace_back(std::exp(sum));
    }
  }

  double chanceOf(size_t attack) const { return each[attack] / total; }

  std::vector<double> each;
  double total = 0;
};

/// The gradient of the lesson's log-likelihood.
LogOdds slopeOf(const LogOdds& odds, const Lesson& lesson) {
  const AttackWeights weights(odds, lesson);
  LogOdds slope{};
  for (size_t attack = 0; attack < lesson.attacks.size(); ++attack) {
    const double surprise = (attack == lesson.chosen ? 1 : 0) - weights.chanceOf(attack);
    for (const int index : lesson.attacks[attack]) slope[index] += lesson.importance * surprise;
  }
  return slope;
}

/// Scales every attack's weight alike, which changes no chance.
void normalise(LogOdds& odds, const std::vector<Lesson>& lessons) {
  std::vector<double> totals(lessons.size());
  std::ranges::transform(lessons, totals.begin(),
                         [&](const Lesson& lesson) { return AttackWeights(odds, lesson).total; });
  std::ranges::sort(totals);
  const double shift = std::log(kMedianTotalWeight / totals[totals.size() / 2]);
  for (int index = feature::kThreat; index < feature::kShapeMade; ++index) odds[index] += shift;
}

}  // namespace

LogOdds fitOdds(std::vector<Lesson>& lessons, uint64_t seed) {
  Random random(seed);
  LogOdds odds{};
  // AdaGrad: a feature's steps shrink with the slopes that it has seen.
  LogOdds squares{};
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    random.shuffle(lessons);
    for (const Lesson& lesson : lessons) {
      const LogOdds slope = slopeOf(odds, lesson);
      for (int index = 0; index < feature::kCount; ++index) {
        const double step = slope[index] - odds[index] * kShrinkage / lessons.size();
        squares[index] += step * step;
        odds[index] += kLearningRate * step / std::sqrt(1 + squares[index]);
      }
    }
  }
  normalise(odds, lessons);
  return odds;
}

double lossOf(const LogOdds& odds, const std::vector<Lesson>& lessons) {
  double loss = 0;
  double importance = 0;
  for (const Lesson& lesson : lessons) {
    loss -= lesson.importance * std::log(AttackWeights(odds, lesson).chanceOf(lesson.chosen));
    importance += lesson.importance;
  }
  return loss / importance;
}

}  // namespace kinrow
