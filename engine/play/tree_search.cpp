#include "engine/play/tree_search.h"

#include "engine/play/alpha_beta.h"
#include "engine/play/drop_field.h"
#include "engine/play/free_field.h"

namespace kinrow {
namespace {

template <class Field>
class FieldSearch final : public TreeSearch {
 public:
  template <class... Arguments>
  FieldSearch(HintTable& hints, Team& team, int worker, const Arguments&... arguments)
      : field_(arguments...), hints_(hints), search_(field_, hints, team, worker) {}

  std::vector<RatedMove> open(const Position& position) override {
    field_.reset(position);
    search_.beginSearch();
    const Situation situation = field_.assess();
    if (situation.move != kNoSquare) return {situation.move};
    return situation.isDecided() ? std::vector<RatedMove>() : sortedMoves(situation);
  }

  std::vector<RatedMove> quietMoves() override { return sortedMoves({}); }

  int searchRoot(Agenda& agenda, int alpha, int beta, int depth, NodeCounter& counter) override {
    return search_.searchRoot(agenda, alpha, beta, depth, counter);
  }

  void help(NodeCounter& counter, const std::atomic<bool>& done) override {
    search_.help(counter, done);
  }

  int deepestPly() const override { return search_.deepestPly(); }

  void finishLine(std::vector<Square>& line, NodeCounter& counter) override {
    const PatternBoard& board = field_.board();
    for (size_t ply = 0; ply < line.size(); ++ply) {
      if (board.threat(board.toMove(), line[ply]) == Threat::kFive) break;
      field_.play(line[ply]);
      if (ply + 1 < line.size()) continue;
      if (const Square next = evidentMove(counter); next != kNoSquare) line.push_back(next);
    }
    while (board.moveCount() > 0) field_.undo();
  }

 private:
  std::vector<RatedMove> sortedMoves(Situation situation) {
    MoveList moves;
    field_.generate(situation, Breadth::kAll, {kNoSquare, kNoSquare}, moves);
    std::sort(moves.begin(), moves.end(), std::greater());
    return {moves.begin(), moves.end()};
  }

  Square evidentMove(NodeCounter& counter) {
    const Situation situation = field_.assess();
    if (situation.move != kNoSquare || situation.isDecided()) return situation.move;
    const Square hinted = hints_.find(field_.board().key()).move;
    if (field_.isLegal(hinted)) return hinted;
    if (situation.kind != Situation::kInCheck) {
      if (const Situation fours = field_.searchLeaf(counter); fours.isDecided()) return fours.move;
    }
    if (situation.kind == Situation::kQuiet) return kNoSquare;
    const std::vector<RatedMove> moves = sortedMoves(situation);
    return moves.empty() ? kNoSquare : squareIn(moves.front());
  }

  Field field_;
  HintTable& hints_;
  AlphaBeta<Field> search_;
};

}  // namespace

std::unique_ptr<TreeSearch> TreeSearch::make(const Game& game, const Network* network,
                                             HintTable& hints, Team& team, int worker) {
  if (game.hasGravity()) return std::make_unique<FieldSearch<DropField>>(hints, team, worker, game);
  return std::make_unique<FieldSearch<FreeField>>(hints, team, worker, game, *network);
}

}  // namespace kinrow
