#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/base/assertion.h"
#include "engine/board/candidates.h"
#include "engine/board/threat_space.h"
#include "engine/search/correction.h"
#include "engine/search/history.h"
#include "engine/search/parallel_search.h"
#include "engine/search/selectivity.h"
#include "engine/search/shortlist.h"

namespace kinrow {

/// Selective principal-variation search, on a FreePosition or a GravityPosition.
template <class SearchPosition>
class AlphaBeta final : TaskSearch {
 public:
  AlphaBeta(SearchPosition& position, TranspositionTable& tt, SplitPointPool& splitPoints,
            int worker)
      : position_(position),
        tt_(tt),
        splitter_(splitPoints, worker, *this),
        frames_(board().game().cellCount() + 3),
        path_(kPliesBeforeRoot + frames_.size(), kNoSquare) {}

  void beginSearch(int pliesLeft) {
    pliesLeft_ = pliesLeft;
    deepestPly_ = 0;
    stoppedLine_.clear();
    for (Frame& frame : frames_) frame.killer = kNoSquare;
  }

  int searchRoot(MovePicker& picker, int alpha, int beta, int depth, NodeCounter& counter) {
    KINROW_ASSERT(ply() == 0 && depth > 0 && isWindow(alpha, beta));
    counter_ = &counter;
    Node root{alpha, beta, depth, true, false, {}};
    moveLoop(root, picker);
    return root.best;
  }

  void help(NodeCounter& counter, const std::atomic<bool>& done) {
    counter_ = &counter;
    splitter_.help(counter, done);
  }

  int deepestPly() const { return deepestPly_; }
  std::span<const Square> stoppedLine() const { return stoppedLine_; }

 private:
  static constexpr int kPliesBeforeRoot = 2;
  static constexpr size_t kShortlists = 1 << 14;

  /// What is kept for each ply of the current path.
  struct Frame {
    Square killer = kNoSquare;
    Variation line;
  };

  int search(int alpha, int beta, int depth, bool isCutNode) {
    KINROW_ASSERT(ply() > 0 && isWindow(alpha, beta));
    frame(0).line.clear();
    if (counter_->tick() || splitter_.pollAbort() || ply() == pliesLeft_) return 0;
    deepestPly_ = std::max(deepestPly_, ply());

    const Situation situation = position_.assess();
    if (situation.isDecided()) return scoreOf(situation);
    if (situation.kind == Situation::kForced) {
      const int score =
          scoreMove(situation.move, alpha, beta, depth - kCostOfForcedMove, !isCutNode);
      if (beta - alpha > 1) keepLine(situation.move);
      return score;
    }
    // Mate-distance pruning: a quicker win than this would have been seen at a glance.
    if (alpha >= winIn(ply() + 3)) return alpha;
    if (situation.kind == Situation::kInCheck) depth = std::max(depth, 1);

    Node node{alpha, beta, depth, beta - alpha > 1, isCutNode, situation};
    TtEntry entry = tt_.probe(board().key());
    entry.score = delayMate(entry.score, ply());
    if (!node.onPv && isTtCutoff(entry, node)) return entry.score;
    if (situation.kind != Situation::kInCheck && (!node.onPv || depth <= kDeepestLeafOnPv)) {
      if (const std::optional<int> score = settleByEvaluation(node, entry)) return *score;
    }

    if (entry.bound == kNoBound && situation.kind != Situation::kInCheck) {
      if (const std::optional<int> score = settleByAttack(node, entry)) return *score;
    }

    searchMoves(node, entry);
    if (node.value && !node.onPv && std::abs(beta) < kLikelyWin && !isAborted()) {
      correction_.learn(Correction::keysOf(board()), *node.value, node.best, node.best >= beta);
    }
    const int score = searchedScore(node);
    store({node.bestMove, score, std::max(depth, 1), boundOf(score, alpha, beta)});
    return score;
  }

