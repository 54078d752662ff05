#include "tools/learning/calibration.h"

#include <numeric>

#include "engine/eval/evaluator.h"

namespace kinrow {

void Calibration::add(const Game& game, const SampleGame& sample) {
  const Result result = sample.result;
  ++games_;
  drawnGames_ += result == Result::kDraw ? 1 : 0;
  unfinishedGames_ += result == Result::kOngoing ? 1 : 0;
  if (result == Result::kOngoing) return;

  Position position(game);
  for (const Square square : sample.opening) position.place(cellOf(square));
  for (const SampleGame::Turn& turn : sample.turns) {
    const Estimate score{turn.front().points};
    if (std::abs(score.points) < kLargestEvaluation) {
      draws_.push_back({drawTermsOf(score, position), result == Result::kDraw});
      if (result != Result::kDraw) {
        wins_.push_back({{score.logit()}, result == winFor(position.toMove())});
      }
    }
    position.place(cellOf(turn.front().move));
  }
}

double Calibration::pointsPerLogit() const {
  return Estimate::kPointsPerLogit / fitLogistic(wins_)[0];
}

DrawTerms Calibration::drawWeights() const {
  return fitLogistic(draws_);
}

/// Newton's method, for one weight at a time.
template <size_t kTerms>
std::array<double, kTerms> Calibration::fitLogistic(const std::vector<Trial<kTerms>>& trials) {
  constexpr size_t kRounds = 200;
  // Keeps a weight finite where the trials would all be right with an infinite one.
  constexpr double kShrinkage = 0.1;
  std::array<double, kTerms> weights{};
  for (size_t step = 0; step < kRounds * kTerms; ++step) {
    const size_t at = step % kTerms;
    double slope = -kShrinkage * weights[at];
    double curvature = kShrinkage;
    for (const auto& [terms, happened] : trials) {
      const double chance =
          logistic(std::inner_product(terms.begin(), terms.end(), weights.begin(), 0.0));
      slope += ((happened ? 1 : 0) - chance) * terms[at];
      curvature += chance * (1 - chance) * terms[at] * terms[at];
    }
    weights[at] += std::clamp(slope / curvature, -1.0, 1.0);
  }
  return weights;
}

}  // namespace kinrow
