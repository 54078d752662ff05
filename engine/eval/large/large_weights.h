#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/assertion.h"
#include "engine/base/cache_aligned.h"
#include "engine/eval/features.h"
#include "engine/eval/large/threat_graph.h"

// The network for five in a row; docs/network.md has a picture. It is made of towers. In each, a
// cell adds up rows of weights for its lines, is mixed with its neighbours, and is summed over the
// nine regions of the board. Some layers over the threat graph may follow the first tower. One head
// turns all the sums into a value.

namespace kinrow::large {

/// Its patterns are as long as a five.
constexpr int kLargeK = kPatternReach + 1;

/// A tower has this many channels for each side's view of the board.
constexpr int kChannels = 16;
constexpr int kLanes = 2 * kChannels;
constexpr int kMostTowers = 3;
constexpr int kMostGraphLayers = 2;
constexpr int kRegionUnits = 16;
constexpr int kHiddenUnits = 32;

/// Regions are a third of each side. The centre, the edges and the corners each share weights.
constexpr int kRegions = 9;
constexpr int kRegionKinds = 3;
constexpr int regionKindOf(int region) {
  return (region / 3 != 1 ? 1 : 0) + (region % 3 != 1 ? 1 : 0);
}

/// Where the thirds of a side begin and end.
constexpr std::array<int, 4> thirdsOf(int length) {
  return {0, (length + 1) / 3, length - (length + 1) / 3, length};
}

/// Weights and activations are multiples of 1 / kUnit.
constexpr int kShift = 10;
constexpr int kUnit = 1 << kShift;
constexpr int kWeightLimit = 4 * kUnit - 1;
constexpr int kCellLimit = 2 * kUnit;
constexpr int kNodeLimit = 8 * kUnit - 1;
constexpr int kRegionUnitLimit = 8 * kUnit - 1;
constexpr int kHiddenLimit = 32 * kUnit - 1;

/// A region's feature is its sum shifted down by this, and the board's by this again.
constexpr int kPoolingShift = 2;

/// The head also sees how full the board is, and how much room is left.
constexpr int kHeadInputs = kRegionKinds * kRegionUnits + 2;
constexpr std::array<int, 2> roomFeaturesOf(int cells, int empties) {
  return {4 * kUnit * (cells - empties) / cells, std::min(empties, 256) * kUnit / 128};
}

constexpr int kThreatKinds = static_cast<int>(Threat::kFive) + 1;
constexpr int threatPairOf(Threat own, Threat other) {
  return static_cast<int>(own) * kThreatKinds + static_cast<int>(other);
}

/// Where a square lies among the vectors of a board's cells. Around the board is a border of zeros,
/// so no convolution or ray has to mind the edge.
class CellLayout {
 public:
  explicit CellLayout(const Game& game) : rowStep_(game.width() + kBorder), rows_(game.height()) {}

  int rowStep() const { return rowStep_; }
  int stepOf(int direction) const {
    return kDirections[direction].row * rowStep_ + kDirections[direction].column;
  }
  int indexOf(Square square) const {
    return ((square >> 5) + kBorder) * rowStep_ + (square & 31) + kBorder;
  }
  int size() const { return (rows_ + 2 * kBorder) * rowStep_ + kBorder; }

 private:
  static constexpr int kBorder = kPatternReach;

  int rowStep_;
  int rows_;
};

/// The terms of a symmetric 3x3 depthwise convolution.
enum Tap : uint8_t { kCentre, kOrthogonal, kDiagonal, kThreshold, kTaps };

struct Architecture {
  static std::span<const Architecture> all();

  /// Null for a name that is not one of them.
  static const Architecture* named(std::string_view name);

  /// Whether it has every part of the other, so that its training can go on from that one's
  /// weights.
  bool contains(const Architecture& other) const {
    return towers >= other.towers && std::min(convolved, other.towers) == other.convolved &&
           (hasRays || !other.hasRays) && (hasRisks || !other.hasRisks) &&
           graphLayers >= other.graphLayers;
  }