  /// The node's score, if its moves are not worth a search. Otherwise it sets how hard they are
  /// tried.
  std::optional<int> settleByEvaluation(Node& node, const TtEntry& entry) {
    node.value = position_.evaluate();
    const int shift =
        correction_.pointsFor(Correction::keysOf(board())) + (node.isCutNode ? kCutNodeBonus : 0);
    const int value = std::clamp(*node.value + shift, -kLargestEvaluation, kLargestEvaluation);
    const Risks risks = position_.risks();
    const bool trustsEntry = !node.onPv && entry.bounds(value) && !isMateScore(entry.score);
    const int expected = trustsEntry ? entry.score : value;
    const int depth = depthForRisks(node, expected, risks);
    if (depth <= 0) return quiesce(value, node.beta);
    if (node.onPv) return std::nullopt;
    if (canRazor(expected, node.alpha, depth)) return quiesce(value, node.beta);
    if (canPruneByFutility(node, expected, depth)) return futileScore(expected, node.beta);
    node.deficit = node.alpha - expected;
    node.upside = risks.upside;
    node.depth -= nodeReduction(node, risks);
    return std::nullopt;
  }

  /// The end of the game is as good at any depth.
  static bool isTtCutoff(const TtEntry& entry, const Node& node) {
    const bool isFinal =
        isMateScore(entry.score) && (entry.score > 0) == (entry.score >= node.beta);
    return (entry.depth >= node.depth || isFinal) && entry.bounds(node.beta);
  }

  /// Quiescence search: stand pat, unless threats win.
  int quiesce(int value, int beta) {
    if (value >= beta) return value;
    TtEntry entry = findAttack().value_or(TtEntry{kNoSquare, value, 0, kExactBound});
    entry.score = std::max(entry.score, value);
    store(entry);
    return entry.score;
  }

  /// The score of a new node, if threats win by more than its depth could take back. Otherwise they
  /// may still give it a move to begin with.
  std::optional<int> settleByAttack(const Node& node, TtEntry& entry) {
    entry = findAttack().value_or(entry);
    if (entry.move == kNoSquare || node.onPv) return std::nullopt;
    if (!isTtCutoff(entry, node) && !canPruneByFutility(node, entry.score, node.depth)) {
      return std::nullopt;
    }
    store(entry);
    return entry.score;
  }

  std::optional<TtEntry> findAttack() {
    const ThreatSequence attack = position_.findAttack(*counter_);
    if (!attack) return std::nullopt;
    frame(0).killer = attack.move;
    const int score =
        attack.plies > 0 ? scoreOf({Situation::kWon, attack.move, attack.plies}) : kLikelyWin;
    return TtEntry{attack.move, score, 0, kLowerBound};
  }

  /// The table's move often settles a node before any other has to be listed.
  void searchMoves(Node& node, const TtEntry& entry) {
    frame(2).killer = kNoSquare;
    const Square ttMove = position_.isLegal(entry.move) ? entry.move : kNoSquare;
    // Internal iterative reduction.
    if (ttMove == kNoSquare && node.depth > 3 * kPly) node.depth -= kReductionWithoutTtMove;
    if (ttMove != kNoSquare) {
      int extension = 0;
      if (maybeSingular(entry, node.depth)) {
        const int margin = kSingularMarginPerPly * node.depth / kPly;
        const int others = bestOfOthers(node, ttMove, entry.score - margin);
        if (others < entry.score - margin) extension = kSingularExtension;
        // Multi-cutoff: two moves reach the window.
        if (extension == 0 && !node.onPv && entry.score - margin >= node.beta) {
          node.best = entry.score - margin;
          return;
        }
      }
      if (tryMove(node, {ttMove, node.tried++, 0}, extension) && node.onPv) keepLine(ttMove);
      if (node.hasCutoff()) return reward(node);
      if (isAborted()) return;
    }
    searchListed(node, ttMove);
  }

