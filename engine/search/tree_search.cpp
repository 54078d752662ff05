#include "engine/search/tree_search.h"

#include "engine/search/alpha_beta.h"
#include "engine/search/free_position.h"
#include "engine/search/gravity_position.h"

namespace kinrow {
namespace {

template <class SearchPosition>
class TreeSearchFor final : public TreeSearch {
 public:
  template <class... Arguments>
  TreeSearchFor(TranspositionTable& tt, SplitPointPool& splitPoints, int worker,
                const Arguments&... arguments)
      : position_(arguments...), tt_(tt), search_(position_, tt, splitPoints, worker) {}

  std::vector<RatedMove> open(const Position& position, int pliesLeft) override {
    position_.reset(position);
    drawLogit_ = position_.drawLogit();
    search_.beginSearch(pliesLeft);
    const Situation situation = position_.assess();
    if (situation.move != kNoSquare) return {situation.move};
    return situation.isDecided() ? std::vector<RatedMove>() : sortedMoves(situation);
  }

  std::vector<RatedMove> quietMoves() override { return sortedMoves({}); }

  int searchRoot(MovePicker& picker, int alpha, int beta, int depth,
                 NodeCounter& counter) override {
    return search_.searchRoot(picker, alpha, beta, depth, counter);
  }

  void help(NodeCounter& counter, const std::atomic<bool>& done) override {
    search_.help(counter, done);
  }

  double drawLogit() const override { return drawLogit_; }
  int deepestPly() const override { return search_.deepestPly(); }
  std::span<const Square> stoppedLine() const override { return search_.stoppedLine(); }

  void finishLine(std::vector<Square>& line, NodeCounter& counter) override {
    const PatternBoard& board = position_.board();
    for (size_t ply = 0; ply < line.size(); ++ply) {
      if (board.threat(board.toMove(), line[ply]) == Threat::kFive) break;
      position_.play(line[ply]);
      if (ply + 1 < line.size()) continue;
      if (const Square next = evidentMove(counter); next != kNoSquare) line.push_back(next);
    }
    while (board.moveCount() > 0) position_.undo();
  }

 private:
  std::vector<RatedMove> sortedMoves(Situation situation) {
    MoveList moves;
    position_.generate(situation, Breadth::kAll, {kNoSquare, kNoSquare}, moves);
    std::sort(moves.begin(), moves.end(), std::greater());
    return {moves.begin(), moves.end()};
  }

  Square evidentMove(NodeCounter& counter) {
    const Situation situation = position_.assess();
    if (situation.move != kNoSquare || situation.isDecided()) return situation.move;
    const Square ttMove = tt_.probe(position_.board().key()).move;
    if (position_.isLegal(ttMove)) return ttMove;
    if (situation.kind != Situation::kInCheck) {
      if (const ThreatSequence attack = position_.findAttack(counter); attack.plies > 0)
        return attack.move;
    }
    if (situation.kind == Situation::kQuiet) return kNoSquare;
    const std::vector<RatedMove> moves = sortedMoves(situation);
    return moves.empty() ? kNoSquare : squareIn(moves.front());
  }

  SearchPosition position_;
  TranspositionTable& tt_;
  AlphaBeta<SearchPosition> search_;
  double drawLogit_ = 0;
};

}  // namespace

std::unique_ptr<TreeSearch> TreeSearch::make(const Game& game, const Network& network,
                                             TranspositionTable& tt, SplitPointPool& splitPoints,
                                             int worker) {
  KINROW_ASSERT(game.hasGravity() == std::holds_alternative<gravity::Network>(network));
  return std::visit(
      [&]<class Kind>(const Kind& weights) -> std::unique_ptr<TreeSearch> {
        using SearchPosition =
            std::conditional_t<std::is_same_v<Kind, gravity::Network>, GravityPosition,
                               FreePosition<typename Kind::Evaluator>>;
        return std::make_unique<TreeSearchFor<SearchPosition>>(tt, splitPoints, worker, game,
                                                               weights);
      },
      network);
}

}  // namespace kinrow
