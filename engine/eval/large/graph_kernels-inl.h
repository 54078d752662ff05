// Highway includes this once for each instruction set.
#if defined(KINROW_GRAPH_KERNELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINROW_GRAPH_KERNELS_INL
#undef KINROW_GRAPH_KERNELS_INL
#else
#define KINROW_GRAPH_KERNELS_INL
#endif

#include "engine/eval/large/graph_state.h"
#include "engine/eval/large/lanes-inl.h"

// The large network's layers over the threat graph. A node's sums have kConvolutionShift bits
// fewer than its units, as all products with a factor do.

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE::large_kernels {

HWY_INLINE Vector unitsOf(Vector sums) {
  const Vector most = hn::Set(kShort, kNodeLimit >> kConvolutionShift);
  return hn::ShiftLeft<kConvolutionShift>(hn::Clamp(sums, hn::Zero(kShort), most));
}

HWY_INLINE void embedNodes(const Network::Nodes& rows, const PatternBoard& board,
                           const Accumulator& accumulator, GraphState& state) {
  const Lanes* const cells = accumulator.cells(0);
  for (int node = 0; node < state.graph.nodeCount(); ++node) {
    const Square square = state.graph.squareOf(node);
    const CellShapes shapes = board.shapes(square);
    const int threats = threatPairOf(board.threat(kX, square), board.threat(kO, square));
    const Lanes& cell = cells[accumulator.layout().indexOf(square)];
    for (int at = 0; at < kLanes; at += kStep) {
      Vector own = load(rows.threats[threats], at);
      for (int direction = 0; direction < 4; ++direction) {
        own += load(rows.shapes[pairIn(shapes, direction)], at);
      }
      const Vector ofCell = hn::MulFixedPoint15(load(cell, at), load(rows.cell, at));
      store(unitsOf(hn::ShiftRight<kConvolutionShift>(own) + ofCell), state.units[node], at);
    }
  }
}

/// Each node adds up its neighbours' units, as far as their links' gates let them in.
HWY_INLINE void passMessages(const Network::LinkGates& gatesByKind, GraphState& state) {
  const int count = state.graph.nodeCount();
  const Lanes* const units = state.units.data();
  Lanes* const sums = state.sums.data();
  for (int node = 0; node < count; ++node) {
    for (int at = 0; at < kLanes; at += kStep) {
      store(hn::ShiftRight<kConvolutionShift>(load(units[node], at)), sums[node], at);
    }
  }
  for (const ThreatGraph::Link& link : state.graph.links()) {
    const size_t from = link.from;
    const size_t to = link.to;
    const Lanes& gates = gatesByKind[link.kind];
    for (int at = 0; at < kLanes; at += kStep) {
      const Vector gate = load(gates, at);
      store(load(sums[to], at) + hn::MulFixedPoint15(load(units[from], at), gate), sums[to], at);
      store(load(sums[from], at) + hn::MulFixedPoint15(load(units[to], at), gate), sums[from], at);
    }
  }
  for (int node = 0; node < count; ++node) {
    for (int at = 0; at < kLanes; at += kStep) store(unitsOf(load(sums[node], at)), sums[node], at);
  }
}

HWY_INLINE void mixLanes(const Network::Mix& mix, GraphState& state) {
  for (int node = 0, count = state.graph.nodeCount(); node < count; ++node) {
    LayerSums<kLanes> sums = mix.bias;
    addLayer(mix.weights, state.sums[node].data(), sums);
    activate<kShift>(sums, 0, kNodeLimit, state.units[node].data());
  }
}

/// The accumulator is up to date.
HWY_INLINE void updateGraph(const Network& network, const PatternBoard& board,
                            const Accumulator& accumulator, GraphState& state) {
  state.graph.build(board, accumulator.patterns());
  embedNodes(network.nodes, board, accumulator, state);
  for (int layer = 0; layer < network.architecture.graphLayers; ++layer) {
    passMessages(network.links[layer], state);
    mixLanes(network.layers[board.toMove()].mixes[layer], state);
  }
}

/// Adds what the first hidden layer takes from the nodes: their sum, and the most in each lane.
HWY_INLINE void poolNodes(const Network::Layers& layers, const GraphState& state,
                          LayerSums<kHiddenUnits>& sums) {
  Lanes totals;
  Lanes peaks;
  for (int at = 0; at < kLanes; at += kStep) {
    Vector total = hn::Zero(kShort);
    Vector peak = hn::Zero(kShort);
    for (int node = 0; node < state.graph.nodeCount(); ++node) {
      const Vector units = load(state.units[node], at);
      total = hn::SaturatedAdd(total, hn::ShiftRight<kPoolingShift>(units));
      peak = hn::Max(peak, units);
    }
    store(total, totals, at);
    store(peak, peaks, at);
  }
  addLayer(layers.nodeTotals, totals.data(), sums);
  addLayer(layers.nodePeaks, peaks.data(), sums);
}

}  // namespace kinrow::HWY_NAMESPACE::large_kernels
HWY_AFTER_NAMESPACE();

#endif
