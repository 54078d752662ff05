#include "tools/learning/small/model.h"

#include <cmath>
#include <numeric>

#include "engine/base/random.h"
#include "tools/learning/lanes.h"

namespace kinrow::small {
namespace {

using namespace lanes;

using Floats = SideWeights<float>;
template <size_t kSize>
using Vector = std::array<float, kSize>;
using Features = Vector<kFeatures>;

constexpr float kCellCeiling = float{kCellLimit} / kWeightUnit;
constexpr float kPooling = 1.0F / (1 << kPoolingShift);

/// The features serve the value first; the policy has rows of its own.
constexpr float kPolicyShareOfFeatures = 0.1F;

template <class Rows>
auto sumRows(const Rows& rows, CellShapes shapes) {
  const auto row = [&](int direction) {
    return rows[lineKindOf(direction)][pairIn(shapes, direction)].data();
  };
  const std::array lines{row(0), row(1), row(2), row(3)};
  Vector<sizeof rows[0][0] / sizeof(float)> sum;
  forEachLane<sum.size()>(
      [&](size_t at) { sum[at] = lines[0][at] + lines[1][at] + lines[2][at] + lines[3][at]; });
  return sum;
}

template <class Rows, class Row>
void addToRows(Rows& rows, CellShapes shapes, const Row& slope) {
  for (int direction = 0; direction < 4; ++direction) {
    addScaled(rows[lineKindOf(direction)][pairIn(shapes, direction)], 1, slope);
  }
}

/// One example's way through the network, and back.
class Pass {
 public:
  Pass(const Model& model, const Example& example, Model* gradient)
      : model_(model),
        example_(example),
        weights_(model.sides[example.side]),
        gradient_(gradient),
        slopes_(gradient != nullptr ? &gradient->sides[example.side] : nullptr) {}

  void run(Losses& losses) {
    for (int half = 0; half < 2; ++half) pool(half);
    assessValue(losses);
    if (example_.moves.size() > 1) assessPolicy(losses);
    for (int half = 0; half < 2 && gradient_ != nullptr; ++half) unpool(half);
  }

 private:
  Side sideOf(int half) const { return half == 0 ? example_.side : opponent(example_.side); }
  CellShapes cellOf(int half, size_t index) const {
    const CellShapes shapes = example_.activeCells[index];
    return half == 0 ? shapes : exchangeSides(shapes);
  }

  void pool(int half) {
    Vector<kChannels> total{};
    for (size_t index = 0; index < example_.activeCells.size(); ++index) {
      const auto cell = sumRows(model_.sides[sideOf(half)].valueRows, cellOf(half, index));
      cells_[half][index] = cell;
      forEachLane<kChannels>([&](size_t at) {
        const float positive = cell[at] > 0 ? cell[at] : 0;
        total[at] += positive < kCellCeiling ? positive : kCellCeiling;
      });
    }
    for (int at = 0; at < kChannels; ++at) features_[half * kChannels + at] = kPooling * total[at];
  }

  void unpool(int half) {
    for (size_t index = 0; index < example_.activeCells.size(); ++index) {
      Vector<kChannels> slope = cells_[half][index];
      forEachLane<kChannels>([&](size_t at) {
        const float whole = kPooling * featureSlopes_[half * kChannels + at];
        slope[at] = std::abs(2 * slope[at] - kCellCeiling) < kCellCeiling ? whole : 0;
      });
      addToRows(gradient_->sides[sideOf(half)].valueRows, cellOf(half, index), slope);
    }
  }

  void assessValue(Losses& losses) {
    auto hidden = applyLayer(weights_.hidden, weights_.hiddenBias, features_);
    for (float& unit : hidden) unit = std::max(unit, 0.0F);
    const float logit =
        std::clamp(dot(hidden, weights_.output) + weights_.outputBias, -20.0F, 20.0F);
    const float error = 1 / (1 + std::exp(-logit)) - example_.target;
    losses.value += error * error;
    ++losses.positions;
    if (slopes_ == nullptr) return;

    slopes_->outputBias += error;
    addScaled(slopes_->output, error, hidden);
    for (int at = 0; at < kHiddenUnits; ++at)
      hidden[at] = hidden[at] > 0 ? error * weights_.output[at] : 0;
    addScaled(slopes_->hiddenBias, 1, hidden);
    unapplyLayer(weights_.hidden, features_, hidden, slopes_->hidden, featureSlopes_);
  }

