#include "tools/learning/gravity/pass.h"

#include "engine/board/drops.h"
#include "tools/learning/lanes.h"

namespace kinrow::gravity {
namespace {

using namespace lanes;

constexpr float kCellCeiling = float{kCellLimit} / kWeightUnit;
constexpr float kHiddenCeiling = float{kHiddenLimit} / kWeightUnit;
constexpr float kPooling = 1.0F / (1 << kPoolingShift);

/// The weight of the policy's loss beside the value's.
constexpr float kPolicyWeight = 0.2F;

template <size_t kSize>
std::array<float, kSize> clipped(std::array<float, kSize> sums, float ceiling) {
  forEachLane<kSize>([&](size_t at) {
    const float positive = sums[at] > 0 ? sums[at] : 0;
    sums[at] = positive < ceiling ? positive : ceiling;
  });
  return sums;
}

/// The slopes before a clipping, from those after it.
template <size_t kSize>
std::array<float, kSize> unclipped(std::array<float, kSize> slopes,
                                   const std::array<float, kSize>& values, float ceiling) {
  forEachLane<kSize>([&](size_t at) {
    const float aboveZero = values[at] > 0 ? slopes[at] : 0;
    slopes[at] = values[at] < ceiling ? aboveZero : 0;
  });
  return slopes;
}

}  // namespace

double Pass::run(const Model& model, const Target& target, Losses& losses, Model* gradient) {
  target.setUp(board_);
  forward(model);
  firstSlopes_ = {};
  columnSlopes_ = {};
  const ValueLoss value = assessValue(target, logits_[kValue], logits_[kDraw], losses);
  const double policy = assessPolicy(model, target, losses, gradient);
  if (gradient != nullptr) backward(model, {value.valueSlope, value.drawSlope}, *gradient);
  return value.loss + kPolicyWeight * policy;
}

/// Visits the rows of weights that an empty cell adds up.
template <class SomeModel, class Visit>
void Pass::forEachRow(SomeModel& model, Cell cell, Visit visit) const {
  const int below = cell.row - board_.columnHeight(cell.column);
  const int parity = parityOf(board_.empties(), board_.game().height() - 1 - cell.row);
  const CellShapes shapes = seenBy(board_.toMove(), board_.shapes(squareOf(cell)));
  visit(model.depths[parity][depthClassOf(below)]);
  visit(model.margins[marginOf(cell.column, board_.game().width())]);
  for (int direction = 0; direction < 4; ++direction) {
    const int kind = (below == 0 ? kPlayableLines : kHigherLines)[direction];
    if (kind < 0) continue;
    visit(model.shapes[parity][kind][pairIn(shapes, direction) % 16]);
    visit(model.shapes[parity][kind][16 + pairIn(shapes, direction) / 16]);
  }
}

Pass::Channels& Pass::channelsOf(Cell cell) {
  return cells_[cell.column * board_.game().height() + cell.row];
}

void Pass::forward(const Model& model) {
  features_ = {};
  for (int column = 0; column < board_.game().width(); ++column) {
    Channels cell{};
    for (int row = board_.game().height() - 1; row >= board_.columnHeight(column); --row) {
      forEachLane<kChannels>([&](size_t at) { cell[at] *= model.carry[at]; });
      forEachRow(model, {column, row},
                 [&](const Channels& weights) { addScaled(cell, 1, weights); });
      channelsOf({column, row}) = cell = clipped(cell, kCellCeiling);
    }
    addScaled(features_, kPooling, cell);
  }
  const Units& bias = model.firstBias[board_.empties() & 1][roomOf(board_.empties())];
  first_ = clipped(applyLayer(model.first, bias, features_), kHiddenCeiling);
  second_ = clipped(applyLayer(model.second, model.secondBias, first_), kHiddenCeiling);
  for (const Output output : {kValue, kDraw}) {
    logits_[output] = model.outputBias[output] + dot(model.outputs[output], second_);
  }
}

double Pass::assessPolicy(const Model& model, const Target& target, Losses& losses,
                          Model* gradient) {
  MoveList moves;
  listDrops(board_, moves);
  const std::optional<Choice> choice = target.choiceAmong(moves);
  if (!choice) return 0;
  const Channels context = applyLayer(model.context, model.contextBias, first_);
  std::array<float, kMaxBoardSide> storage{};
  const std::span logits = std::span(storage).first(moves.size());
  for (int place = 0; place < moves.size(); ++place) {
    logits[place] = dot(channelsOf(cellOf(moves[place])), context);
  }
  const float top = std::ranges::max(logits);
  float total = 0;
  for (const float logit : logits) total += std::exp(logit - top);

  double loss = 0;
  Channels contextSlope{};
  for (int place = 0; place < moves.size(); ++place) {
    const Cell cell = cellOf(moves[place]);
    const float logChance = logits[place] - top - std::log(total);
    loss -= choice->shares[place] * logChance;
    const float slope = kPolicyWeight * (std::exp(logChance) - choice->shares[place]);
    addScaled(contextSlope, slope, channelsOf(cell));
    addScaled(columnSlopes_[cell.column], slope, context);
  }
  losses.addChoice(loss, logits[choice->best] == top);
  if (gradient == nullptr) return loss;
  addScaled(gradient->contextBias, 1, contextSlope);
  unapplyLayer(model.context, first_, contextSlope, gradient->context, firstSlopes_);
  return loss;
}

void Pass::backward(const Model& model, std::array<float, 2> logitSlopes, Model& gradient) {
  Units second{};
  for (const Output output : {kValue, kDraw}) {
    gradient.outputBias[output] += logitSlopes[output];
    addScaled(gradient.outputs[output], logitSlopes[output], second_);
    addScaled(second, logitSlopes[output], model.outputs[output]);
  }
  second = unclipped(second, second_, kHiddenCeiling);
  addScaled(gradient.secondBias, 1, second);
  unapplyLayer(model.second, first_, second, gradient.second, firstSlopes_);

  const Units first = unclipped(firstSlopes_, first_, kHiddenCeiling);
  addScaled(gradient.firstBias[board_.empties() & 1][roomOf(board_.empties())], 1, first);
  Channels features{};
  unapplyLayer(model.first, features_, first, gradient.first, features);
  for (int column = 0; column < board_.game().width(); ++column) {
    addScaled(columnSlopes_[column], kPooling, features);
    backwardColumn(model, column, columnSlopes_[column], gradient);
  }
}

void Pass::backwardColumn(const Model& model, int column, Channels slope, Model& gradient) {
  const int top = board_.game().height() - 1;
  for (int row = board_.columnHeight(column); row <= top; ++row) {
    slope = unclipped(slope, channelsOf({column, row}), kCellCeiling);
    forEachRow(gradient, {column, row}, [&](Channels& slopes) { addScaled(slopes, 1, slope); });
    if (row == top) break;
    const Channels& above = channelsOf({column, row + 1});
    forEachLane<kChannels>([&](size_t at) {
      gradient.carry[at] += slope[at] * above[at];
      slope[at] *= model.carry[at];
    });
  }
}

}  // namespace kinrow::gravity