  std::string_view name;
  int towers;

  /// The first of the towers have a convolution.
  int convolved;

  /// Whether a move's prior also sees the cells along its lines.
  bool hasRays = false;

  bool hasRisks = false;
  int graphLayers = 0;
};

// The weights are integers in the engine and floats in the trainer. Everything is as the side that
// owns the weights sees it: its own stones, shapes and channels come first.

template <class T>
using PatternRows = Array2d<T, kUndirectedPatterns, kChannels>;

template <class T>
struct Embedding {
  std::array<Array2d<T, 256, kChannels>, 2> shapes;
  Array2d<T, kThreatKinds * kThreatKinds, kChannels> threats;

  /// For a cell with an own and an enemy stone.
  Array2d<T, 2, kChannels> stones;
  Array2d<T, kTaps, kChannels> kernel;
};

/// What the sum of the cells on each of a move's eight rays is multiplied by: one row for the
/// shapes on that line, plus one for the stones on the ray.
template <class T>
struct RayGates {
  Array2d<T, 256, kChannels> shapes;
  Array2d<T, kHalfPatterns, kChannels> halves;
};

/// The ways into the layers over the threat graph, and out of them.
template <class T>
struct GraphEnds {
  // A node begins with its rows, plus its cell of the first tower times these factors.
  Array2d<T, 256, kChannels> shapes;
  Array2d<T, kThreatKinds * kThreatKinds, kChannels> threats;
  std::array<T, kChannels> cell;

  // From the sum of the nodes, and from the most that any has in each lane.
  Array2d<T, kLanes, kHiddenUnits> totals;
  Array2d<T, kLanes, kHiddenUnits> peaks;
};

/// Each node adds its neighbours' lanes times their links' gates, and then mixes its lanes.
template <class T>
struct GraphLayer {
  Array2d<T, kLinkKinds, kChannels> links;
  Array2d<T, kLanes, kLanes> mix;
  std::array<T, kLanes> bias;
};

template <class T>
struct Pooling {
  std::array<Array2d<T, kLanes, kRegionUnits>, kRegionKinds> regions;
  Array2d<T, kLanes, kHiddenUnits> board;
};

/// The head gives the first two, and the risk head the others.
enum Output : uint8_t { kValue, kDraw, kUpside, kDownside, kOutputs };

template <class T>
struct RiskHead {
  Array2d<T, 2, kHiddenUnits> outputs;
  std::array<T, 2> outputBias;
};

template <class T>
struct Head {
  Array2d<T, kRegionKinds, kRegionUnits> regionBias;
  Array2d<T, kHeadInputs, kHiddenUnits> first;
  std::array<T, kHiddenUnits> firstBias;
  Array2d<T, kHiddenUnits, kHiddenUnits> second;
  std::array<T, kHiddenUnits> secondBias;
  Array2d<T, kHiddenUnits, kLanes> context;
  std::array<T, kLanes> contextBias;
  Array2d<T, 2, kHiddenUnits> outputs;
  std::array<T, 2> outputBias;
  Array2d<T, 2, kOffsetKinds> nearRecentMove;
};

/// All the weights as one list, in the order of the file, with a view of each part. The embeddings
/// are those of the towers, and then one for the policy. Unless the sides differ, as they do in
/// Renju, both use the same weights; the pattern rows they always share.
template <class T>
class Parameters {
 public:
  /// All zero.
  Parameters(const Architecture& architecture, bool sidesDiffer)
      : architecture_(&architecture),
        sidesDiffer_(sidesDiffer),
        values_(sideStart(kX) + (sidesDiffer ? 2 : 1) * sideSize()) {}

  const Architecture& architecture() const { return *architecture_; }
  bool sidesDiffer() const { return sidesDiffer_; }
  int policyIndex() const { return architecture_->towers; }

  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }

  /// The values that belong to one side, and those that come before them.
  std::span<T> valuesOf(Side side) { return values().subspan(sideStart(side), sideSize()); }
  size_t sharedCount() const { return sideStart(kX); }