  void assessPolicy(Losses& losses) {
    const auto context = applyLayer(weights_.context, weights_.contextBias, features_);
    const size_t count = example_.moves.size();
    for (size_t index = 0; index < count; ++index) {
      const Example::Move& move = example_.moves[index];
      moves_[index] = sumRows(weights_.policyRows, move.shapes);
      auto& cell = moves_[index];
      forEachLane<kPolicyChannels>([&](size_t at) { cell[at] = cell[at] > 0 ? cell[at] : 0; });
      odds_[index] = dot(moves_[index], context) + weights_.nearRecentMove[0][move.offsetKinds[0]] +
                     weights_.nearRecentMove[1][move.offsetKinds[1]];
    }
    const std::span odds(odds_.data(), count);
    const float topOfOthers = *std::ranges::max_element(odds.subspan(1));
    const float top = std::max(odds[0], topOfOthers);
    const float best = odds[0];
    for (float& logit : odds) logit = std::exp(std::max(logit - top, -20.0F));
    const float total = std::reduce(odds.begin(), odds.end());
    losses.addChoice(double{top - best} + std::log(total), best > topOfOthers);
    if (slopes_ != nullptr) unassessPolicy(context, total);
  }

  void unassessPolicy(const Vector<kPolicyChannels>& context, float totalOdds) {
    Vector<kPolicyChannels> contextSlope{};
    for (size_t index = 0; index < example_.moves.size(); ++index) {
      const Example::Move& move = example_.moves[index];
      const float error = odds_[index] / totalOdds - (index == 0 ? 1.0F : 0.0F);
      addScaled(contextSlope, error, moves_[index]);
      Vector<kPolicyChannels> slope = moves_[index];
      forEachLane<kPolicyChannels>([&](size_t at) {
        const float whole = error * context[at];
        slope[at] = slope[at] > 0 ? whole : 0;
      });
      addToRows(slopes_->policyRows, move.shapes, slope);
      for (int age = 0; age < 2; ++age)
        slopes_->nearRecentMove[age][move.offsetKinds[age]] += error;
    }
    addScaled(slopes_->contextBias, 1, contextSlope);
    unapplyLayer(weights_.context, features_, contextSlope, slopes_->context, featureSlopes_,
                 kPolicyShareOfFeatures);
  }

  const Model& model_;
  const Example& example_;
  const Floats& weights_;
  Model* gradient_;
  Floats* slopes_;

  Features features_{};
  Features featureSlopes_{};
  std::array<std::array<Vector<kChannels>, kMaxCells>, 2> cells_;
  std::array<Vector<kPolicyChannels>, kMaxCells> moves_;
  Vector<kMaxCells> odds_;
};

using FlatFloats = std::array<float, Weights::kCount>;

}  // namespace

std::span<float> flatten(SideWeights<float>& weights) {
  return {reinterpret_cast<float*>(&weights), sizeof weights / sizeof(float)};
}

Model Model::from(const Weights& weights) {
  FlatFloats flat;
  std::ranges::transform(std::bit_cast<Weights::Flat>(weights), flat.begin(),
                         [](int16_t weight) { return static_cast<float>(weight) / kWeightUnit; });
  return std::bit_cast<Model>(flat);
}

Weights Model::rounded() const {
  Weights::Flat flat;
  std::ranges::transform(std::bit_cast<FlatFloats>(*this), flat.begin(), [](float weight) {
    return std::clamp<int64_t>(std::lround(weight * kWeightUnit), -kWeightLimit, kWeightLimit);
  });
  return std::bit_cast<Weights>(flat);
}

Model Model::untrained(uint64_t seed) {
  Random random(seed);
  Model model;
  Floats& weights = model.sides[kX];
  for (float& weight : flatten(weights)) weight = static_cast<float>(random.unit() - 0.5) / 10;
  const auto worthOf = [](Shape shape) { return std::pow(static_cast<float>(shape) / 15, 3.0F); };
  for (int kind = 0; kind < 2; ++kind) {
    weights.valueRows[kind][0] = {};
    weights.policyRows[kind][0] = {};
    for (int pair = 1; pair < 256; ++pair) {
      const float own = worthOf(shapeIn(pair, kX));
      weights.valueRows[kind][pair][0] = own;
      weights.policyRows[kind][pair][0] = 2 * (own + worthOf(shapeIn(pair, kO)));
    }
  }
  for (const int unit : {0, 1}) {
    const float sign = unit == 0 ? 1 : -1;
    weights.hidden[0][unit] = sign;
    weights.hidden[kChannels][unit] = -sign;
    weights.output[unit] = sign;
  }
  weights.contextBias[0] = 2;
  model.sides[kO] = weights;
  return model;
}

void Model::assess(const Example& example, Losses& losses, Model* gradient) const {
  Pass(*this, example, gradient).run(losses);
}

}  // namespace kinrow::small
