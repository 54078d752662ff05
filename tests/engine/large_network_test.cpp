#include "engine/game/symmetry.h"
#include "tests/engine/graph_twin.h"
#include "tests/engine/network_twins.h"

namespace kinrow::test {
namespace {

/// The large network in plain loops, straight from the weights and with nothing incremental.
class LargeTwin {
 public:
  LargeTwin(const large::Weights& weights, const PatternBoard& board)
      : weights_(weights), board_(board), head_(weights.head(board.toMove())) {
    for (int tower = 0; tower < weights.architecture().towers; ++tower) {
      for (int index = 0; index < game().cellCount(); ++index) {
        const Cell cell = game().cellAt(index);
        cells_[tower][squareOf(cell)] =
            lanesOf([&](Side view, int channel) { return activation(tower, cell, view, channel); });
      }
    }
    applyFirstLayers();
  }

  int value() const { return pointsOfLogit(logit(head_, 0), 20); }
  double drawLogit() const { return logit(head_, 1) / 1024.0 / 1024; }
  Risks risks() const {
    if (!weights_.architecture().hasRisks) return {};
    const auto risk = [&](int output) {
      return static_cast<int8_t>(
          std::clamp(logit(weights_.riskHead(board_.toMove()), output) >> 16, -48, 48));
    };
    return {risk(0), risk(1)};
  }

  int prior(Square square, RecentMoves recent) const {
    const int policy = weights_.policyIndex();
    const Values own = lanesOf(
        [&](Side view, int channel) { return embedded(policy, cellOf(square), view, channel); });
    const Values around = convolved(0, policy, cellOf(square));
    const Values rays = weights_.architecture().hasRays ? gatedRays(cellOf(square)) : Values{};
    int64_t sum = 0;
    for (int lane = 0; lane < large::kLanes; ++lane) {
      const int64_t context =
          weighted(first_, head_.context, lane) + biasOf(head_.contextBias[lane]);
      sum += std::max<int>(static_cast<int16_t>((own[lane] >> 2) + around[lane] + rays[lane]), 0) *
             int64_t{scaled(context, -large::kHiddenLimit, large::kHiddenLimit)};
    }
    int prior = static_cast<int32_t>(sum) >> 12;
    for (int age = 0; age < 2; ++age) {
      prior += head_.nearRecentMove[age][offsetKindOf(cellOf(square) - cellOf(recent[age]))] >> 4;
    }
    return prior;
  }

 private:
  using Values = GraphTwin::Values;

  const Game& game() const { return board_.game(); }

  template <class ValueOf>
  Values lanesOf(ValueOf valueOf) const {
    Values values{};
    for (int lane = 0; lane < large::kLanes; ++lane) {
      const Side view = lane < large::kChannels ? board_.toMove() : opponent(board_.toMove());
      values[lane] = valueOf(view, lane % large::kChannels);
    }
    return values;
  }

  /// The number of half a line pattern, and whether it has a stone.
  std::pair<int, bool> halfOf(Cell cell, Cell step, Side view) const {
    int shorter = 0;
    int digits = 0;
    for (int distance = 1, unit = 1; distance <= 4; ++distance, unit *= 3) {
      if (!game().contains(cell + distance * step)) break;
      shorter += unit;
      const Square square = squareOf(cell + distance * step);
      if (!board_.isEmpty(square)) digits += unit * (board_.ownerOf(square) == view ? 1 : 2);
    }
    return {shorter + digits, digits != 0};
  }

  int embedded(int index, Cell cell, Side view, int channel) const {
    const auto& rows = weights_.embedding(view, index);
    const Square square = squareOf(cell);
    int sum = rows.threats[large::threatPairOf(board_.threat(view, square),
                                               board_.threat(opponent(view), square))][channel];
    for (int direction = 0; direction < 4; ++direction) {
      const Cell step = kDirections[direction];
      const int pattern =
          undirectedPatternOf(halfOf(cell, step, view).first, halfOf(cell, -1 * step, view).first);
      sum += weights_.patterns(index)[pattern][channel];
      sum += rows.shapes[direction / 2][pairIn(seenBy(view, board_.shapes(square)), direction)]
                        [channel];
    }
    return static_cast<int16_t>(sum);
  }

  int activation(int tower, Cell cell, Side view, int channel) const {
    int sum = 0;
    if (!board_.isEmpty(squareOf(cell))) {
      const int whose = board_.ownerOf(squareOf(cell)) == view ? 0 : 1;
      sum = weights_.embedding(view, tower).stones[whose][channel];
    } else if (std::ranges::any_of(kDirections, [&](Cell step) {
                 return halfOf(cell, step, view).second || halfOf(cell, -1 * step, view).second;
               })) {
      sum = embedded(tower, cell, view, channel);
    }
    return std::clamp(sum, 0, large::kCellLimit);
  }

