#pragma once

#include "tools/learning/large/towers.h"

namespace kinrow::large {

/// The trainer's way through the layers over the threat graph, and back.
class GraphPass {
 public:
  explicit GraphPass(const Game& game) : graph_(game) {}

  /// Returns what it adds to the first hidden layer's sums. The tower has been through its pass.
  Vector<kHiddenUnits> forward(Model& model, const BoardInputs& inputs, const Tower& tower);

  /// Adds to the gradient, and to the slopes of the tower's cells.
  void backward(const Vector<kHiddenUnits>& firstSlopes, Tower& tower, Model& gradient);

 private:
  /// A column for each node.
  using Units = Eigen::Array<float, kLanes, Eigen::Dynamic>;

  struct Layer {
    Units heard;
    Units mixed;
  };

  void embedNodes(const Tower& tower);
  void backwardLayer(int layer, Model& gradient);
  void backwardNodes(Tower& tower, Model& gradient);

  template <class Visit>
  void forEachRow(Model& model, Square square, Visit visit) const;
  CellVector cellFactors() const;
  CellVector gateOf(int layer, int kind) const;
  const Units& inputsOf(int layer) const { return layer == 0 ? nodes_ : layers_[layer - 1].mixed; }
  const Units& outputs() const { return inputsOf(model_->architecture().graphLayers); }
  Side mover() const { return inputs_->board.toMove(); }

  Model* model_ = nullptr;
  const BoardInputs* inputs_ = nullptr;
  ThreatGraph graph_;
  Units nodes_;
  std::array<Layer, kMostGraphLayers> layers_;
  CellVector totals_;
  CellVector peaks_;

  /// Those of the units that the way back has reached, and of the sums before them.
  Units slopes_;
  Units sumSlopes_;
};

}  // namespace kinrow::large
