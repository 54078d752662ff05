#include "engine/search/root_search.h"

#include <algorithm>

#include "engine/base/assertion.h"

namespace kinrow {

/// The root's moves, all of them and in their order. One that raises the window goes to the front.
class RootSearch::RootMovePicker final : public MovePicker {
 public:
  explicit RootMovePicker(std::span<Move> moves) : moves_(moves) {}

  std::optional<PickedMove> next(Node& node) override {
    if (node.tried == std::ssize(moves_)) return std::nullopt;
    const Move& move = moves_[node.tried];
    return PickedMove{move.square, node.tried++, move.gap};
  }

  void keepLine(const Node& node, const Variation& rest) override {
    Variation line;
    line.assign(node.bestMove, rest);
    const auto move = std::ranges::find(moves_, node.bestMove, &Move::square);
    KINROW_ASSERT(move != moves_.end());
    *move = {node.bestMove, 0, node.best, line.moves(), true};
    std::rotate(moves_.begin(), move, move + 1);
  }

 private:
  std::span<Move> moves_;
};

void RootSearch::open(const GameState& state, std::span<const Cell> searchMoves, int lineCount,
                      int pliesLeft) {
  constexpr int kGapOfUnlisted = 8 * kPriorUnit;
  const std::vector<RatedMove> promising = tree_->open(state.position(), pliesLeft);
  moves_.clear();
  refuted_.clear();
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
  KINROW_ASSERT(lineCount_ > 0);
  empties_ = state.position().emptyCount();
}

void RootSearch::iterate(int plies, NodeCounter& counter) {
  for (size_t rank = 0; rank < rankedCount() && !counter.isStopped(); ++rank) {
    rankFrom(rank, plies, counter);
    if (isMateScore(moves_[rank].score)) tree_->finishLine(moves_[rank].line, counter);
  }
  std::ranges::stable_sort(std::span(moves_).first(rankedCount()), std::greater(), &Move::score);
}

/// Brings the best of the moves from `rank` on to that place. The aspiration window starts narrow
/// around the last score, and widens on the side where it fails.
void RootSearch::rankFrom(size_t rank, int plies, NodeCounter& counter) {
  const int last = moves_[rank].score;
  int margin =
      plies < 4 || isMateScore(last) ? 2 * kInfinite : kAspirationMargin + std::abs(last) / 8;
  int alpha = std::max(last - margin, -kInfinite);
  int beta = std::min(last + margin, kInfinite);
  while (true) {
    RootMovePicker picker{std::span(moves_).subspan(rank)};
    const int score = tree_->searchRoot(picker, alpha, beta, plies * kPly, counter);
    if (counter.isStopped() || (score > alpha && score < beta)) return;
    margin = std::abs(score) > kLargestEvaluation ? 2 * kInfinite : 2 * margin;
    if (score <= alpha) alpha = std::max(score - margin, -kInfinite);
    if (score >= beta) beta = std::min(score + margin, kInfinite);
  }
}

bool RootSearch::setAside(const std::function<std::optional<int>(Cell)>& scoreIfRefuted) {
  const Square best = moves_.front().square;
  for (auto move = moves_.begin(); move != moves_.end() && moves_.size() > 1;) {
    const bool seesLoss = isMateScore(move->score) && move->score < 0;
    const std::optional<int> score = scoreIfRefuted(cellOf(move->square));
    // Among losses that it sees, the search picks the longest better than a proof's bounds do.
    if (!score || (seesLoss && lineCount_ == 1)) {
      ++move;
      continue;
    }
    refuted_.push_back(seesLoss ? *move : Move{move->square, 0, *score, {move->square}});
    move = moves_.erase(move);
  }
  return moves_.front().square != best;
}

std::vector<Line> RootSearch::lines() const {
  std::vector<Line> lines;
  for (const Move& move : std::span(moves_).first(rankedCount())) lines.push_back(lineOf(move));
  if (refuted_.empty()) return lines;
  for (const Move& move : refuted_) lines.push_back(lineOf(move));
  std::ranges::stable_sort(lines, std::greater(),
                           [](const Line& line) { return line.score.points; });
  lines.resize(lineCount_);
  return lines;
}

Line RootSearch::lineOf(const Move& move) const {
  Line line{{}, {move.score}, {}, !move.isSearched};
  for (const Square square : move.line) line.pv.push_back(cellOf(square));
  // Only a key collision could claim an end that the board has no room for.
  if (move.isSearched && std::abs(line.score.matePlies().value_or(0)) > empties_) {
    line.score.points = move.score > 0 ? -kLikelyLoss : kLikelyLoss;
  }
  return line;
}

}  // namespace kinrow
