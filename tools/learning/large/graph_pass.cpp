#include "tools/learning/large/graph_pass.h"

namespace kinrow::large {
namespace {

constexpr float kNodeCeiling = float{kNodeLimit} / kUnit;

}  // namespace

template <class Visit>
void GraphPass::forEachRow(Model& model, Square square, Visit visit) const {
  const BoardInputs::Rows rows = inputs_->rowsOf(square);
  for (int view = 0; view < 2; ++view) {
    GraphEnds<float>& weights = model.graphEnds(inputs_->sideOf(view));
    for (int direction = 0; direction < 4; ++direction) {
      visit(view, vectorOf(weights.shapes[pairIn(rows.shapes[view], direction)]));
    }
    visit(view, vectorOf(weights.threats[rows.threats[view]]));
  }
}

CellVector GraphPass::cellFactors() const {
  CellVector factors;
  for (int view = 0; view < 2; ++view) {
    viewOf(factors, view) = vectorOf(model_->graphEnds(inputs_->sideOf(view)).cell);
  }
  return factors;
}

CellVector GraphPass::gateOf(int layer, int kind) const {
  CellVector gate;
  for (int view = 0; view < 2; ++view) {
    const Side side = inputs_->sideOf(view);
    viewOf(gate, view) = vectorOf(model_->graphLayer(side, layer).links[linkSeenBy(side, kind)]);
  }
  return gate;
}

void GraphPass::embedNodes(const Tower& tower) {
  const CellVector factors = cellFactors();
  nodes_.resize(kLanes, graph_.nodeCount());
  for (int node = 0; node < graph_.nodeCount(); ++node) {
    const Square square = graph_.squareOf(node);
    CellVector sum = factors * tower.cells[inputs_->layout.indexOf(square)];
    forEachRow(*model_, square, [&](int view, auto row) { viewOf(sum, view) += row.array(); });
    nodes_.col(node) = clipped(sum, kNodeCeiling);
  }
}

[[gnu::flatten]] Vector<kHiddenUnits> GraphPass::forward(Model& model, const BoardInputs& inputs,
                                                         const Tower& tower) {
  model_ = &model;
  inputs_ = &inputs;
  graph_.build(inputs.board, inputs.patterns());
  embedNodes(tower);
  for (int layer = 0; layer < model.architecture().graphLayers; ++layer) {
    const Units& units = inputsOf(layer);
    auto& [heard, mixed] = layers_[layer];
    heard = units;
    for (const auto [from, to, kind] : graph_.links()) {
      const CellVector gate = gateOf(layer, kind);
      heard.col(to) += gate * units.col(from);
      heard.col(from) += gate * units.col(to);
    }
    heard = clipped(heard, kNodeCeiling);
    const GraphLayer<float>& weights = model.graphLayer(mover(), layer);
    mixed.resize(kLanes, units.cols());
    for (int node = 0; node < graph_.nodeCount(); ++node) {
      const Vector<kLanes> sums = matrixOf(weights.mix).lazyProduct(heard.col(node).matrix());
      mixed.col(node) = clipped(sums + vectorOf(weights.bias), kNodeCeiling);
    }
  }
  totals_ = peaks_ = CellVector::Zero();
  for (const auto& units : outputs().colwise()) {
    totals_ += kPooling * units;
    peaks_ = peaks_.max(units);
  }
  const GraphEnds<float>& ends = model.graphEnds(mover());
  return matrixOf(ends.totals).lazyProduct(totals_.matrix()) +
         matrixOf(ends.peaks).lazyProduct(peaks_.matrix());
}

[[gnu::flatten]] void GraphPass::backward(const Vector<kHiddenUnits>& firstSlopes, Tower& tower,
                                          Model& gradient) {
  const GraphEnds<float>& ends = model_->graphEnds(mover());
  GraphEnds<float>& endSlopes = gradient.graphEnds(mover());
  matrixOf(endSlopes.totals).noalias() += firstSlopes * totals_.matrix().transpose();
  matrixOf(endSlopes.peaks).noalias() += firstSlopes * peaks_.matrix().transpose();
  const CellVector ofTotals = kPooling * matrixOf(ends.totals).transpose().lazyProduct(firstSlopes);
  const CellVector ofPeaks = matrixOf(ends.peaks).transpose().lazyProduct(firstSlopes);
  slopes_.resize(kLanes, nodes_.cols());
  for (int node = 0; node < graph_.nodeCount(); ++node) {
    const CellVector unlessPeak = unclipped(ofPeaks, peaks_ - outputs().col(node));
    slopes_.col(node) = ofTotals + ofPeaks - unlessPeak;
  }
  for (int layer = model_->architecture().graphLayers; layer-- > 0;) backwardLayer(layer, gradient);
  backwardNodes(tower, gradient);
}

void GraphPass::backwardLayer(int layer, Model& gradient) {
  const auto& [heard, mixed] = layers_[layer];
  GraphLayer<float>& layerSlopes = gradient.graphLayer(mover(), layer);
  slopes_ = unclipped(slopes_, mixed, kNodeCeiling);
  vectorOf(layerSlopes.bias).array() += slopes_.rowwise().sum();
  matrixOf(layerSlopes.mix) += slopes_.matrix().lazyProduct(heard.matrix().transpose());
  const Eigen::Matrix<float, kLanes, kLanes> back =
      matrixOf(model_->graphLayer(mover(), layer).mix).transpose();
  sumSlopes_ = back.lazyProduct(slopes_.matrix());
  slopes_ = sumSlopes_ = unclipped(sumSlopes_, heard, kNodeCeiling);

  const Units& units = inputsOf(layer);
  for (const auto [from, to, kind] : graph_.links()) {
    const CellVector gate = gateOf(layer, kind);
    slopes_.col(from) += gate * sumSlopes_.col(to);
    slopes_.col(to) += gate * sumSlopes_.col(from);
    const CellVector ofGate =
        sumSlopes_.col(to) * units.col(from) + sumSlopes_.col(from) * units.col(to);
    for (int view = 0; view < 2; ++view) {
      const Side side = inputs_->sideOf(view);
      vectorOf(gradient.graphLayer(side, layer).links[linkSeenBy(side, kind)]).array() +=
          viewOf(ofGate, view);
    }
  }
}

void GraphPass::backwardNodes(Tower& tower, Model& gradient) {
  const CellVector factors = cellFactors();
  CellVector factorSlopes = CellVector::Zero();
  for (int node = 0; node < graph_.nodeCount(); ++node) {
    const Square square = graph_.squareOf(node);
    const CellVector slope = unclipped(slopes_.col(node), nodes_.col(node), kNodeCeiling);
    forEachRow(gradient, square, [&](int view, auto row) { row.array() += viewOf(slope, view); });
    const int index = inputs_->layout.indexOf(square);
    factorSlopes += slope * tower.cells[index];
    tower.cellSlopes[index] += slope * factors;
  }
  for (int view = 0; view < 2; ++view) {
    vectorOf(gradient.graphEnds(inputs_->sideOf(view)).cell).array() += viewOf(factorSlopes, view);
  }
}

}  // namespace kinrow::large