  /// A tower's cells around this one, under the kernel of the embedding with this index.
  Values convolved(int tower, int index, Cell centre) const {
    std::array<Values, 3> rings{};
    for (int row = -1; row <= 1; ++row) {
      for (int column = -1; column <= 1; ++column) {
        const Cell cell = centre + Cell{column, row};
        for (int lane = 0; game().contains(cell) && lane < large::kLanes; ++lane) {
          rings[std::abs(row) + std::abs(column)][lane] += cells_[tower][squareOf(cell)][lane];
        }
      }
    }
    return lanesOf([&](Side view, int channel) {
      const auto& kernel = weights_.embedding(view, index).kernel;
      const int lane = channel + (view == board_.toMove() ? 0 : large::kChannels);
      int sum = -(kernel[large::kThreshold][channel] >> 2);
      for (int ring = 0; ring < 3; ++ring)
        sum += (rings[ring][lane] * kernel[ring][channel] + 2048) >> 12;
      return sum;
    });
  }

  Values gatedRays(Cell move) const {
    return lanesOf([&](Side view, int channel) {
      const auto& gates = weights_.rayGates(view);
      const int lane = channel + (view == board_.toMove() ? 0 : large::kChannels);
      int total = 0;
      for (int ray = 0; ray < 8; ++ray) {
        const Cell step = (ray < 4 ? 1 : -1) * kDirections[ray % 4];
        int sum = 0;
        for (int distance = 1; distance <= 4 && game().contains(move + distance * step);
             ++distance) {
          sum += cells_[0][squareOf(move + distance * step)][lane];
        }
        const int gate =
            gates.shapes[pairIn(seenBy(view, board_.shapes(squareOf(move))), ray % 4)][channel] +
            gates.halves[halfOf(move, step, view).first][channel];
        total += (sum * static_cast<int16_t>(8 * gate) + (1 << 14)) >> 15;
      }
      return total;
    });
  }

  std::array<Values, large::kRegions> regionsOf(int tower) const {
    const auto thirdOf = [](int place, int length) {
      const int outer = (length + 1) / 3;
      return place < outer ? 0 : place < length - outer ? 1 : 2;
    };
    const bool isConvolved = tower < weights_.architecture().convolved;
    std::array<Values, large::kRegions> regions{};
    for (int index = 0; index < game().cellCount(); ++index) {
      const Cell cell = game().cellAt(index);
      Values& sums =
          regions[3 * thirdOf(cell.row, game().height()) + thirdOf(cell.column, game().width())];
      const Values outputs =
          isConvolved ? convolved(tower, tower, cell) : cells_[tower][squareOf(cell)];
      for (int lane = 0; lane < large::kLanes; ++lane) {
        const int output = isConvolved ? std::max(outputs[lane], 0) : outputs[lane] >> 2;
        sums[lane] = std::min(sums[lane] + output, INT16_MAX);
      }
    }
    return regions;
  }

  void applyFirstLayers() {
    Array2d<int64_t, large::kRegions, large::kRegionUnits> units{};
    std::array<int64_t, large::kHiddenUnits> sums{};
    for (int tower = 0; tower < weights_.architecture().towers; ++tower) {
      const auto& pooling = weights_.pooling(board_.toMove(), tower);
      const auto regions = regionsOf(tower);
      Values whole{};
      for (int region = 0; region < large::kRegions; ++region) {
        for (int lane = 0; lane < large::kLanes; ++lane) {
          whole[lane] = std::min(whole[lane] + (regions[region][lane] >> 2), INT16_MAX);
        }
        for (int unit = 0; unit < large::kRegionUnits; ++unit) {
          units[region][unit] +=
              weighted(regions[region], pooling.regions[large::regionKindOf(region)], unit);
        }
      }
      for (int unit = 0; unit < large::kHiddenUnits; ++unit)
        sums[unit] += weighted(whole, pooling.board, unit);
    }
    if (weights_.architecture().graphLayers > 0) {
      const GraphTwin graph(weights_, board_, cells_[0]);
      for (int unit = 0; unit < large::kHiddenUnits; ++unit) sums[unit] += graph.pooled(unit);
    }
    std::array<int, large::kHeadInputs> inputs{};
    for (int region = 0; region < large::kRegions; ++region) {
      const int kind = large::regionKindOf(region);
      for (int unit = 0; unit < large::kRegionUnits; ++unit) {
        inputs[kind * large::kRegionUnits + unit] += scaled(
            units[region][unit] + biasOf(head_.regionBias[kind][unit]), 0, large::kRegionUnitLimit);
      }
    }
    std::ranges::copy(large::roomFeaturesOf(game().cellCount(), board_.empties()),
                      inputs.end() - 2);
    for (int unit = 0; unit < large::kHiddenUnits; ++unit) {
      first_[unit] =
          scaled(sums[unit] + weighted(inputs, head_.first, unit) + biasOf(head_.firstBias[unit]),
                 0, large::kHiddenLimit);
    }
  }

