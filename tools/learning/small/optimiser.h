#pragma once

#include <vector>

#include "tools/learning/small/model.h"

namespace kinrow::small {

/// Adam, with two additions. The rows of all the pairs that share one side's shape also move
/// together, which teaches the rare pairs. And unless the rule treats the sides differently, both
/// get the same weights.
class Optimiser {
 public:
  explicit Optimiser(bool sidesDiffer) : sidesDiffer_(sidesDiffer) {}

  /// Moves the model down the gradient, and zeroes that.
  void step(Model& model, Model& gradient, float rate);

 private:
  /// Adam's running means for a list of numbers.
  struct Moments {
    /// Turns each slope into the step that it earns.
    void toSteps(std::span<float> slopes, float rate);

    std::vector<float> mean;
    std::vector<float> meanSquare;
  };

  struct SideMoments {
    Moments weights;
    Moments valueShapes;
    Moments policyShapes;
  };

  static void stepSide(SideWeights<float>& weights, SideWeights<float>& slopes,
                       SideMoments& moments, float rate);

  bool sidesDiffer_;
  std::array<SideMoments, 2> moments_;
  int steps_ = 0;
};

}  // namespace kinrow::small
