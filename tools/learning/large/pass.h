#pragma once

#include "engine/board/threat_space.h"
#include "tools/learning/large/graph_pass.h"
#include "tools/learning/targets.h"

namespace kinrow::large {

/// Takes one position at a time through the model and back. Each thread needs its own.
class Pass {
 public:
  explicit Pass(const Game& game) : inputs_(game), graph_(game), threatSpace_(game) {}

  /// Adds the target's losses, and their gradient if that is not null. Returns the whole loss that
  /// the gradient is of.
  double run(Model& model, const Target& target, Losses& losses, Model* gradient);

  /// What the last run made of its position.
  float valueLogit() const { return logits_[kValue]; }

 private:
  struct Candidate {
    Square square;
    BoardInputs::Rows rows;
    std::array<int, 2> offsetKinds;
  };

  void forward();
  double assessRisks(const Target& target);
  float moveWeightOf(const Target& target, bool isEvident) const;
  bool listCandidatesWithShares(const Target& target);
  double assessPolicy(Losses& losses);
  void backwardPolicy(const CellVector& context, const Eigen::ArrayXf& errors);
  void backward();

  const Head<float>& head() const { return model_->head(inputs_.board.toMove()); }
  bool hasRays() const { return model_->architecture().hasRays; }
  bool hasGraph() const { return model_->architecture().graphLayers > 0; }
  bool isConvolved(int tower) const { return tower < model_->architecture().convolved; }

  Model* model_ = nullptr;
  Model* gradient_ = nullptr;
  BoardInputs inputs_;
  std::array<Tower, kMostTowers> towers_;
  GraphPass graph_;
  ThreatSpaceSearch threatSpace_;

  std::array<RegionSums, kMostTowers> regions_;
  Eigen::Matrix<float, kRegionUnits, kRegions> regionUnits_;
  Vector<kHeadInputs> headInputs_;
  Vector<kHiddenUnits> first_;
  Vector<kHiddenUnits> second_;
  Vector<2> logits_;

  Vector<2> logitSlopes_;
  Vector<kHiddenUnits> secondSlopes_;
  Vector<kHiddenUnits> firstSlopes_;

  float policyWeight_ = 0;
  std::vector<Candidate> candidates_;
  CellVectors candidateUnits_;

  /// What each candidate's chance should be, and which is the best.
  Eigen::ArrayXf shares_;
  Eigen::Index best_ = 0;
};

}  // namespace kinrow::large
