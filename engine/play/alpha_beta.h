#pragma once

#include <algorithm>
#include <vector>

#include "engine/board/candidates.h"
#include "engine/play/history.h"
#include "engine/play/selectivity.h"
#include "engine/play/team.h"

namespace kinrow {

/// Selective principal-variation search. The Field, a FreeField or a DropField, knows the game.
template <class Field>
class AlphaBeta final : TaskSearch {
 public:
  AlphaBeta(Field& field, HintTable& hints, Team& team, int worker)
      : field_(field),
        hints_(hints),
        teammate_(team, worker, *this),
        frames_(board().game().cellCount() + 3),
        path_(kPliesBeforeRoot + frames_.size(), kNoSquare) {}

  void beginSearch() {
    deepestPly_ = 0;
    for (Frame& frame : frames_) frame.killer = kNoSquare;
  }

  int searchRoot(Agenda& agenda, int alpha, int beta, int depth, NodeCounter& counter) {
    counter_ = &counter;
    Node root{alpha, beta, depth, true, false, {}};
    followAgenda(root, agenda);
    return root.best;
  }

  void help(NodeCounter& counter, const std::atomic<bool>& done) {
    counter_ = &counter;
    teammate_.help(counter, done);
  }

  int deepestPly() const { return deepestPly_; }

 private:
  static constexpr int kPliesBeforeRoot = 2;

  /// What is kept for each ply of the current path.
  struct Frame {
    Square killer = kNoSquare;
    Variation line;
  };

  int search(int alpha, int beta, int depth, bool expectsCut) {
    frame(0).line.clear();
    if (counter_->tick() || teammate_.checkCalledOff() || board().empties() == 0) return 0;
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
      if (tryMove(node, {hinted, node.tried++, 0}, extension) && node.onPv) keepLine(hinted);
      if (node.isCut()) return reward(node);
      if (isVoid()) return;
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

    RatedAgenda agenda(moves, skipped, frame(0).line);
    followAgenda(node, agenda);
    if (!node.isCut()) return;
    reward(node);
    for (const RatedMove* failed = moves.begin(); squareIn(*failed) != node.bestMove; ++failed) {
      history_.punish(board().toMove(), squareIn(*failed), node.depth);
    }
  }

  /// A template, so that the calls to a RatedAgenda are direct.
  template <class SomeAgenda>
  void followAgenda(Node& node, SomeAgenda& agenda) {
    while (!node.isCut() && !isVoid()) {
      if (teammate_.mayShare(node, ply())) {
        const auto path = std::span(path_).subspan(kPliesBeforeRoot, ply());
        return teammate_.share({&node, &agenda, path, frame(1).killer}, *counter_);
      }
      const std::optional<Turn> turn = agenda.next(node);
      if (!turn) return;
      if (tryMove(node, *turn, 0) && node.onPv) agenda.keepLine(node, lineAfterMove());
    }
  }

  Breadth listMoves(const Node& node, Breadth breadth, MoveList& moves) {
    breadth = field_.generate(node.situation, breadth, {played(-1), played(-2)}, moves);
    const Square killer = frame(0).killer;
    for (RatedMove& move : moves) {
      const Square square = squareIn(move);
      move += rated(
          0, history_.bonusOf(board().toMove(), square) + (square == killer ? kKillerBonus : 0));
    }
    return breadth;
  }

  void reward(const Node& cut) {
    frame(0).killer = cut.bestMove;
    history_.reward(board().toMove(), cut.bestMove, cut.depth);
  }

  /// True if the move has raised the node's window.
  bool tryMove(Node& node, Turn turn, int extension) {
    const int score = scoreTurn(node, turn, extension);
    return !isVoid() && node.record(turn.move, score);
  }

  int scoreTurn(const Node& node, Turn turn, int extension) {
    // Only the root is searched although it can be won at once.
    if (ply() == 0 && board().threat(board().toMove(), turn.move) == Threat::kFive) {
      frame(1).line.clear();
      return winIn(1);
    }
    const int cost = node.situation.kind == Situation::kQuiet ? kPly : kCostOfDefence;
    const int depth = node.depth - cost + extension;
    const int alpha = node.alpha;
    const int reduction = turn.place == 0 ? 0 : reductionAt(node, turn, depth);
    int score = alpha + 1;
    if (reduction > 0) score = scoreMove(turn.move, alpha, alpha + 1, depth - reduction, true);
    if (score > alpha && (!node.onPv || turn.place > 0)) {
      score = scoreMove(turn.move, alpha, alpha + 1, depth, !node.expectsCut);
    }
    if (score > alpha && node.onPv) score = scoreMove(turn.move, alpha, node.beta, depth, false);
    return score;
  }

  static int reductionAt(const Node& node, Turn turn, int depth) {
    const int reduction = reductionFor(turn.place, turn.gap, node.depth) +
                          (node.expectsCut ? kReductionAtCutNode : 0) -
                          (node.onPv ? kReductionSparedOnPv : 0);
    return std::min(reduction, depth);
  }

  int scoreMove(Square move, int alpha, int beta, int depth, bool childExpectsCut) {
    hints_.prefetch(board().keyAfter(move));
    play(move);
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
    if (!isVoid()) hints_.store(board().key(), hint);
  }

  void enter(const Fork::Site& site) override {
    for (const Square move : site.path.subspan(ply())) play(move);
    frame(1).killer = site.killer;
    frame(2).killer = kNoSquare;
  }
  void returnTo(int earlierPly) override {
    while (ply() > earlierPly) field_.undo();
  }
  int scoreTask(const Task& task) override { return scoreTurn(task.node, task.turn, 0); }
  const Variation& lineAfterMove() override { return frame(1).line; }

  void play(Square move) {
    played(0) = move;
    field_.play(move);
  }
  void keepLine(Square move) { frame(0).line.assign(move, lineAfterMove()); }
  bool isVoid() const { return counter_->isStopped() || teammate_.isCalledOff(); }

  const PatternBoard& board() const { return field_.board(); }
  int ply() const { return board().moveCount(); }
  Frame& frame(int pliesAhead) { return frames_[ply() + pliesAhead]; }
  Square& played(int pliesAhead) { return path_[kPliesBeforeRoot + ply() + pliesAhead]; }

  Field& field_;
  HintTable& hints_;
  Teammate teammate_;
  History history_;
  std::vector<Frame> frames_;
  std::vector<Square> path_;
  NodeCounter* counter_ = nullptr;
  int deepestPly_ = 0;
};

}  // namespace kinrow
