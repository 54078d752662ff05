#include "engine/prove/deep/deep_worker.h"

#include "engine/board/game_state.h"
#include "engine/prove/deep/costs.h"

namespace kinrow {
namespace {

/// Quiet moves are the adviser's business.
constexpr AttackLevel kLeafLevel = AttackLevel::kVct;

constexpr size_t kMostModels = 6;
constexpr uint64_t kNodesToImitate = 3000;

uint64_t threatNodesFor(uint32_t effort) {
  return uint64_t{effort} * deep::kThreatEffortPercent / 100;
}

}  // namespace

std::vector<Finding> DeepWorker::run(const Game& game, const DeepJob& job) {
  const Position position = job.goal.position(game);
  if (job.goal.attackerMoves()) return {probe(position, job)};
  return expand(position, job);
}

Finding DeepWorker::probe(const Position& position, const DeepJob& job) {
  if (!GameState(position).isOver()) {
    threats_.open(position, position.toMove());
    NodeCounter counter(control_, threatNodesFor(job.effort));
    const ProofState win = threats_.prove(counter, kLeafLevel);
    if (win.isProved()) return {Finding::kWin, job.goal, write_(win), win.plies};
  }
  return advise(position, job);
}

/// Beats the replies that are easily beaten, and has a first look at the others.
std::vector<Finding> DeepWorker::expand(const Position& position, const DeepJob& job) {
  const Game& game = position.game();
  Finding replies{Finding::kReplies, job.goal, kEndNode, 2};
  Position passed = position;
  passed.setToMove(job.goal.attacker());
  threats_.open(passed, job.goal.attacker());
  NodeCounter counter(control_, std::min<uint32_t>(4 * job.effort, deep::kMostEffortOnPass));
  const ProofState fallback = threats_.prove(counter, kLeafLevel);

  std::vector<ProofState> models;
  if (fallback.isProved()) {
    models.push_back(fallback);
    replies.strategy = write_(fallback);
    replies.plies = fallback.plies + 1;
  } else if (game.isRenju()) {
    replies.open.push_back(kPass);
  }
  for (const Cell reply : repliesTo(position, fallback)) {
    if (control_.isStopped()) return {};
    const ProofState win = beat(reply, models);
    if (win.isProved()) {
      replies.beaten.push_back({reply, write_(win)});
      replies.plies = std::max(replies.plies, win.plies + 1);
    } else {
      replies.open.push_back(reply);
    }
  }

  std::vector<Finding> findings{replies};
  for (const Cell reply : replies.open) {
    const DeepJob look{job.goal.after(game, reply), static_cast<uint32_t>(deep::kLeastEffort), {}};
    findings.push_back(advise(look.goal.position(game), look));
  }
  return findings;
}

/// The legal replies that the fallback may not beat, the weakest first: their proofs are short, and
/// make good models. It leaves the defender to move.
std::vector<Cell> DeepWorker::repliesTo(const Position& position, const ProofState& fallback) {
  NodeCounter counter(control_);
  std::vector<Cell> replies =
      fallback.isProved() ? threats_.defencesTo(fallback, counter).value_or(std::vector<Cell>())
                          : position.openCells();
  threats_.open(position, opponent(position.toMove()));
  PatternBoard& board = threats_.board().patterns();
  // A zone takes for granted that he cannot win at once.
  if (board.hasAtLeast(board.toMove(), Threat::kFive))
    return {cellOf(board.winningSquare(board.toMove()))};
  std::erase_if(replies,
                [&](Cell cell) { return board.isForbidden(board.toMove(), squareOf(cell)); });
  std::ranges::stable_sort(replies, {},
                           [&](Cell cell) { return guessDefence(board, squareOf(cell)).weight; });
  return replies;
}

/// `models` holds the proofs that beat other replies, the shortest first.
ProofState DeepWorker::beat(Cell reply, std::vector<ProofState>& models) {
  AttackBoard& board = threats_.board();
  const bool endsGame = board.patterns().empties() == 1 ||
                        board.patterns().threat(board.defender(), squareOf(reply)) == Threat::kFive;
  if (endsGame) return {};
  board.play(squareOf(reply));
  ProofState win;
  for (size_t at = 0; at < models.size() && !win.isProved(); ++at) {
    NodeCounter counter(control_, kNodesToImitate);
    win = threats_.imitate(models[at].attack(), counter, kLeafLevel);
    if (win.isDisproved()) break;
  }
  if (!win.isProved()) {
    NodeCounter counter(control_, threatNodesFor(deep::kLeastEffort));
    win = threats_.prove(counter, kLeafLevel);
    if (win.isProved()) {
      if (models.size() == kMostModels) models.pop_back();
      models.insert(std::ranges::lower_bound(models, win.plies, {}, &ProofState::plies), win);
    }
  }
  board.undo(squareOf(reply));
  return win;
}

Finding DeepWorker::advise(const Position& position, const DeepJob& job) {
  Finding found{Finding::kAdvice, job.goal};
  found.effort = job.effort;
  found.advice.points = -Estimate::kWin;
  // The VCT search has seen that the last cell does not win.
  if (position.emptyCount() <= 1 || GameState(position).isOver()) return found;
  NodeCounter counter(control_, job.effort);
  found.advice = adviser_->advise(position, job.attempts, counter);
  return found;
}

}  // namespace kinrow
