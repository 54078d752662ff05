#include "tools/learning/large/model.h"

#include "engine/base/random.h"

namespace kinrow::large {
namespace {

class Initialiser {
 public:
  explicit Initialiser(uint64_t seed) : random_(seed) {}

  void fillEmbedding(Embedding<float>& embedding) {
    const auto worthOf = [](Shape shape) { return std::pow(static_cast<float>(shape) / 15, 2.0F); };
    Array2d<float, 2, kChannels> directions{};
    fill(directions, 0.5F);
    for (auto& kind : embedding.shapes) {
      fill(kind, 0.03F);
      for (int pair = 0; pair < 256; ++pair) {
        vectorOf(kind[pair]) += worthOf(shapeIn(pair, kX)) * vectorOf(directions[kX]) +
                                worthOf(shapeIn(pair, kO)) * vectorOf(directions[kO]) / 2;
      }
    }
    matrixOf(embedding.threats).setConstant(0.1F);
    matrixOf(embedding.stones).setConstant(0.1F);
    fill(embedding.kernel, 0.1F);
    embedding.kernel[kCentre].fill(1);
    embedding.kernel[kThreshold].fill(0);
  }

  /// So that the outputs are about as large as the inputs.
  template <class Layer>
  void fillLayer(Layer& layer, int inputs) {
    fill(layer, std::sqrt(3.0F / static_cast<float>(inputs)));
  }

 private:
  template <class Rows>
  void fill(Rows& rows, float most) {
    for (auto& row : rows) {
      for (float& value : row) value = most * static_cast<float>(2 * random_.unit() - 1);
    }
  }

  Random random_;
};

/// A node begins as the policy sees its cell. Those units are sparse; with dense ones, the first
/// steps kill the layers above.
template <class T>
void beginNodes(GraphEnds<T>& ends, const Embedding<T>& policy) {
  ends.shapes = policy.shapes[0];
  ends.threats = policy.threats;
  ends.cell = policy.kernel[kCentre];
}

}  // namespace

Model untrainedModel(const Architecture& architecture, uint64_t seed) {
  Model model(architecture, false);
  Initialiser initialiser(seed);
  for (int index = 0; index <= model.policyIndex(); ++index) {
    initialiser.fillEmbedding(model.embedding(kX, index));
  }
  model.embedding(kX, model.policyIndex()).kernel[kCentre].fill(0);
  const int features = architecture.towers * kLanes;
  for (int tower = 0; tower < architecture.towers; ++tower) {
    for (auto& layer : model.pooling(kX, tower).regions) initialiser.fillLayer(layer, 4 * features);
    initialiser.fillLayer(model.pooling(kX, tower).board, features + kHeadInputs);
  }
  Head<float>& head = model.head(kX);
  initialiser.fillLayer(head.first, features + kHeadInputs);
  initialiser.fillLayer(head.second, kHiddenUnits);
  initialiser.fillLayer(head.context, 4 * kHiddenUnits);
  initialiser.fillLayer(head.outputs, kHiddenUnits);
  head.firstBias.fill(0.2F);
  head.secondBias.fill(0.2F);
  for (int layer = 0; layer < architecture.graphLayers; ++layer) {
    if (layer == 0) beginNodes(model.graphEnds(kX), model.embedding(kX, model.policyIndex()));
    matrixOf(model.graphLayer(kX, layer).mix).setIdentity();
  }
  return model;
}

Model modelOf(const Weights& weights, bool sidesDiffer) {
  Model model(weights.architecture(), sidesDiffer || weights.sidesDiffer());
  std::ranges::transform(weights.values(), model.values().begin(),
                         [](int16_t weight) { return static_cast<float>(weight) / kUnit; });
  if (!weights.sidesDiffer()) arrayOf(model.valuesOf(kO)) = arrayOf(model.valuesOf(kX));
  return model;
}

Weights grownWeights(const Weights& weights, const Architecture& architecture, uint64_t seed) {
  KINROW_ASSERT(architecture.contains(weights.architecture()));
  const Weights fresh = roundedWeights(untrainedModel(architecture, seed));
  const int towers = weights.architecture().towers;
  Weights grown(architecture, weights.sidesDiffer());
  for (const Side side : {kX, kO}) {
    for (int index = 0; index <= grown.policyIndex(); ++index) {
      const bool isNew = index >= towers && index < grown.policyIndex();
      const Weights& source = isNew ? fresh : weights;
      const int from = isNew ? index : std::min(index, towers);
      grown.patterns(index) = source.patterns(from);
      grown.embedding(side, index) = source.embedding(side, from);
      if (index < towers) grown.pooling(side, index) = weights.pooling(side, index);
    }
    if (weights.architecture().hasRays) grown.rayGates(side) = weights.rayGates(side);
    if (weights.architecture().graphLayers > 0) {
      grown.graphEnds(side) = weights.graphEnds(side);
    } else if (architecture.graphLayers > 0) {
      beginNodes(grown.graphEnds(side), weights.embedding(side, towers));
    }
    for (int layer = 0; layer < architecture.graphLayers; ++layer) {
      const Weights& source = layer < weights.architecture().graphLayers ? weights : fresh;
      grown.graphLayer(side, layer) = source.graphLayer(side, layer);
    }
    if (weights.architecture().hasRisks) grown.riskHead(side) = weights.riskHead(side);
    grown.head(side) = weights.head(side);
  }
  return grown;
}

Weights roundedWeights(const Model& model) {
  Weights weights(model.architecture(), model.sidesDiffer());
  std::ranges::transform(model.values(), weights.values().begin(), [](float weight) {
    return std::clamp<int64_t>(std::lround(weight * kUnit), -kWeightLimit, kWeightLimit);
  });
  return weights;
}

}  // namespace kinrow::large
