#include "tools/learning/large/towers.h"

namespace kinrow::large {
namespace {

constexpr float kCellCeiling = float{kCellLimit} / kUnit;

void fillWithZeros(CellVectors& vectors, size_t count) {
  vectors.resize(count);
  arrayOf({vectors.front().data(), count * kLanes}).setZero();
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
      stones.push({indexOf(square), board.ownerOf(square) == board.toMove() ? 0 : 1});
    }
  }
  for (int row = 0; row < game.height(); ++row) {
    for (LineBits cells = board.emptyInRow(row); cells != 0;) {
      const Square square = squareOf({popLowestIndex(cells), row});
      if (!patterns_.seesStone(square)) continue;
      live[row + 1] |= LineBits{1} << cellOf(square).column;
      empties.push({indexOf(square), rowsOf(square)});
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
      const int start = indexOf(squareOf({0, row}));
      reached.push_back({start + columns[third], start + columns[third + 1], 3 * rowThird + third});
    }
  }
}

EmbeddingView::EmbeddingView(Model& model, int index, const BoardInputs& inputs)
    : patterns_(model.patterns(index)),
      embeddings_{&model.embedding(inputs.sideOf(0), index),
                  &model.embedding(inputs.sideOf(1), index)} {}

CellVector EmbeddingView::stone(int ownerView) const {
  CellVector cell;
  for (int view = 0; view < 2; ++view) {
    half(cell, view) = vectorOf(embeddings_[view]->stones[view ^ ownerView]);
  }
  return cell;
}

void EmbeddingView::addToStone(int ownerView, const CellVector& slope) const {
  for (int view = 0; view < 2; ++view) {
    vectorOf(embeddings_[view]->stones[view ^ ownerView]).array() += half(slope, view);
  }
}

EmbeddingView::Kernel EmbeddingView::kernel() const {
  Kernel kernel;
  for (int tap = 0; tap < kTaps; ++tap) {
    for (int view = 0; view < 2; ++view) {
      half(kernel[tap], view) = vectorOf(embeddings_[view]->kernel[tap]);
    }
  }
  return kernel;
}

void EmbeddingView::addToKernel(const Kernel& slopes) const {
  for (int tap = 0; tap < kTaps; ++tap) {
    for (int view = 0; view < 2; ++view) {
      vectorOf(embeddings_[view]->kernel[tap]).array() += half(slopes[tap], view);
    }
  }
}

[[gnu::flatten]] RegionSums Tower::forward(const BoardInputs& inputs, const EmbeddingView& weights,
                                           bool isConvolved) {
  fillWithZeros(cells, inputs.indexCount());
  fillWithZeros(cellSlopes, inputs.indexCount());
  if (isConvolved) fillWithZeros(outputs, inputs.indexCount());
  for (const auto& [index, rows] : inputs.empties) {
    cells[index] = weights.sum(rows).max(0.0F).min(kCellCeiling);
  }
  for (const auto& [index, view] : inputs.stones) {
    cells[index] = weights.stone(view).max(0.0F).min(kCellCeiling);
  }
  const EmbeddingView::Kernel kernel = weights.kernel();
  const int rowStep = inputs.rowStep();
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
  const int rowStep = inputs.rowStep();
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