  int32_t logit(const auto& last, int output) const {
    int64_t sum = biasOf(last.outputBias[output]);
    for (int unit = 0; unit < large::kHiddenUnits; ++unit) {
      const int64_t second = weighted(first_, head_.second, unit) + biasOf(head_.secondBias[unit]);
      sum += int64_t{last.outputs[output][unit]} * scaled(second, 0, large::kHiddenLimit);
    }
    return static_cast<int32_t>(sum);
  }

  template <class Inputs, class Matrix>
  static int64_t weighted(const Inputs& inputs, const Matrix& matrix, int output) {
    int64_t sum = 0;
    for (size_t input = 0; input < inputs.size(); ++input)
      sum += int64_t{inputs[input]} * matrix[input][output];
    return sum;
  }
  static int64_t biasOf(int weight) { return int64_t{weight} * 1024; }
  static int scaled(int64_t sum, int least, int most) {
    return std::clamp(static_cast<int32_t>(sum) >> 10, least, most);
  }

  const large::Weights& weights_;
  const PatternBoard& board_;
  const large::Head<int16_t>& head_;
  std::vector<std::vector<Values>> cells_{large::kMostTowers, std::vector<Values>(kSquareCount)};
  std::array<int, large::kHiddenUnits> first_{};
};

large::Weights noiseFor(const large::Architecture& architecture, bool sidesDiffer, int largest) {
  Random random(6);
  large::Weights weights(architecture, sidesDiffer);
  for (int16_t& weight : weights.values())
    weight = static_cast<int16_t>(random.below(2 * largest + 1) - largest);
  return weights;
}

large::Weights embeddedLarge(const Game& game) {
  return std::get<large::Weights>(Weights::embeddedFor(game).values);
}

TEST(LargeNetwork, EveryKernelAgreesWithThePlainTwin) {
  const Game renju = Game::parse("renju");
  const large::Architecture& narrow = large::Architecture::all().front();
  for (const InstructionSet set : runnableInstructionSets()) {
    const auto expectAgreement = [&](const large::Weights& weights, const char* game) {
      expectTwinsAgree<large::Network, LargeTwin>(weights, Game::parse(game), set);
    };
    expectAgreement(embeddedLarge(renju), "renju");
    expectAgreement(noiseFor(narrow, false, 300), "caro:26x7");
    expectAgreement(noiseFor(narrow, true, 300), "freestyle:2x9");
    // Sums of such weights saturate and wrap around.
    expectAgreement(noiseFor(narrow, true, large::kWeightLimit), "standard:10x8");
  }
}

TEST(LargeNetwork, EveryArchitectureAgreesWithThePlainTwin) {
  for (const large::Architecture& architecture : large::Architecture::all()) {
    SCOPED_TRACE(architecture.name);
    expectTwinsAgree<large::Network, LargeTwin>(noiseFor(architecture, true, 300),
                                                Game::parse("freestyle:7x8"), bestInstructionSet());
  }
}

TEST(LargeNetwork, ValuesEveryMirrorImageAndRotationAlike) {
  const Game game = Game::parse("freestyle:20x20");
  const auto network = std::make_unique<large::Network>(embeddedLarge(game), bestInstructionSet());
  PatternBoard board(game);
  large::LargeEvaluator evaluator(*network, board);
  Random random(7);
  std::set<int> values;
  for (GameState state(game); state.moves().size() < 20 && !state.isOver();
       state.play(crowdedMove(state, random))) {
    std::set<int> ofImages;
    for (int symmetry = 0; symmetry < symmetryCount(game); ++symmetry) {
      Position image(game);
      for (const Cell move : state.moves()) image.place(transform(game, symmetry, move));
      board.reset(image);
      evaluator.reset();
      ofImages.insert(evaluator.value());
    }
    EXPECT_EQ(ofImages.size(), 1U) << toString(state.moves());
    values.merge(ofImages);
  }
  EXPECT_GT(values.size(), 10U);
}

}  // namespace
}  // namespace kinrow::test
