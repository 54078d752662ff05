#include "tools/learning/large/towers.h"

namespace kinrow::large {
namespace {

constexpr float kCellCeiling = float{kCellLimit} / kUnit;

/// Nothing is read from the rows of the border but the zeros that they begin with.
void fillWithZeros(CellVectors& vectors, const BoardInputs& inputs) {
  vectors.resize(inputs.layout.size(), CellVector::Zero());
  const size_t count = size_t{kLanes} * inputs.layout.rowStep() * inputs.board.game().height();
  arrayOf({vectors[inputs.layout.indexOf(0)].data(), count}).setZero();
}

}  // namespace

void BoardInputs::read() {
  const Game& game = board.game();
  numbers_ = {&undirectedPatternsFor(sideOf(0)), &undirectedPatternsFor(sideOf(1))};
  patterns_.clear();
  empties.clear();
  stones.clear();
  reached.clear();
  std::array<LineBits, kMaxBoardSide + 2> live{};
  for (int row = 0; row < game.height(); ++row) {
    live[row + 1] = board.lines().stones(kX, row) | board.lines().stones(kO, row);
    for (LineBits cells = live[row + 1]; cells != 0;) {
      const Square square = squareOf({popLowestIndex(cells), row});
      patterns_.add(square, board.ownerOf(square));
      stones.push({layout.indexOf(square), board.ownerOf(square) == board.toMove() ? 0 : 1});
    }
  }
  for (int row = 0; row < game.height(); ++row) {
    for (LineBits cells = board.emptyInRow(row); cells != 0;) {
      const Square square = squareOf({popLowestIndex(cells), row});
      if (!patterns_.seesStone(square)) continue;
      live[row + 1] |= LineBits{1} << cellOf(square).column;
      empties.push({layout.indexOf(square), rowsOf(square)});
    }
  }
  const std::array<int, 4> rows = thirdsOf(game.height());
  const std::array<int, 4> columns = thirdsOf(game.width());
  for (int row = 0; row < game.height(); ++row) {
    const LineBits band = live[row] | live[row + 1] | live[row + 2];
    const LineBits cells = band | band << 1 | band >> 1;
    const int rowThird = (row >= rows[1] ? 1 : 0) + (row >= rows[2] ? 1 : 0);
    for (int third = 0; third < 3; ++third) {
      if ((cells & ((1U << columns[third + 1]) - (1U << columns[third]))) == 0) continue;
      const int start = layout.indexOf(squareOf({0, row}));
      reached.push_back({start + columns[third], start + columns[third + 1], 3 * rowThird + third});
    }
  }
}

BoardInputs::Rays BoardInputs::raysOf(Square square) const {
  Rays rays;
  for (int view = 0; view < 2; ++view) {
    const std::array<uint8_t, kHalfPatterns>& seen = halvesFor(sideOf(view));
    for (int ray = 0; ray < 8; ++ray) {
      rays[view][ray] = seen[halvesOf(patternIn(patterns_.of(square), ray / 2))[ray % 2]];
    }
  }
  return rays;
}

EmbeddingView::EmbeddingView(Model& model, int index, const BoardInputs& inputs)
    : patterns_(model.patterns(index)),
      embeddings_{&model.embedding(inputs.sideOf(0), index),
                  &model.embedding(inputs.sideOf(1), index)} {}

CellVector EmbeddingView::stone(int ownerView) const {
  CellVector cell;
  for (int view = 0; view < 2; ++view) {
    viewOf(cell, view) = vectorOf(embeddings_[view]->stones[view ^ ownerView]);
  }
  return cell;
}

void EmbeddingView::addToStone(int ownerView, const CellVector& slope) const {
  for (int view = 0; view < 2; ++view) {
    vectorOf(embeddings_[view]->stones[view ^ ownerView]).array() += viewOf(slope, view);
  }
}

EmbeddingView::Kernel EmbeddingView::kernel() const {
  Kernel kernel;
  for (int tap = 0; tap < kTaps; ++tap) {
    for (int view = 0; view < 2; ++view) {
      viewOf(kernel[tap], view) = vectorOf(embeddings_[view]->kernel[tap]);
    }
  }
  return kernel;
}

void EmbeddingView::addToKernel(const Kernel& slopes) const {
  for (int tap = 0; tap < kTaps; ++tap) {
    for (int view = 0; view < 2; ++view) {
      vectorOf(embeddings_[view]->kernel[tap]).array() += viewOf(slopes[tap], view);
    }
  }
}

/// Gives each ray's step, its sum and gate, and the numbers of that gate's rows.
template <class Visit>
void RayView::forEachRay(Square move, const BoardInputs::Rows& rows, const CellVectors& cells,
                         Visit visit) const {
  const BoardInputs::Rays rays = inputs_.raysOf(move);
  const CellVector* const cell = &cells[inputs_.layout.indexOf(move)];
#pragma GCC unroll 8
  for (int ray = 0; ray < 8; ++ray) {
    const int step = (ray % 2 == 0 ? 1 : -1) * inputs_.layout.stepOf(ray / 2);
    CellVector sum = CellVector::Zero();
    for (int distance = 1; distance <= kPatternReach; ++distance) sum += cell[distance * step];
    const std::array pairs{pairIn(rows.shapes[0], ray / 2), pairIn(rows.shapes[1], ray / 2)};
    const std::array halves{rays[0][ray], rays[1][ray]};
    CellVector gate;
    for (int view = 0; view < 2; ++view) {
      viewOf(gate, view) = vectorOf(gates_[view]->shapes[pairs[view]]) +
                           vectorOf(gates_[view]->halves[halves[view]]);
    }
    visit(step, sum, gate, pairs, halves);
  }
}

CellVector RayView::sum(Square move, const BoardInputs::Rows& rows,
                        const CellVectors& cells) const {
  CellVector total = CellVector::Zero();
  forEachRay(move, rows, cells, [&](int, const CellVector& sum, const CellVector& gate, auto...) {
    total += sum * gate;
  });
  return total;
}

void RayView::backward(Square move, const BoardInputs::Rows& rows, const CellVectors& cells,
                       const CellVector& slope, CellVectors& cellSlopes,
                       const RayView& gradient) const {
  CellVector* const cell = &cellSlopes[inputs_.layout.indexOf(move)];
  const auto back = [&](int step, const CellVector& sum, const CellVector& gate, auto pairs,
                        auto halves) {
    const CellVector ofSum = slope * gate;
    for (int distance = 1; distance <= kPatternReach; ++distance) cell[distance * step] += ofSum;
    const CellVector ofGate = slope * sum;
    for (int view = 0; view < 2; ++view) {
      const auto half = viewOf(ofGate, view);
      vectorOf(gradient.gates_[view]->shapes[pairs[view]]).array() += half;
      vectorOf(gradient.gates_[view]->halves[halves[view]]).array() += half;
    }
  };
  forEachRay(move, rows, cells, back);
}

[[gnu::flatten]] RegionSums Tower::forward(const BoardInputs& inputs, const EmbeddingView& weights,
                                           bool isConvolved) {
  fillWithZeros(cells, inputs);
  fillWithZeros(cellSlopes, inputs);
  if (isConvolved) fillWithZeros(outputs, inputs);
  for (const auto& [index, rows] : inputs.empties) {
    cells[index] = weights.sum(rows).max(0.0F).min(kCellCeiling);
  }
  for (const auto& [index, view] : inputs.stones) {
    cells[index] = weights.stone(view).max(0.0F).min(kCellCeiling);
  }
  const EmbeddingView::Kernel kernel = weights.kernel();
  const int rowStep = inputs.layout.rowStep();
  RegionSums sums = RegionSums::Zero();
  for (const auto [first, end, region] : inputs.reached) {
    CellVector sum = CellVector::Zero();
    for (int index = first; index < end; ++index) {
      if (isConvolved) {
        outputs[index] =
            (Neighbours(&cells[index], rowStep).weighedBy(kernel) - kernel[kThreshold]).max(0.0F);
      }
      sum += isConvolved ? outputs[index] : cells[index];
    }
    sums.col(region).array() += sum;
  }
  return sums;
}

[[gnu::flatten]] void Tower::backward(const BoardInputs& inputs, const EmbeddingView& weights,
                                      bool isConvolved, const RegionSums& regionSlopes,
                                      const EmbeddingView& gradient) {
  EmbeddingView::Kernel kernelSlopes;
  kernelSlopes.fill(CellVector::Zero());
  for (const auto [first, end, region] : inputs.reached) {
    const CellVector slope = regionSlopes.col(region);
    for (int index = first; index < end; ++index) {
      if (isConvolved) {
        outputs[index] = unclipped(slope, outputs[index]);
        kernelSlopes[kThreshold] -= outputs[index];
      } else {
        cellSlopes[index] += slope;
      }
    }
  }
  // The kernel is symmetric, so the way back through it is the same convolution.
  const EmbeddingView::Kernel kernel = weights.kernel();
  const int rowStep = inputs.layout.rowStep();
  const auto slopeAt = [&](int index) -> CellVector {
    if (!isConvolved) return cellSlopes[index];
    const Neighbours slopes(&outputs[index], rowStep);
    slopes.addTo(kernelSlopes, cells[index]);
    return cellSlopes[index] + slopes.weighedBy(kernel);
  };
  for (const auto& [index, rows] : inputs.empties) {
    gradient.add(rows, unclipped(slopeAt(index), cells[index], kCellCeiling));
  }
  // The optimiser keeps the stones' rows within the clipping.
  for (const auto& [index, view] : inputs.stones) gradient.addToStone(view, slopeAt(index));
  gradient.addToKernel(kernelSlopes);
}

}  // namespace kinrow::large
