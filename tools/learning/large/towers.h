#pragma once

#include <vector>

#include "tools/learning/large/model.h"

// The trainer's passes through the layers that have a vector for each cell. Here the lanes are the
// mover's channels, and then the opponent's.

namespace kinrow::large {

using CellVector = Eigen::Array<float, kLanes, 1>;
using CellVectors = std::vector<CellVector, CacheAligned<CellVector>>;

/// The mover's channels for view 0, and the opponent's for 1.
template <class Cell>
auto viewOf(Cell& cell, int view) {
  return cell.template segment<kChannels>(view * kChannels);
}

/// A position as the network reads it.
class BoardInputs {
 public:
  /// The rows of an empty cell, for the mover's view and for the opponent's.
  struct Rows {
    Array2d<uint16_t, 2, 4> patterns;
    std::array<CellShapes, 2> shapes;
    std::array<int, 2> threats;
  };

  /// The halves of an empty cell's lines, for each view: along each direction, and against it.
  using Rays = Array2d<uint8_t, 2, 8>;

  struct EmptyCell {
    int index;
    Rows rows;
  };

  struct StoneCell {
    int index;

    /// 0 for the mover's.
    int view;
  };

  /// The cells of a row from `first` to before `end`, which lie in one region.
  struct Strip {
    int first;
    int end;
    int region;
  };

  explicit BoardInputs(const Game& game) : board(game), layout(game), patterns_(game) {}

  /// Call once the board is set up.
  void read();

  Side sideOf(int view) const { return view == 0 ? board.toMove() : opponent(board.toMove()); }

  [[gnu::always_inline]] Rows rowsOf(Square square) const {
    const CellPatterns patterns = patterns_.of(square);
    const auto seen = [&](int view) {
      const std::array<uint16_t, kPatterns>& numbers = *numbers_[view];
      return std::array{numbers[patternIn(patterns, 0)], numbers[patternIn(patterns, 1)],
                        numbers[patternIn(patterns, 2)], numbers[patternIn(patterns, 3)]};
    };
    const Threat own = board.threat(sideOf(0), square);
    const Threat other = board.threat(sideOf(1), square);
    return {{seen(0), seen(1)},
            {seenBy(sideOf(0), board.shapes(square)), seenBy(sideOf(1), board.shapes(square))},
            {threatPairOf(own, other), threatPairOf(other, own)}};
  }

  Rays raysOf(Square square) const;
  const LinePatterns& patterns() const { return patterns_; }

  PatternBoard board;
  CellLayout layout;

  /// Only the empty cells that see a stone; the others are zero.
  FixedVector<EmptyCell, kMaxCells> empties;
  FixedVector<StoneCell, kMaxCells> stones;

  /// All the cells on which a convolution may give more than zero.
  std::vector<Strip> reached;

 private:
  LinePatterns patterns_;
  std::array<const std::array<uint16_t, kPatterns>*, 2> numbers_{};
};

/// The sum of an empty cell's rows in one embedding, and its backward pass.
class EmbeddingView {
 public:
  /// Over a model to sum rows, or over a gradient to add to them.
  EmbeddingView(Model& model, int index, const BoardInputs& inputs);

  CellVector sum(const BoardInputs::Rows& rows) const {
    CellVector sum = CellVector::Zero();
    forEachRow(rows, [&](int view, auto row) { viewOf(sum, view) += row.array(); });
    return sum;
  }
  void add(const BoardInputs::Rows& rows, const CellVector& slope) const {
    forEachRow(rows, [&](int view, auto row) { row.array() += viewOf(slope, view); });
  }

  CellVector stone(int ownerView) const;
  void addToStone(int ownerView, const CellVector& slope) const;

  using Kernel = std::array<CellVector, kTaps>;
  Kernel kernel() const;
  void addToKernel(const Kernel& slopes) const;

