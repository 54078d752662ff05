#include "engine/prove/certificate/certificate_writer.h"

#include "engine/base/error.h"
#include "engine/prove/certificate/threat_proof_writer.h"

namespace kinrow {
namespace {

/// Writes one side's strategy to win, or to avoid a loss. It lists every reply and asks the provers
/// for a move against each, until it reaches a position that has a more compact proof.
class StrategyWriter {
 public:
  StrategyWriter(Scheduler& provers, const Position& position, Side prover, bool mustWin,
                 StrategyGraph& graph)
      : provers_(provers), state_(position), prover_(prover), mustWin_(mustWin), graph_(graph) {}

  NodeId write() {
    if (state_.isOver()) return kEndNode;
    if (provers_.control().poll(1)) throw Error(std::string(kStoppedWhileWriting));
    return state_.toMove() == prover_ ? writeMove() : writeReplies();
  }

 private:
  /// Enough for the short wins that follow most replies.
  static constexpr uint64_t kNodesForCompactWin = 200;

  NodeId writeMove() {
    const std::vector<Cell> moves = state_.legalMoves();
    const LineBoard lines(state_.position());
    if (std::ranges::any_of(moves, [&](Cell move) { return lines.winsAt(move, prover_); }))
      return kEndNode;
    for (const Cell move : moves) {
      Position after = state_.position();
      after.place(move);
      if (const std::optional<NodeId> known = recall(after)) return graph_.addMove(move, *known);
    }
    if (const std::optional<NodeId> compact = writeCompactly()) return *compact;
    const std::optional<Cell> move = provers_.provenMove(state_.position(), mustWin_);
    if (!move) throw Error(std::string(kStoppedWhileWriting));
    // A pass needs no node: it is the opponent's node on the prover's turn.
    const NodeId next = writeAfter(*move);
    return *move == kPass ? next : graph_.addMove(*move, next);
  }

  NodeId writeReplies() {
    if (const std::optional<NodeId> known = recall(state_.position())) return *known;
    if (const std::optional<NodeId> compact = writeCompactly()) return *compact;
    // To hold a draw, the prover answers a pass with another.
    const NodeId fallback = mustWin_ && state_.game().isRenju() ? writeAfter(kPass) : kEndNode;
    std::vector<ListedReply> replies;
    for (const Cell move : state_.legalMoves()) {
      if (const NodeId next = writeAfter(move); next != fallback) replies.push_back({move, next});
    }
    const NodeId node = graph_.addReplies(fallback, replies);
    listed_.add(state_.position(), node);
    return node;
  }

  NodeId writeAfter(Cell move) {
    state_.play(move);
    const NodeId node = write();
    state_.undo();
    return node;
  }

  std::optional<NodeId> recall(const Position& position) {
    const std::optional<PositionMemo::Found> known = listed_.find(position);
    return known ? std::optional(graph_.addMirror(known->symmetry, known->node)) : std::nullopt;
  }

  std::optional<NodeId> writeCompactly() {
    const Position& position = state_.position();
    if (mustWin_) {
      // On a large board nothing else can give the proof.
      uint64_t budget = provers_.makerBreaker() != nullptr ? kNodesForCompactWin : kNoNodeLimit;
      const ProofState proof = provers_.searchVct(position, prover_, {}, budget);
      if (!proof.isProved()) return std::nullopt;
      return threats_.write(provers_.vct(), proof);
    }
    if (provers_.makerBreaker() == nullptr) return std::nullopt;
    uint64_t budget = kNoNodeLimit;
    const auto answer = provers_.makerBreaker()->test(position, opponent(prover_), {}, budget);
    if (!answer || answer->attackerWins) return std::nullopt;
    return provers_.makerBreaker()->writeDefence(position, opponent(prover_), graph_, held_);
  }

  Scheduler& provers_;
  GameState state_;
  Side prover_;
  bool mustWin_;
  StrategyGraph& graph_;

  /// The positions written by writeReplies, and by the Maker-Breaker solver.
  PositionMemo listed_;
  PositionMemo held_;

  ThreatProofWriter threats_{graph_};
};

}  // namespace

std::string writeCertificate(Scheduler& provers, const Position& position, Outcome outcome) {
  if (position.passes() > 0 && outcome == Outcome::kDraw) {
    throw Error("a certificate holds a board, which does not show the pass that was just made");
  }
  StrategyGraph graph(position.game());
  const Side winner = outcome == Outcome::kWin ? position.toMove() : opponent(position.toMove());
  std::vector<NodeId> roots;
  for (const Side side : {kX, kO}) {
    if (outcome != Outcome::kDraw && side != winner) continue;
    roots.push_back(
        StrategyWriter(provers, position, side, outcome != Outcome::kDraw, graph).write());
  }
  return graph.seal(position, outcome, roots);
}

}  // namespace kinrow
