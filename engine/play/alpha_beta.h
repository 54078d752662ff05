#pragma once

#include <algorithm>
#include <vector>

#include "engine/board/candidates.h"
#include "engine/play/history.h"
#include "engine/play/selectivity.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// Selective principal-variation search. The Field, a FreeField or a DropField, knows the game.
template <class Field>
class AlphaBeta {
 public:
  AlphaBeta(Field& field, HintTable& hints)
      : field_(field), hints_(hints), frames_(board().game().cellCount() + kFramesBeforeRoot + 3) {}

  void beginSearch() {
    deepestPly_ = 0;
    for (Frame& frame : frames_) frame.killer = kNoSquare;
  }

  int scoreRootMove(Square move, int alpha, int beta, int depth, NodeCounter& counter) {
    counter_ = &counter;
    frame(1).line.clear();
    const bool wins = board().threat(board().toMove(), move) == Threat::kFive;
    const bool expectsCut = beta - alpha == 1;
    const int score = wins ? winIn(1) : scoreMove(move, alpha, beta, depth - kPly, expectsCut);
    keepLine(move);
    return score;
  }

  std::vector<Square> line() const {
    const auto& moves = frames_[kFramesBeforeRoot].line;
    return {moves.begin(), moves.end()};
  }
  int deepestPly() const { return deepestPly_; }

 private:
  static constexpr int kLongestLine = 64;
  static constexpr int kFramesBeforeRoot = 2;

  /// What is kept for each ply of the current path.
  struct Frame {
    Square played = kNoSquare;
    Square killer = kNoSquare;
    FixedVector<int16_t, kLongestLine> line;
  };

  /// A node whose moves are being searched.
  struct Node {
    bool mayPrune() const { return alpha >= kLikelyLoss && situation.kind != Situation::kInCheck; }

    int alpha;
    int beta;
    int depth;
    bool onPv;
    bool expectsCut;
    Situation situation;

    int best = -kInfinite;
    Square bestMove = kNoSquare;
    int tried = 0;
  };

  int search(int alpha, int beta, int depth, bool expectsCut) {
    frame(0).line.clear();
    if (counter_->tick() || board().empties() == 0) return 0;
    deepestPly_ = std::max(deepestPly_, ply());

    const Situation situation = field_.assess();
    if (situation.isDecided()) return scoreOf(situation);
    if (situation.kind == Situation::kForced) {
      const int score =
          scoreMove(situation.move, alpha, beta, depth - kCostOfForcedMove, !expectsCut);
      if (beta - alpha > 1) keepLine(situation.move);
      return score;
    }
    // Mate distance: a quicker win than this would have been seen at a glance.
    if (alpha >= winIn(ply() + 3)) return alpha;
    if (situation.kind == Situation::kInCheck) depth = std::max(depth, 1);

    Node node{alpha, beta, depth, beta - alpha > 1, expectsCut, situation};
    Hint hint = hints_.find(board().key());
    hint.score = delayed(hint.score, ply());
    if (!node.onPv && settles(hint, node)) return hint.score;
    if (depth <= 0) return searchLeaf(field_.evaluate(), beta);
    if (!node.onPv && situation.kind != Situation::kInCheck) {
      const int value = field_.evaluate();
      const int expected = hint.outweighs(value) && !claimsEnd(hint.score) ? hint.score : value;
      if (isHopeless(expected, alpha, depth)) return searchLeaf(value, beta);
      if (situation.kind == Situation::kQuiet && isComfortable(expected, beta, depth))
        return expected;
    }

    searchMoves(node, hint);
    remember({node.bestMove, node.best, depth, Hint::kindOf(node.best, alpha, beta)});
    return node.best;
  }

  /// The end of the game is as good at any depth.
  static bool settles(const Hint& hint, const Node& node) {
    const bool isFinal = claimsEnd(hint.score) && (hint.score > 0) == (hint.score >= node.beta);
    return (hint.depth >= node.depth || isFinal) && hint.outweighs(node.beta);
  }

  int searchLeaf(int value, int beta) {
    if (value >= beta) return value;
    const Situation fours = field_.searchLeaf(*counter_);
    if (!fours.isDecided()) {
      remember({kNoSquare, value, 0, Hint::kExact});
      return value;
    }
    remember({fours.move, scoreOf(fours), 0, Hint::kAtLeast});
    return scoreOf(fours);
  }

  /// The hint's move often settles a node before any other has to be listed.
  void searchMoves(Node& node, const Hint& hint) {
    frame(2).killer = kNoSquare;
    const Square hinted = field_.isLegal(hint.move) ? hint.move : kNoSquare;
    if (hinted == kNoSquare && node.depth > 3 * kPly) node.depth -= kReductionWithoutHint;
    if (hinted != kNoSquare) {
      int extension = 0;
      if (maybeSingular(hint, node.depth)) {
        const int margin = kSingularMarginPerPly * node.depth / kPly;
        const int others = bestOfOthers(node, hinted, hint.score - margin);
        if (others < hint.score - margin) extension = kSingularExtension;
        // Multi-cut: two moves reach the window.
        if (extension == 0 && !node.onPv && hint.score - margin >= node.beta) {
          node.best = hint.score - margin;
          return;
        }
      }
      if (tryMove(node, hinted, 0, extension)) return;
    }
    searchListed(node, hinted);
  }