  /// Singular extension asks whether any other move comes near the table's.
  int bestOfOthers(const Node& node, Square ttMove, int target) {
    Node others{target - 1, target, node.depth / 2, false, node.isCutNode, node.situation};
    searchListed(others, ttMove);
    return others.best;
  }

  void searchListed(Node& node, Square skipped) {
    MoveList moves;
    const bool isWhole = listMoves(node, moves);
    if (moves.empty()) {
      node.best = std::max(node.best, scoreWithoutMoves(node.situation));
      return;
    }
    if (!isWhole) node.best = std::max(node.best, kLikelyLoss);
    addBonuses(moves);

    RatedMovePicker picker(moves, skipped, frame(0).line);
    moveLoop(node, picker);
    if (!node.hasCutoff()) return;
    reward(node);
    for (const RatedMove* failed = moves.begin(); squareIn(*failed) != node.bestMove; ++failed) {
      history_.punish(board(), squareIn(*failed), node.depth);
    }
  }

  /// A template, so that the calls to a RatedMovePicker are direct.
  template <class Picker>
  void moveLoop(Node& node, Picker& picker) {
    while (!node.hasCutoff() && !isAborted()) {
      if (splitter_.maySplit(node, ply())) {
        return splitter_.split({&node, &picker, path(), frame(1).killer}, *counter_);
      }
      node.refutation = frame(1).killer;
      const std::optional<PickedMove> picked = picker.next(node);
      if (!picked) return;
      if (tryMove(node, *picked, 0) && node.onPv) picker.keepLine(node, lineAfterMove());
    }
  }

  /// With their priors; false if some moves are left out. Priors are dear, and deeper iterations
  /// come back to many nodes, so they are kept.
  bool listMoves(const Node& node, MoveList& moves) {
    const RecentMoves recent{played(-1), played(-2)};
    if (!node.mayPrune() || node.depth >= kDepthForAllMoves) {
      position_.generate(node.situation, Breadth::kAll, recent, moves);
      return true;
    }
    const Breadth wanted = node.depth < kDepthForQuietMoves ? Breadth::kSharp : Breadth::kAll;
    Shortlist& shortlist = shortlistFor(board().key());
    if (!shortlist.serves(board().key(), wanted)) {
      const Breadth used = position_.generate(node.situation, wanted, recent, moves);
      shortlist = Shortlist(board().key(), moves, used);
    }
    shortlist.copyTo(moves);
    return shortlist.isWhole();
  }

  void addBonuses(MoveList& moves) {
    const Square killer = frame(0).killer;
    for (RatedMove& move : moves) {
      const Square square = squareIn(move);
      move += rated(
          0, history_.bonusOf(board(), square, played(-1)) + (square == killer ? kKillerBonus : 0));
    }
  }

  /// The killer, counter-move and history heuristics.
  void reward(const Node& cut) {
    KINROW_ASSERT(cut.hasCutoff() && position_.isLegal(cut.bestMove));
    frame(0).killer = cut.bestMove;
    history_.reward(board(), cut.bestMove, played(-1), cut.depth);
  }

  /// True if the move has raised the node's window.
  bool tryMove(Node& node, PickedMove picked, int extension) {
    const int score = scorePicked(node, picked, extension);
    KINROW_ASSERT(isAborted() || std::abs(score) < kInfinite);
    return !isAborted() && node.record(picked.move, score);
  }

  int scorePicked(const Node& node, PickedMove picked, int extension) {
    // Only the root is searched although it can be won at once.
    if (ply() == 0 && board().threat(board().toMove(), picked.move) == Threat::kFive) {
      frame(1).line.clear();
      return winIn(1);
    }
    const int depth = node.depth - costOf(node, picked.move) + extension;
    const int alpha = node.alpha;
    const int reduction = picked.index == 0 ? 0 : std::min(lateMoveReduction(node, picked), depth);
    int score = alpha + 1;
    if (reduction > 0) score = scoreMove(picked.move, alpha, alpha + 1, depth - reduction, true);
    if (score > alpha && (!node.onPv || picked.index > 0)) {
      score = scoreMove(picked.move, alpha, alpha + 1, depth, !node.isCutNode);
    }
    if (score > alpha && node.onPv) score = scoreMove(picked.move, alpha, node.beta, depth, false);
    return score;
  }

