#pragma once

#include <vector>

#include "engine/eval/draw_model.h"
#include "tools/learning/sample_file.h"

namespace kinrow {

/// Finds what scores are worth, by how the games of self-play ended.
class Calibration {
 public:
  /// A game that was ended before it had a result is only counted.
  void add(const Game& game, const SampleGame& sample);

  size_t games() const { return games_; }
  size_t drawnGames() const { return drawnGames_; }
  size_t unfinishedGames() const { return unfinishedGames_; }

  /// The likeliest values of Estimate::kPointsPerLogit and kDrawWeights.
  double pointsPerLogit() const;
  DrawTerms drawWeights() const;

 private:
  /// Terms that were known in a position, and whether something came of it.
  template <size_t kTerms>
  struct Trial {
    std::array<double, kTerms> terms;
    bool happened;
  };

  template <size_t kTerms>
  static std::array<double, kTerms> fitLogistic(const std::vector<Trial<kTerms>>& trials);

  std::vector<Trial<1>> wins_;
  std::vector<Trial<DrawTerms().size()>> draws_;
  size_t games_ = 0;
  size_t drawnGames_ = 0;
  size_t unfinishedGames_ = 0;
};

}  // namespace kinrow
