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

/// The log likelihood of the pairs under the likeliest distribution with this mean, but for a term
/// that all means share. That distribution divides each observed frequency by
/// 1 + tilt * (share - mean), for the one tilt that gives it the mean.
double logLikelihoodOfMean(const Pentanomial& pairs, double mean) {
  // An outcome that has not been seen yet must stay possible.
  constexpr double kUnseen = 1e-3;
  const auto sumOver = [&](auto term) {
    double sum = 0;
    for (size_t index = 0; index < pairs.size(); ++index) {
      sum += std::max(static_cast<double>(pairs[index]), kUnseen) *
             term(shareOfOutcome(index, pairs.size()) - mean);
    }
    return sum;
  };
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  double tilt = 0;
  for (int step = 0; step < 60; ++step) {
    tilt = (low + high) / 2;
    (sumOver([&](double gap) { return gap / (1 + tilt * gap); }) > 0 ? low : high) = tilt;
  }
  return -sumOver([&](double gap) { return std::log1p(tilt * gap); });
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
  return logLikelihoodOfMean(pairs, shareOfElo(elo1)) -
         logLikelihoodOfMean(pairs, shareOfElo(elo0));
}

std::optional<std::string_view> Sprt::decision(const Pentanomial& pairs) const {
  const double ratio = logLikelihoodRatio(pairs);
  if (ratio >= upperBound()) return "H1";
  if (ratio <= lowerBound()) return "H0";
  return std::nullopt;
}

}  // namespace kinrow::match
