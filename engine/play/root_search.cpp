#include "engine/play/root_search.h"

#include <algorithm>

#include "engine/play/selectivity.h"

namespace kinrow {

void RootSearch::open(const GameState& state, std::span<const Cell> searchMoves, int lineCount) {
  constexpr int kGapOfUnlisted = 8 * kPriorUnit;
  const std::vector<RatedMove> promising = tree_->open(state.position());
  moves_.clear();
  const auto add = [&](Square square, int gap) {
    const bool isAllowed =
        searchMoves.empty() || std::ranges::count(searchMoves, cellOf(square)) > 0;
    if (isAllowed && std::ranges::count(moves_, square, &Move::square) == 0) {
      moves_.push_back({square, gap, 0, {square}});
    }
  };
  for (const RatedMove move : promising)
    add(squareIn(move), ratingIn(promising[0]) - ratingIn(move));
  for (const Cell cell : searchMoves) add(squareOf(cell), kGapOfUnlisted);
  if (std::ssize(moves_) < lineCount) {
    for (const RatedMove move : tree_->quietMoves()) add(squareIn(move), kGapOfUnlisted);
  }
  if (std::ssize(moves_) < lineCount) {
    for (const Cell cell : state.legalMoves()) add(squareOf(cell), kGapOfUnlisted);
  }
  lineCount_ = std::min<size_t>(lineCount, moves_.size());
  empties_ = state.position().emptyCount();
}

void RootSearch::iterate(int plies, NodeCounter& counter) {
  for (size_t rank = 0; rank < lineCount_ && !counter.isStopped(); ++rank) {
    rankFrom(rank, plies, counter);
    if (claimsEnd(moves_[rank].score)) tree_->finishLine(moves_[rank].line, counter);
  }
  std::ranges::stable_sort(std::span(moves_).first(lineCount_), std::greater(), &Move::score);
}

/// Brings the best of the moves from `rank` on to that place. The window starts narrow around the
/// last score, and widens on the side where it fails.
void RootSearch::rankFrom(size_t rank, int plies, NodeCounter& counter) {
  const int last = moves_[rank].score;
  int margin =
      plies < 4 || claimsEnd(last) ? 2 * kInfinite : kAspirationMargin + std::abs(last) / 8;
  int alpha = std::max(last - margin, -kInfinite);
  int beta = std::min(last + margin, kInfinite);
  while (true) {
    const int score = searchWindow(rank, alpha, beta, plies * kPly, counter);
    if (counter.isStopped() || (score > alpha && score < beta)) return;
    margin = std::abs(score) > kLargestEvaluation ? 2 * kInfinite : 2 * margin;
    if (score <= alpha) alpha = std::max(score - margin, -kInfinite);
    if (score >= beta) beta = std::min(score + margin, kInfinite);
  }
}

int RootSearch::searchWindow(size_t rank, int alpha, int beta, int depth, NodeCounter& counter) {
  int best = -kInfinite;
  for (size_t at = rank; at < moves_.size() && best < beta; ++at) {
    Move& move = moves_[at];
    const auto scoreAt = [&](int top, int reduction) {
      return tree_->scoreMove(move.square, alpha, top, depth - reduction, counter);
    };
    int score = alpha + 1;
    if (at > rank) {
      const int usual = reductionFor(static_cast<int>(at - rank), move.gap, depth);
      const int reduction = std::clamp(usual - kReductionSparedOnPv, 0, depth - kPly);
      if (reduction > 0) score = scoreAt(alpha + 1, reduction);
      if (score > alpha) score = scoreAt(alpha + 1, 0);
    }
    if (score > alpha) score = scoreAt(beta, 0);
    if (counter.isStopped()) break;

    best = std::max(best, score);
    if (score <= alpha) continue;
    alpha = score;
    move.score = score;
    move.gap = 0;
    move.line = tree_->line();
    std::rotate(&moves_[rank], &move, &move + 1);
  }
  return best;
}

std::vector<Line> RootSearch::lines() const {
  std::vector<Line> lines(lineCount_);
  for (size_t rank = 0; rank < lineCount_; ++rank) {
    const Move& move = moves_[rank];
    for (const Square square : move.line) lines[rank].pv.push_back(cellOf(square));
    lines[rank].score.points = move.score;
    // Only a hint for another position could claim an end that the board has no room for.
    if (std::abs(lines[rank].score.matePlies().value_or(0)) > empties_) {
      lines[rank].score.points = move.score > 0 ? -kLikelyLoss : kLikelyLoss;
    }
  }
  return lines;
}

}  // namespace kinrow