  /// Singular extension asks whether any other move comes near the hint's.
  int bestOfOthers(const Node& node, Square hinted, int target) {
    Node others{target - 1, target, node.depth / 2, false, node.expectsCut, node.situation};
    searchListed(others, hinted);
    return others.best;
  }

  void searchListed(Node& node, Square skipped) {
    const bool sharpOnly = node.depth < kDepthForQuietMoves && node.mayPrune();
    MoveList moves;
    const Breadth breadth = listMoves(node, sharpOnly ? Breadth::kSharp : Breadth::kAll, moves);
    if (moves.empty()) {
      node.best = std::max(node.best, scoreWithoutMoves(node.situation));
      return;
    }
    if (breadth == Breadth::kSharp) node.best = std::max(node.best, kLikelyLoss);

    for (RatedMove* move = moves.begin(); move != moves.end(); ++move) {
      std::iter_swap(move, std::max_element(move, moves.end()));
      const int gap = ratingIn(moves[0]) - ratingIn(*move);
      if (squareIn(*move) == skipped) continue;
      if (node.tried > 0 && node.mayPrune() && isUnlikely(node.tried, gap, node.depth)) {
        node.best = std::max(node.best, kLikelyLoss);
        return;
      }
      if (!tryMove(node, squareIn(*move), gap, 0)) continue;
      for (const RatedMove* failed = moves.begin(); failed != move; ++failed) {
        history_.punish(board().toMove(), squareIn(*failed), node.depth);
      }
      return;
    }
  }

  Breadth listMoves(const Node& node, Breadth breadth, MoveList& moves) {
    breadth = field_.generate(node.situation, breadth, {frame(-1).played, frame(-2).played}, moves);
    const Square killer = frame(0).killer;
    for (RatedMove& move : moves) {
      const Square square = squareIn(move);
      move += rated(
          0, history_.bonusOf(board().toMove(), square) + (square == killer ? kKillerBonus : 0));
    }
    return breadth;
  }

  /// Searches one move of a node. True if the node needs no more.
  bool tryMove(Node& node, Square move, int gap, int extension) {
    const int cost = node.situation.kind == Situation::kQuiet ? kPly : kCostOfDefence;
    const int depth = node.depth - cost + extension;
    const int alpha = node.alpha;
    const int reduction = node.tried == 0 ? 0 : reductionAt(node, gap, depth);
    int score = alpha + 1;
    if (reduction > 0) score = scoreMove(move, alpha, alpha + 1, depth - reduction, true);
    if (score > alpha && (!node.onPv || node.tried > 0)) {
      score = scoreMove(move, alpha, alpha + 1, depth, !node.expectsCut);
    }
    if (score > alpha && node.onPv) score = scoreMove(move, alpha, node.beta, depth, false);
    if (counter_->isStopped()) return true;

    ++node.tried;
    node.best = std::max(node.best, score);
    if (score <= alpha) return false;
    node.alpha = score;
    node.bestMove = move;
    if (node.onPv) keepLine(move);
    if (score < node.beta) return false;
    frame(0).killer = move;
    history_.reward(board().toMove(), move, node.depth);
    return true;
  }

  static int reductionAt(const Node& node, int gap, int depth) {
    const int reduction = reductionFor(node.tried, gap, node.depth) +
                          (node.expectsCut ? kReductionAtCutNode : 0) -
                          (node.onPv ? kReductionSparedOnPv : 0);
    return std::min(reduction, depth);
  }

  int scoreMove(Square move, int alpha, int beta, int depth, bool childExpectsCut) {
    hints_.prefetch(board().keyAfter(move));
    frame(0).played = move;
    field_.play(move);
    const int score = -search(-beta, -alpha, depth, childExpectsCut);
    field_.undo();
    return score;
  }

  int scoreOf(Situation decided) const {
    const int plies = ply() + decided.plies;
    return decided.kind == Situation::kWon ? winIn(plies) : lossIn(plies);
  }

  /// No defence to a three, or only forbidden cells left.
  int scoreWithoutMoves(Situation situation) const {
    return situation.kind == Situation::kQuiet ? 0 : lossIn(ply() + 4);
  }

  void remember(Hint hint) {
    hint.score = delayed(hint.score, -ply());
    if (!counter_->isStopped()) hints_.store(board().key(), hint);
  }

  void keepLine(Square move) {
    auto& line = frame(0).line;
    line.clear();
    line.push(static_cast<int16_t>(move));
    for (const int16_t next : frame(1).line) {
      if (line.size() < kLongestLine) line.push(next);
    }
  }

  const PatternBoard& board() const { return field_.board(); }
  int ply() const { return board().moveCount(); }
  Frame& frame(int pliesAhead) { return frames_[kFramesBeforeRoot + ply() + pliesAhead]; }

  Field& field_;
  HintTable& hints_;
  History history_;
  std::vector<Frame> frames_;
  NodeCounter* counter_ = nullptr;
  int deepestPly_ = 0;
};

}  // namespace kinrow
