#include "tools/learning/large/optimiser.h"

#include <map>

#include "engine/base/tunable.h"

namespace kinrow::large {
namespace {

constexpr float kMeanDecay = 0.9F;
constexpr float kSquareDecay = 0.995F;

/// The running means start at zero, so the first steps are kept short.
constexpr float kWarmUpSteps = 100;

// The rates of the groups and of the patterns' own steps, in hundredths of the others'.
KINROW_TUNABLE(kGroupRate, 25);
KINROW_TUNABLE(kPatternRate, 50);

/// Weight decay, in hundredths: of a pattern's own steps, and of the layers.
KINROW_TUNABLE(kPatternDecay, 50);
KINROW_TUNABLE(kLayerDecay, 2);

/// Adam's epsilon, in thousandths. It is large, so that a rare row takes short steps.
KINROW_TUNABLE(kSlightSlope, 20);

using Row = Eigen::Map<Eigen::Array<float, kChannels, 1>>;

/// Turns each slope into the step that it earns. The means are the first half of the moments.
void toSteps(std::span<float> slopes, std::span<float> moments, float rate) {
  // The tiny term keeps the means of unused weights from becoming denormal.
  constexpr float kTiny = 1e-12F;
  const float slight = static_cast<float>(kSlightSlope) / 1000;
  auto slope = arrayOf(slopes);
  auto mean = arrayOf(moments.first(slopes.size()));
  auto square = arrayOf(moments.last(slopes.size()));
  mean += (1 - kMeanDecay) * (slope + kTiny - mean);
  square += (1 - kSquareDecay) * (slope.square() + kTiny - square);
  slope = rate * mean * (square + slight * slight).rsqrt();
}

void applyLimitsAndDecay(Model& model, Side side, float keep) {
  for (int tower = 0; tower < model.architecture().towers; ++tower) {
    Embedding<float>& embedding = model.embedding(side, tower);
    auto stones = matrixOf(embedding.stones);
    stones = stones.cwiseMax(0.0F).cwiseMin(float{kCellLimit} / kUnit);
    // So that the parts of the board without stones add nothing.
    auto threshold = vectorOf(embedding.kernel[kThreshold]);
    threshold = threshold.cwiseMax(0.0F);
    for (auto& layer : model.pooling(side, tower).regions) matrixOf(layer) *= keep;
    matrixOf(model.pooling(side, tower).board) *= keep;
  }
  matrixOf(model.head(side).first) *= keep;
  matrixOf(model.head(side).second) *= keep;
}

}  // namespace

Optimiser::Optimiser(const Model& model) {
  const int sides = model.sidesDiffer() ? 2 : 1;
  for (int index = 0; index <= model.policyIndex(); ++index) {
    addPatternGroups(model, index);
    for (int side = 0; side < sides; ++side) {
      const Embedding<float>& embedding = model.embedding(Side(side), index);
      addGroups(model, embedding.shapes, 256 + 32, [](int row) {
        return std::array{row % 256, 256 + row % 16, 256 + 16 + row / 16 % 16};
      });
      addPairGroups(model, embedding.threats, kThreatKinds);
    }
  }
  for (int side = 0; model.architecture().hasRays && side < sides; ++side) {
    addGroups(model, model.rayGates(Side(side)).shapes, 32, [](int row) {
      return std::array{row % 16, 16 + row / 16};
    });
    addGroups(model, model.rayGates(Side(side)).halves, 2 * kHalfPatterns, [](int row) {
      return std::array{rewrittenHalf(row, kPatternReach, {0, 1, 0}),
                        kHalfPatterns + rewrittenHalf(row, kPatternReach, {0, 0, 2})};
    });
  }
  for (int side = 0; model.architecture().graphLayers > 0 && side < sides; ++side) {
    addPairGroups(model, model.graphEnds(Side(side)).shapes, 16);
    addPairGroups(model, model.graphEnds(Side(side)).threats, kThreatKinds);
    for (int layer = 0; layer < model.architecture().graphLayers; ++layer) {
      addPairGroups(model, model.graphLayer(Side(side), layer).links, kJointShapes);
    }
  }
  state_.resize(2 * (model.values().size() + groupSlopes_.size()) + model.sharedCount() + 1);
}

template <class Rows, class GroupsOf>
void Optimiser::addGroups(const Model& model, const Rows& rows, int count, GroupsOf groupsOf) {
  const auto first = reinterpret_cast<const float*>(&rows) - model.values().data();
  for (size_t row = 0; row < sizeof rows / sizeof(float) / kChannels; ++row) {
    for (const int group : groupsOf(static_cast<int>(row))) {
      links_.push_back({static_cast<uint32_t>(first + row * kChannels),
                        static_cast<uint32_t>(groupSlopes_.size() + group * kChannels)});
    }
  }
  groupSlopes_.resize(groupSlopes_.size() + count * kChannels);
}

/// Rows for pairs of a kind for each side are alike in either kind.
template <class Rows>
void Optimiser::addPairGroups(const Model& model, const Rows& rows, int kinds) {
  addGroups(model, rows, 2 * kinds, [&](int row) {
    return std::array{row / kinds, kinds + row % kinds};
  });
}

/// Patterns are alike in either half, in their inner cells, or in the stones of one side.
void Optimiser::addPatternGroups(const Model& model, int index) {
  std::vector<std::array<int, 2>> halves;
  for (int half = 0; half < kHalfPatterns; ++half) {
    for (int other = 0; other <= half; ++other) halves.push_back({half, other});
  }
  std::map<std::array<int, 2>, int> numbers;
  const auto groupsOf = [&](int row) {
    int kind = 0;
    const auto numberOf = [&](std::array<int, 2> key) {
      return numbers.try_emplace(key, numbers.size()).first->second;
    };
    const auto like = [&](int cells, std::array<int, 3> stones) {
      return numberOf({++kind, undirectedPatternOf(rewrittenHalf(halves[row][0], cells, stones),
                                                   rewrittenHalf(halves[row][1], cells, stones))});
    };
    return std::array{numberOf({0, halves[row][0]}),
                      numberOf({0, halves[row][1]}),
                      like(2, {0, 1, 2}),
                      like(3, {0, 1, 2}),
                      like(kPatternReach, {0, 1, 0}),
                      like(kPatternReach, {0, 0, 2})};
  };
  for (int row = 0; row < kUndirectedPatterns; ++row) groupsOf(row);
  addGroups(model, model.patterns(index), static_cast<int>(numbers.size()), groupsOf);
}

void Optimiser::step(Model& model, Model& gradient, float rate) {
  const std::span<float> slopes = gradient.values();
  const std::span<float> moments = state().first(2 * slopes.size());
  const std::span<float> groupMoments = state().subspan(moments.size(), 2 * groupSlopes_.size());
  auto drift = arrayOf(state().subspan(moments.size() + groupMoments.size(), model.sharedCount()));
  state_.back() = std::min(state_.back() + 1, kWarmUpSteps);
  rate *= state_.back() / kWarmUpSteps;

  arrayOf(groupSlopes_).setZero();
  for (const Link link : links_) Row(&groupSlopes_[link.group]) += Row(&slopes[link.row]);
  toSteps(groupSlopes_, groupMoments, rate * kGroupRate / 100);
  toSteps(slopes, moments, rate);
  auto patternSteps = arrayOf(slopes.first(model.sharedCount()));
  patternSteps = patternSteps * (kPatternRate / 100.0F) + drift * (rate * kPatternDecay / 100);
  drift -= patternSteps;
  for (const Link link : links_) Row(&slopes[link.row]) += Row(&groupSlopes_[link.group]);

  constexpr float kLimit = float{kWeightLimit} / kUnit;
  auto weights = arrayOf(model.values());
  weights = (weights - arrayOf(slopes)).max(-kLimit).min(kLimit);
  arrayOf(slopes).setZero();
  for (int side = 0; side < (model.sidesDiffer() ? 2 : 1); ++side) {
    applyLimitsAndDecay(model, Side(side), 1 - rate * kLayerDecay / 100);
  }
}

}  // namespace kinrow::large