  const PatternRows<T>& patterns(int index) const {
    return part<PatternRows<T>>(index * kSize<PatternRows<T>>);
  }
  const Embedding<T>& embedding(Side side, int index) const {
    return part<Embedding<T>>(sideStart(side) + index * kSize<Embedding<T>>);
  }
  const Pooling<T>& pooling(Side side, int tower) const {
    return part<Pooling<T>>(sideStart(side) + embeddingsSize() + tower * kSize<Pooling<T>>);
  }
  const RayGates<T>& rayGates(Side side) const {
    KINROW_ASSERT(architecture_->hasRays);
    return part<RayGates<T>>(sideStart(side) + towersSize());
  }
  const GraphEnds<T>& graphEnds(Side side) const {
    KINROW_ASSERT(architecture_->graphLayers > 0);
    return part<GraphEnds<T>>(sideStart(side) + graphStart());
  }
  const GraphLayer<T>& graphLayer(Side side, int layer) const {
    KINROW_ASSERT(layer < architecture_->graphLayers);
    return part<GraphLayer<T>>(sideStart(side) + graphStart() + graphSize(layer));
  }
  const RiskHead<T>& riskHead(Side side) const {
    KINROW_ASSERT(architecture_->hasRisks);
    return part<RiskHead<T>>(sideStart(side) + sideSize() - kSize<Head<T>> - kSize<RiskHead<T>>);
  }
  const Head<T>& head(Side side) const {
    return part<Head<T>>(sideStart(side) + sideSize() - kSize<Head<T>>);
  }

  PatternRows<T>& patterns(int index) { return own(std::as_const(*this).patterns(index)); }
  Embedding<T>& embedding(Side side, int index) {
    return own(std::as_const(*this).embedding(side, index));
  }
  Pooling<T>& pooling(Side side, int tower) {
    return own(std::as_const(*this).pooling(side, tower));
  }
  RayGates<T>& rayGates(Side side) { return own(std::as_const(*this).rayGates(side)); }
  GraphEnds<T>& graphEnds(Side side) { return own(std::as_const(*this).graphEnds(side)); }
  GraphLayer<T>& graphLayer(Side side, int layer) {
    return own(std::as_const(*this).graphLayer(side, layer));
  }
  RiskHead<T>& riskHead(Side side) { return own(std::as_const(*this).riskHead(side)); }
  Head<T>& head(Side side) { return own(std::as_const(*this).head(side)); }

 private:
  template <class Part>
  static constexpr size_t kSize = sizeof(Part) / sizeof(T);

  template <class Part>
  static Part& own(const Part& part) {
    return const_cast<Part&>(part);
  }
  template <class Part>
  const Part& part(size_t start) const {
    return *reinterpret_cast<const Part*>(&values_[start]);
  }

  size_t embeddingsSize() const { return (policyIndex() + 1) * kSize<Embedding<T>>; }
  size_t towersSize() const { return embeddingsSize() + architecture_->towers * kSize<Pooling<T>>; }
  size_t graphStart() const {
    return towersSize() + (architecture_->hasRays ? kSize<RayGates<T>> : 0);
  }
  static size_t graphSize(int layers) {
    return kSize<GraphEnds<T>> + layers * kSize<GraphLayer<T>>;
  }
  size_t sideSize() const {
    const int layers = architecture_->graphLayers;
    return graphStart() + (layers > 0 ? graphSize(layers) : 0) +
           (architecture_->hasRisks ? kSize<RiskHead<T>> : 0) + kSize<Head<T>>;
  }
  size_t sideStart(Side side) const {
    return (policyIndex() + 1) * kSize<PatternRows<T>> + (sidesDiffer_ ? side * sideSize() : 0);
  }

  const Architecture* architecture_;
  bool sidesDiffer_;
  std::vector<T, CacheAligned<T>> values_;
};

using Weights = Parameters<int16_t>;

}  // namespace kinrow::large
