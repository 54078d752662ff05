#include "tools/learning/large/pass.h"

#include "engine/base/tunable.h"
#include "engine/board/candidates.h"

namespace kinrow::large {
namespace {

/// The weights of the policy's and the risks' losses beside the value's, in hundredths.
KINROW_TUNABLE(kPolicyWeight, 10);
KINROW_TUNABLE(kRiskWeight, 25);

// How much a position's move counts: usually; if the threat-space search finds it; and for each
// whole point by which the search's result beats the value. All are in hundredths.
KINROW_TUNABLE(kUsualMoveWeight, 60);
KINROW_TUNABLE(kEvidentMoveWeight, 20);
KINROW_TUNABLE(kMoveWeightForSurprise, 1500);

/// With a score like this, a search only puts off the end.
constexpr int kHopelessScore = -800;

/// A risk is that a search's score lies this many points above the value, or below it, give or
/// take kRiskBlur.
constexpr std::array<double, 2> kSurprises{200, 150};
constexpr double kRiskBlur = 40;
constexpr float kUsualRiskLogit = -2;

/// A search seldom cares about the risks of a position whose value has a larger logit.
constexpr float kWidestRiskyLogit = 3;

/// A candidate whose chance is nearer its target than this is not worth a backward pass of its own.
constexpr float kSlightError = 0.01F;

constexpr float kRegionUnitCeiling = float{kRegionUnitLimit} / kUnit;
constexpr float kHiddenCeiling = float{kHiddenLimit} / kUnit;

}  // namespace

double Pass::run(Model& model, const Target& target, Losses& losses, Model* gradient) {
  model_ = &model;
  gradient_ = gradient;
  target.setUp(inputs_.board);
  inputs_.read();
  forward();
  firstSlopes_.setZero();
  secondSlopes_.setZero();
  logitSlopes_.setZero();
  double loss = 0;
  // A search finds these wins by itself, so the value is wanted only where there is none.
  const bool isEvident = static_cast<bool>(threatSpace_.find(inputs_.board));
  if (!isEvident) {
    const ValueLoss value = assessValue(target, valueLogit(), logits_[kDraw], losses);
    logitSlopes_ = {value.valueSlope, value.drawSlope};
    loss = value.loss;
    if (model.architecture().hasRisks) loss += assessRisks(target) * kRiskWeight / 100;
  }
  policyWeight_ = moveWeightOf(target, isEvident) * kPolicyWeight / 100;
  if (policyWeight_ > 0 && listCandidatesWithShares(target)) {
    loss += assessPolicy(losses) * policyWeight_;
  }
  if (gradient != nullptr) backward();
  return loss;
}

void Pass::forward() {
  first_ = vectorOf(head().firstBias);
  for (int region = 0; region < kRegions; ++region) {
    regionUnits_.col(region) = vectorOf(head().regionBias[regionKindOf(region)]);
  }
  for (int tower = 0; tower < model_->architecture().towers; ++tower) {
    const EmbeddingView weights(*model_, tower, inputs_);
    regions_[tower] = kPooling * towers_[tower].forward(inputs_, weights, isConvolved(tower));
    const Pooling<float>& pooling = model_->pooling(inputs_.board.toMove(), tower);
    for (int region = 0; region < kRegions; ++region) {
      regionUnits_.col(region) +=
          matrixOf(pooling.regions[regionKindOf(region)]).lazyProduct(regions_[tower].col(region));
    }
    const Vector<kLanes> board = kPooling * regions_[tower].rowwise().sum();
    first_ += matrixOf(pooling.board).lazyProduct(board);
  }
  if (hasGraph()) first_ += graph_.forward(*model_, inputs_, towers_[0]);
  regionUnits_ = clipped(regionUnits_, kRegionUnitCeiling);
  headInputs_.setZero();
  for (int region = 0; region < kRegions; ++region) {
    headInputs_.segment<kRegionUnits>(regionKindOf(region) * kRegionUnits) +=
        regionUnits_.col(region);
  }
  const auto room = roomFeaturesOf(inputs_.board.game().cellCount(), inputs_.board.empties());
  headInputs_.tail<2>() = Eigen::Vector2i(room[0], room[1]).cast<float>() / kUnit;
  first_ = clipped(first_ + matrixOf(head().first).lazyProduct(headInputs_), kHiddenCeiling);
  second_ = clipped(vectorOf(head().secondBias) + matrixOf(head().second).lazyProduct(first_),
                    kHiddenCeiling);
  logits_ = vectorOf(head().outputBias) + matrixOf(head().outputs).transpose() * second_;
}

/// The value counts as given here: a surprise is no reason for it to move.
double Pass::assessRisks(const Target& target) {
  if (std::abs(valueLogit()) >= kWidestRiskyLogit) return 0;
  const Side mover = inputs_.board.toMove();
  const RiskHead<float>& weights = model_->riskHead(mover);
  const Vector<2> logits =
      vectorOf(weights.outputBias) + matrixOf(weights.outputs).transpose() * second_;
  const double error = target.score().points - valueLogit() * Estimate::kPointsPerLogit;
  double loss = 0;
  Vector<2> slopes;
  for (int risk = 0; risk < 2; ++risk) {
    const double excess = (risk == 0 ? error : -error) - kSurprises[risk];
    const double happened = logistic(std::clamp(excess / kRiskBlur, -20.0, 20.0));
    const double logit = logits[risk] + kUsualRiskLogit;
    loss += crossEntropy(logit, happened);
    slopes[risk] = static_cast<float>((logistic(logit) - happened) * kRiskWeight / 100);
  }
  if (gradient_ != nullptr) {
    vectorOf(gradient_->riskHead(mover).outputBias) += slopes;
    matrixOf(gradient_->riskHead(mover).outputs).noalias() += second_ * slopes.transpose();
    secondSlopes_ += matrixOf(weights.outputs) * slopes;
  }
  return loss;
}

/// A search loses little by missing one of many fair moves, and much by missing the one that shows
/// a position to be better than it looks. As for the risks, the value counts as given.
float Pass::moveWeightOf(const Target& target, bool isEvident) const {
  if (isEvident) return kEvidentMoveWeight / 100.0F;
  if (target.score().points <= kHopelessScore) return 0;
  if (!model_->architecture().hasRisks) return 1;
  const double surprise = std::max(target.score().expectedScore() - logistic(valueLogit()), 0.0);
  return static_cast<float>(kUsualMoveWeight + kMoveWeightForSurprise * surprise) / 100;
}

/// False if there is no choice to learn from.
bool Pass::listCandidatesWithShares(const Target& target) {
  MoveList moves;
  listCandidates(inputs_.board, assessThreats(inputs_.board), Breadth::kAll, moves);
  std::optional<Choice> choice = target.choiceAmong(moves);
  if (!choice) return false;
  best_ = choice->best;
  shares_ = arrayOf(choice->shares);

  const RecentMoves recent = target.recentMoves();
  candidates_.clear();
  for (const Square square : moves) {
    const auto kindTo = [&](Square other) { return offsetKindOf(cellOf(square) - cellOf(other)); };
    candidates_.push_back({square, inputs_.rowsOf(square), {kindTo(recent[0]), kindTo(recent[1])}});
  }
  return true;
}

[[gnu::flatten]] double Pass::assessPolicy(Losses& losses) {
  const EmbeddingView weights(*model_, model_->policyIndex(), inputs_);
  const EmbeddingView::Kernel kernel = weights.kernel();
  const CellVector context =
      vectorOf(head().contextBias) + matrixOf(head().context).lazyProduct(first_);
  candidateUnits_.resize(candidates_.size());
  Eigen::ArrayXf logits(shares_.size());
  for (Eigen::Index place = 0; place < logits.size(); ++place) {
    const auto& [square, rows, kinds] = candidates_[place];
    const Neighbours around(&towers_[0].cells[inputs_.layout.indexOf(square)],
                            inputs_.layout.rowStep());
    CellVector units = weights.sum(rows) + around.weighedBy(kernel) - kernel[kThreshold];
    if (hasRays()) units += RayView(*model_, inputs_).sum(square, rows, towers_[0].cells);
    candidateUnits_[place] = units.max(0.0F);
    logits[place] = (candidateUnits_[place] * context).sum() + head().nearRecentMove[0][kinds[0]] +
                    head().nearRecentMove[1][kinds[1]];
  }
  logits -= logits.maxCoeff();
  // The floor keeps the odds from becoming denormal, which is slow.
  const Eigen::ArrayXf odds = logits.max(-30.0F).exp();
  const float total = odds.sum();
  const double loss = std::log(total) - (shares_ * logits).sum();
  losses.addChoice(loss, logits[best_] == 0);
  if (gradient_ != nullptr) backwardPolicy(context, odds / total - shares_);
  return loss;
}

[[gnu::flatten]] void Pass::backwardPolicy(const CellVector& context,
                                           const Eigen::ArrayXf& errors) {
  const EmbeddingView::Kernel kernel =
      EmbeddingView(*model_, model_->policyIndex(), inputs_).kernel();
  const EmbeddingView gradient(*gradient_, model_->policyIndex(), inputs_);
  Head<float>& slopes = gradient_->head(inputs_.board.toMove());
  EmbeddingView::Kernel kernelSlopes;
  kernelSlopes.fill(CellVector::Zero());
  CellVector contextSlope = CellVector::Zero();
  auto carried = static_cast<float>(Random(inputs_.board.key()).unit()) * kSlightError;
  const int rowStep = inputs_.layout.rowStep();
  for (Eigen::Index place = 0; place < errors.size(); ++place) {
    float error = errors[place];
    // Systematic resampling. Just dropping these would bias every logit upwards.
    if (error >= 0 && error < kSlightError) {
      if ((carried += error) < kSlightError) continue;
      carried -= error = kSlightError;
    }
    error *= policyWeight_;
    const auto& [square, rows, kinds] = candidates_[place];
    contextSlope += error * candidateUnits_[place];
    for (int age = 0; age < 2; ++age) slopes.nearRecentMove[age][kinds[age]] += error;
    const CellVector slope = unclipped(error * context, candidateUnits_[place]);
    gradient.add(rows, slope);
    if (hasRays()) {
      RayView(*model_, inputs_)
          .backward(square, rows, towers_[0].cells, slope, towers_[0].cellSlopes,
                    RayView(*gradient_, inputs_));
    }

    const int index = inputs_.layout.indexOf(square);
    Neighbours(&towers_[0].cells[index], rowStep).addTo(kernelSlopes, slope);
    kernelSlopes[kThreshold] -= slope;
    for (int row = -1; row <= 1; ++row) {
      for (int column = -1; column <= 1; ++column) {
        towers_[0].cellSlopes[index + row * rowStep + column] +=
            slope * kernel[std::abs(row) + std::abs(column)];
      }
    }
  }
  gradient.addToKernel(kernelSlopes);
  vectorOf(slopes.contextBias) += contextSlope.matrix();
  matrixOf(slopes.context).noalias() += contextSlope.matrix() * first_.transpose();
  firstSlopes_ += matrixOf(head().context).transpose().lazyProduct(contextSlope.matrix());
}

void Pass::backward() {
  const Side mover = inputs_.board.toMove();
  Head<float>& slopes = gradient_->head(mover);
  vectorOf(slopes.outputBias) += logitSlopes_;
  matrixOf(slopes.outputs).noalias() += second_ * logitSlopes_.transpose();
  secondSlopes_ += matrixOf(head().outputs) * logitSlopes_;
  const Vector<kHiddenUnits> second =
      unclipped(secondSlopes_.array(), second_.array(), kHiddenCeiling);
  vectorOf(slopes.secondBias) += second;
  matrixOf(slopes.second).noalias() += second * first_.transpose();
  firstSlopes_ += matrixOf(head().second).transpose().lazyProduct(second);
  const Vector<kHiddenUnits> first =
      unclipped(firstSlopes_.array(), first_.array(), kHiddenCeiling);
  vectorOf(slopes.firstBias) += first;
  matrixOf(slopes.first).noalias() += first * headInputs_.transpose();
  if (hasGraph()) graph_.backward(first, towers_[0], *gradient_);

  const Vector<kHeadInputs> inputs = matrixOf(head().first).transpose().lazyProduct(first);
  Eigen::Matrix<float, kRegionUnits, kRegions> units;
  for (int region = 0; region < kRegions; ++region) {
    const int kind = regionKindOf(region);
    units.col(region) = unclipped(inputs.segment<kRegionUnits>(kind * kRegionUnits).array(),
                                  regionUnits_.col(region).array(), kRegionUnitCeiling);
    vectorOf(slopes.regionBias[kind]) += units.col(region);
  }

  for (int tower = 0; tower < model_->architecture().towers; ++tower) {
    const Pooling<float>& pooling = model_->pooling(mover, tower);
    Pooling<float>& poolingSlopes = gradient_->pooling(mover, tower);
    const Vector<kLanes> board = kPooling * regions_[tower].rowwise().sum();
    matrixOf(poolingSlopes.board).noalias() += first * board.transpose();
    const Vector<kLanes> common = kPooling * matrixOf(pooling.board).transpose().lazyProduct(first);
    RegionSums regions;
    for (int region = 0; region < kRegions; ++region) {
      const int kind = regionKindOf(region);
      matrixOf(poolingSlopes.regions[kind]).noalias() +=
          units.col(region) * regions_[tower].col(region).transpose();
      regions.col(region) =
          common + matrixOf(pooling.regions[kind]).transpose().lazyProduct(units.col(region));
    }
    towers_[tower].backward(inputs_, EmbeddingView(*model_, tower, inputs_), isConvolved(tower),
                            kPooling * regions, EmbeddingView(*gradient_, tower, inputs_));
  }
}

}  // namespace kinrow::large