 private:
  template <class Visit>
  void forEachRow(const BoardInputs::Rows& rows, Visit visit) const {
#pragma GCC unroll 2
    for (int view = 0; view < 2; ++view) {
      Embedding<float>& embedding = *embeddings_[view];
#pragma GCC unroll 4
      for (int direction = 0; direction < 4; ++direction) {
        const ShapePair pair = pairIn(rows.shapes[view], direction);
        visit(view, vectorOf(patterns_[rows.patterns[view][direction]]));
        visit(view, vectorOf(embedding.shapes[lineKindOf(direction)][pair]));
      }
      visit(view, vectorOf(embedding.threats[rows.threats[view]]));
    }
  }

  PatternRows<float>& patterns_;
  std::array<Embedding<float>*, 2> embeddings_;
};

/// The sums that a symmetric 3x3 kernel weighs.
struct Neighbours {
  Neighbours(const CellVector* cell, int rowStep)
      : centre(*cell),
        orthogonal(cell[-1] + cell[1] + cell[-rowStep] + cell[rowStep]),
        diagonal(cell[-rowStep - 1] + cell[-rowStep + 1] + cell[rowStep - 1] + cell[rowStep + 1]) {}

  CellVector weighedBy(const EmbeddingView::Kernel& kernel) const {
    return centre * kernel[kCentre] + orthogonal * kernel[kOrthogonal] +
           diagonal * kernel[kDiagonal];
  }

  /// Adds each sum, times the factor, to its tap.
  void addTo(EmbeddingView::Kernel& slopes, const CellVector& factor) const {
    slopes[kCentre] += centre * factor;
    slopes[kOrthogonal] += orthogonal * factor;
    slopes[kDiagonal] += diagonal * factor;
  }

  CellVector centre;
  CellVector orthogonal;
  CellVector diagonal;
};

/// The gated sums of the cells on a move's rays, and their backward pass.
class RayView {
 public:
  /// Over a model, or over a gradient.
  RayView(Model& model, const BoardInputs& inputs)
      : inputs_(inputs),
        gates_{&model.rayGates(inputs.sideOf(0)), &model.rayGates(inputs.sideOf(1))} {}

  CellVector sum(Square move, const BoardInputs::Rows& rows, const CellVectors& cells) const;
  void backward(Square move, const BoardInputs::Rows& rows, const CellVectors& cells,
                const CellVector& slope, CellVectors& cellSlopes, const RayView& gradient) const;

 private:
  template <class Visit>
  void forEachRay(Square move, const BoardInputs::Rows& rows, const CellVectors& cells,
                  Visit visit) const;

  const BoardInputs& inputs_;
  std::array<RayGates<float>*, 2> gates_;
};

constexpr float kPooling = 1.0F / (1 << kPoolingShift);

template <class Values>
auto clipped(const Values& values, float most) {
  return values.cwiseMax(0.0F).cwiseMin(most);
}

/// The slope where the value lies between 0 and `most`, and 0 where it was clipped.
template <class Slope, class Value>
auto unclipped(const Slope& slope, const Value& value, float most = 1e9F) {
  // Eigen 3.4 does not vectorise select().
  constexpr float kSteep = 1e9F;
  return slope * (kSteep * value.min(most - value)).max(0.0F).min(1.0F);
}

using RegionSums = Eigen::Matrix<float, kLanes, kRegions>;

/// One tower's way from the board to its regions' sums, and back.
struct Tower {
  RegionSums forward(const BoardInputs& inputs, const EmbeddingView& weights, bool isConvolved);

  /// Adds to the gradient. `cellSlopes` already has what the policy asks of each cell.
  void backward(const BoardInputs& inputs, const EmbeddingView& weights, bool isConvolved,
                const RegionSums& regionSlopes, const EmbeddingView& gradient);

  CellVectors cells;
  CellVectors cellSlopes;

  /// The convolution's outputs, and on the way back their slopes.
  CellVectors outputs;
};

}  // namespace kinrow::large
