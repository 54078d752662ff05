#pragma once

#include "tools/learning/gravity/model.h"
#include "tools/learning/targets.h"

namespace kinrow::gravity {

/// One position's way through the network in floating point, and back.
class Pass {
 public:
  explicit Pass(const Game& game) : board_(game), cells_(game.cellCount()) {}

  /// Adds the target's losses, and their gradient if that is not null. Returns their weighted sum.
  double run(const Model& model, const Target& target, Losses& losses, Model* gradient);

  double valueLogit() const { return logits_[kValue]; }

 private:
  using Channels = std::array<float, kChannels>;
  using Units = std::array<float, kHiddenUnits>;

  template <class SomeModel, class Visit>
  void forEachRow(SomeModel& model, Cell cell, Visit visit) const;
  Channels& channelsOf(Cell cell);

  void forward(const Model& model);
  double assessPolicy(const Model& model, const Target& target, Losses& losses, Model* gradient);
  void backward(const Model& model, std::array<float, 2> logitSlopes, Model& gradient);
  void backwardColumn(const Model& model, int column, Channels slope, Model& gradient);

  PatternBoard board_;
  std::vector<Channels> cells_;
  Channels features_{};
  Units first_{};
  Units second_{};
  std::array<float, 2> logits_{};

  // What the policy passes back.
  Units firstSlopes_{};
  std::array<Channels, kMaxBoardSide> columnSlopes_{};
};

}  // namespace kinrow::gravity