  /// An attack is followed further than quiet play, as it leaves the defender few moves.
  int costOf(const Node& node, Square move) const {
    if (node.isUnderThreat()) return position_.makesFour(move) ? kPly : kCostOfDefence;
    return position_.makesThree(move) ? kCostOfThree : kPly;
  }

  int scoreMove(Square move, int alpha, int beta, int depth, bool childIsCutNode) {
    tt_.prefetch(board().keyAfter(move));
    __builtin_prefetch(&shortlistFor(board().keyAfter(move)));
    play(move);
    const int score = -search(-beta, -alpha, depth, childIsCutNode);
    if (counter_->isStopped() && stoppedLine_.empty()) [[unlikely]] {
      stoppedLine_.assign(path().begin(), path().end());
    }
    position_.undo();
    return score;
  }

  int scoreOf(Situation decided) const {
    const int plies = ply() + decided.plies;
    if (plies > pliesLeft_) return 0;
    return decided.kind == Situation::kWon ? winIn(plies) : lossIn(plies);
  }

  /// No defence to a three, or only forbidden cells left.
  int scoreWithoutMoves(Situation situation) const {
    return situation.kind == Situation::kQuiet ? 0 : lossIn(ply() + 4);
  }

  void store(TtEntry entry) {
    KINROW_ASSERT(entry.move == kNoSquare || position_.isLegal(entry.move));
    entry.score = delayMate(entry.score, -ply());
    if (!isAborted()) tt_.store(board().key(), entry);
  }

  void enter(const SplitPoint::Site& site) override {
    KINROW_ASSERT(ply() <= std::ssize(site.path));
    KINROW_ASSERT(std::ranges::equal(site.path.first(ply()), path()));
    for (const Square move : site.path.subspan(ply())) play(move);
    frame(1).killer = site.killer;
    frame(2).killer = kNoSquare;
  }
  void returnTo(int earlierPly) override {
    while (ply() > earlierPly) position_.undo();
  }
  int scoreTask(const Task& task) override { return scorePicked(task.node, task.picked, 0); }
  const Variation& lineAfterMove() override { return frame(1).line; }

  void play(Square move) {
    KINROW_ASSERT(position_.isLegal(move));
    played(0) = move;
    position_.play(move);
  }
  void keepLine(Square move) { frame(0).line.assign(move, lineAfterMove()); }
  bool isAborted() const { return counter_->isStopped() || splitter_.isAborted(); }

  const PatternBoard& board() const { return position_.board(); }
  int ply() const { return board().moveCount(); }
  Frame& frame(int pliesAhead) { return frames_[ply() + pliesAhead]; }
  std::span<const Square> path() const { return std::span(path_).subspan(kPliesBeforeRoot, ply()); }
  Shortlist& shortlistFor(uint64_t key) { return shortlists_[key % kShortlists]; }
  Square& played(int pliesAhead) { return path_[kPliesBeforeRoot + ply() + pliesAhead]; }

  SearchPosition& position_;
  TranspositionTable& tt_;
  Splitter splitter_;
  History history_;
  Correction correction_;
  std::vector<Shortlist> shortlists_ = std::vector<Shortlist>(kShortlists);
  std::vector<Frame> frames_;
  std::vector<Square> path_;
  std::vector<Square> stoppedLine_;
  NodeCounter* counter_ = nullptr;
  int pliesLeft_ = 0;
  int deepestPly_ = 0;
};

}  // namespace kinrow
