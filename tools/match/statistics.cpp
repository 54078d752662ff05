#include "tools/match/statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <span>

namespace kinrow::match {
namespace {

constexpr double kDeviationsFor95Percent = 1.959963984540054;

double eloOfShare(double share) {
  return 400 * std::log10(share / (1 - share));
}

double shareOfElo(double elo) {
  return 1 / (1 + std::pow(10, -elo / 400));
}

/// The share of the points that outcome number `index` gives, of `count` from worst to best.
double shareOfOutcome(size_t index, size_t count) {
  return static_cast<double>(index) / static_cast<double>(count - 1);
}

double totalOf(std::span<const uint64_t> counts) {
  return std::accumulate(counts.begin(), counts.end(), 0.0);
}

double varianceOf(std::span<const uint64_t> counts) {
  double sum = 0;
  double squares = 0;
  for (size_t index = 0; index < counts.size(); ++index) {
    const double share = shareOfOutcome(index, counts.size());
    sum += static_cast<double>(counts[index]) * share;
    squares += static_cast<double>(counts[index]) * share * share;
  }
  const double total = totalOf(counts);
  return std::max(squares / total - (sum / total) * (sum / total), 0.0);
}

/// A number for each outcome of a pair.
using ByOutcome = std::array<double, 5>;

ByOutcome weightsOf(const Pentanomial& pairs) {
  // An outcome that has not been seen yet must stay possible.
  static constexpr double kUnseen = 1e-3;
  ByOutcome weights;
  std::ranges::transform(pairs, weights.begin(), [](uint64_t count) {
    return std::max(static_cast<double>(count), kUnseen);
  });
  return weights;
}

/// The likeliest distribution under which the gaps average zero. It divides each observed frequency
/// by 1 + tilt * gap, for the one tilt that does that.
ByOutcome likeliestWith(const ByOutcome& weights, const ByOutcome& gaps) {
  const double total = std::reduce(weights.begin(), weights.end());
  double low = -1 / std::ranges::max(gaps);
  double high = -1 / std::ranges::min(gaps);
  ByOutcome chances{};
  for (int step = 0; step < 60; ++step) {
    const double tilt = (low + high) / 2;
    for (size_t at = 0; at < chances.size(); ++at)
      chances[at] = weights[at] / total / (1 + tilt * gaps[at]);
    (std::inner_product(gaps.begin(), gaps.end(), chances.begin(), 0.0) > 0 ? low : high) = tilt;
  }
  return chances;
}

constexpr ByOutcome kPairShares{0, 0.25, 0.5, 0.75, 1};

ByOutcome likeliestWithLogisticElo(const ByOutcome& weights, double elo) {
  ByOutcome gaps = kPairShares;
  for (double& gap : gaps) gap -= shareOfElo(elo);
  return likeliestWith(weights, gaps);
}

/// Van den Bergh's method: the condition that the lead is t deviations is made linear around the
/// last distribution, again and again.
ByOutcome likeliestWithNormalizedElo(const ByOutcome& weights, double elo) {
  const double t = elo * std::numbers::ln10 / 800 * std::numbers::sqrt2;
  ByOutcome chances{0.2, 0.2, 0.2, 0.2, 0.2};
  for (int step = 0; step < 10; ++step) {
    const double mean =
        std::inner_product(chances.begin(), chances.end(), kPairShares.begin(), 0.0);
    ByOutcome squares;
    std::ranges::transform(kPairShares, squares.begin(),
                           [&](double share) { return (share - mean) * (share - mean); });
    const double variance =
        std::inner_product(chances.begin(), chances.end(), squares.begin(), 0.0);
    ByOutcome gaps;
    for (size_t at = 0; at < gaps.size(); ++at) {
      gaps[at] = kPairShares[at] - 0.5 - t * std::sqrt(variance) * (1 + squares[at] / variance) / 2;
    }
    if (std::ranges::min(gaps) >= 0 || std::ranges::max(gaps) <= 0) break;
    chances = likeliestWith(weights, gaps);
  }
  return chances;
}

}  // namespace

double Score::share() const {
  if (games() == 0) return 0.5;
  return static_cast<double>(2 * wins + draws) / static_cast<double>(2 * games());
}

Rating rate(const Score& score, const Pentanomial& pairs) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (score.games() == 0) return {0, kInfinity, 0.5};
  const double share = score.share();
  if (share == 0 || share == 1) return {share == 0 ? -kInfinity : kInfinity, kInfinity, share};

  const double ofPairs = totalOf(pairs) > 0 ? 2 * varianceOf(pairs) : 0;
  const double variancePerGame =
      ofPairs > 0 ? ofPairs : varianceOf(std::array{score.losses, score.draws, score.wins});
  const double deviation = std::sqrt(variancePerGame / static_cast<double>(score.games()));
  const double reach = kDeviationsFor95Percent * deviation;

  Rating rating{eloOfShare(share)};
  // Where the interval would pass 0% or 100%, the slope of the Elo curve stands in for its ends.
  rating.error = reach < std::min(share, 1 - share)
                     ? (eloOfShare(share + reach) - eloOfShare(share - reach)) / 2
                     : reach * 400 / (std::numbers::ln10 * share * (1 - share));
  if (share != 0.5) {
    rating.superiority = std::erfc((0.5 - share) / (deviation * std::numbers::sqrt2)) / 2;
  }
  return rating;
}

double Sprt::lowerBound() const {
  return std::log(beta / (1 - alpha));
}

double Sprt::upperBound() const {
  return std::log((1 - beta) / alpha);
}

double Sprt::logLikelihoodRatio(const Pentanomial& pairs) const {
  if (totalOf(pairs) == 0) return 0;
  const ByOutcome weights = weightsOf(pairs);
  const auto likeliest =
      model == EloModel::kLogistic ? likeliestWithLogisticElo : likeliestWithNormalizedElo;
  const ByOutcome underH0 = likeliest(weights, elo0);
  const ByOutcome underH1 = likeliest(weights, elo1);
  double ratio = 0;
  for (size_t at = 0; at < weights.size(); ++at)
    ratio += weights[at] * std::log(underH1[at] / underH0[at]);
  return ratio;
}

std::optional<std::string_view> Sprt::decision(const Pentanomial& pairs) const {
  const double ratio = logLikelihoodRatio(pairs);
  if (ratio >= upperBound()) return "H1";
  if (ratio <= lowerBound()) return "H0";
  return std::nullopt;
}

}  // namespace kinrow::match
