#include "tools/learning/self_player.h"

#include <algorithm>

#include "engine/board/drops.h"

namespace kinrow {
namespace {

/// An opening that is more one-sided than this is tried again, a few times.
constexpr int kWidestOpening = 150;
constexpr int kOpeningTries = 16;

/// The last stone of an opening is the most level one among this many good moves.
constexpr int kBalancingMoves = 4;

/// From here on, a win is seen without the network.
constexpr int kEvidentPlies = 7;

/// Games that last longer are mostly dead draws, which teach little.
constexpr int kUsualTurns = 80;
constexpr uint32_t kGamesPerUnlimited = 7;

constexpr double kRunnersUpChance = 0.3;
constexpr int kLinesWithRunnersUp = 3;

/// Each of a turn's sidelines is from the tree of the one before, as in a far deeper search.
constexpr int kSidelinesOfTurn = 3;

/// A search soon leaves a position that is more one-sided than this.
constexpr int kWidestSideline = 400;

/// With kUsualTurns, this keeps a game within a block of the sample file.
constexpr size_t kLongestSideline = 40;

/// Under gravity the solver gives exact labels to the later positions. Its nodes are much quicker
/// than the play search's.
constexpr int kMostEmptiesToSolve = 36;
constexpr int kSolverNodesPerNode = 16;

ScoredMove scoredMoveOf(const Line& line) {
  return {squareOf(line.move()), line.score.points, line.verdict.isKnown(),
          line.pv.size() > 1 ? squareOf(line.pv[1]) : kNoSquare};
}

bool hasMove(const SampleGame::Turn& turn, Square move) {
  return std::ranges::count(turn, move, &ScoredMove::move) > 0;
}

GameState randomDrops(const Game& game, Random& random) {
  GameState state(game);
  for (int tries = random.below(game.width() + 4); tries > 0; --tries) {
    state.play(random.pick(state.legalMoves()));
    if (state.isOver()) state.undo();
  }
  return state;
}

/// A few stones scattered around a random cell. Half the time that is drawn towards the centre.
GameState randomStones(const Game& game, Random& random) {
  Cell focus = game.cellAt(random.below(game.cellCount()));
  if (random.below(2) == 0) {
    focus = {(focus.column + game.width() / 2) / 2, (focus.row + game.height() / 2) / 2};
  }
  const int reach = 2 + random.below(3);
  GameState state(game);
  for (int tries = 2 + random.below(10); tries > 0; --tries) {
    const Cell cell =
        focus + Cell{random.below(2 * reach + 1) - reach, random.below(2 * reach + 1) - reach};
    if (!state.position().isEmpty(cell)) continue;
    state.play(cell);
    if (state.isOver() || state.mustPass()) state.undo();
  }
  return state;
}

}  // namespace

SelfPlayer::SelfPlayer(const SelfPlayRecipe& recipe, const Options& options)
    : recipe_(recipe), solver_(options), board_(recipe.game) {
  engines_.emplace_back(options);
  if (recipe.trial.isEmpty()) return;
  Options second = options;
  if (!recipe.trial.rival().empty()) second.weightsFile = recipe.trial.rival();
  engines_.emplace_back(second);
}

SampleGame SelfPlayer::play(uint32_t number) {
  Random random(mixBits(recipe_.seed) + number);
  for (Engine& engine : engines_) engine.clear();
  solver_.clear();
  giveTurn(number, kX);
  GameState state = balancedOpening(random);
  SampleGame game;
  game.number = number;
  const bool isPlayedOut = recipe_.game.hasGravity() || number % kGamesPerUnlimited == 0;
  const int mostTurns = recipe_.mostTurns.value_or(isPlayedOut ? kMaxCells : kUsualTurns);
  game.isUnlimited = mostTurns >= recipe_.game.cellCount();
  for (const Cell cell : state.moves()) game.opening.push_back(squareOf(cell));

  Result proved = Result::kOngoing;
  while (game.result == Result::kOngoing && std::ssize(game.turns) < mostTurns) {
    const Side mover = state.toMove();
    giveTurn(number, mover);
    const Report report = valueOf(state);
    const ScoredMove best = scoredMoveOf(report.lines.front());
    SampleGame::Turn turn{best};
    if (assess(state).kind <= Situation::kThreatened && best.points > -Estimate::kSlowestWin) {
      // An estimate cannot be weighed against the solver's value.
      const bool isSolved = best.isProved && recipe_.game.hasGravity();
      if (random.unit() < kRunnersUpChance && !isSolved) addRunnersUp(state, turn);
      if (game.turns.size() < kUsualTurns) addSidelines(state, report.currentLine, game);
    }
    game.turns.push_back(turn);
    state.play(cellOf(best.move));
    // The samples have no passes, and such a full board is a dead draw.
    game.result = state.mustPass() ? Result::kDraw : state.result();
    const Result claimed = winFor(best.points > 0 ? mover : opponent(mover));
    if (best.isProved && best.points != 0) proved = claimed;
    if (!state.isOver() && std::abs(best.points) >= Estimate::kWin - kEvidentPlies)
      game.result = claimed;
  }
  if (game.result == Result::kOngoing) game.result = proved;
  game.isResultProved = state.isOver() || (proved != Result::kOngoing && game.result == proved);
  return game;
}

void SelfPlayer::giveTurn(uint32_t number, Side side) {
  recipe_.trial.prepare(number, side);
  engine_ =
      side == recipe_.trial.sideOfRival(number).value_or(kO) ? &engines_.back() : &engines_.front();
}

/// Random stones mostly favour the side to move, so a move short of its best often levels them.
GameState SelfPlayer::balancedOpening(Random& random) {
  GameState state;
  for (int tries = 0; tries < kOpeningTries; ++tries) {
    state = (recipe_.game.hasGravity() ? randomDrops : randomStones)(recipe_.game, random);
    const std::vector<Line> lines = search(state, recipe_.nodes / 2, kBalancingMoves).lines;
    const Line level =
        std::ranges::min(lines, {}, [](const Line& line) { return std::abs(line.score.points); });
    state.play(level.move());
    if (state.isOver() || state.mustPass()) state.undo();
    if (std::abs(level.score.points) <= kWidestOpening) break;
  }
  return state;
}

Report SelfPlayer::valueOf(const GameState& state) {
  if (recipe_.game.hasGravity() && state.position().emptyCount() <= kMostEmptiesToSolve) {
    Limits limits;
    limits.goal = Goal::kOutcome;
    limits.nodes = std::min(recipe_.nodes, UINT64_MAX / kSolverNodesPerNode) * kSolverNodesPerNode;
    Report report = solver_.search(state, limits);
    if (report.verdict.isKnown() && report.lines.front().verdict.isKnown()) return report;
  }
  return search(state, recipe_.nodes);
}

Report SelfPlayer::search(const GameState& state, uint64_t nodes, int lineCount) {
  if (Options options = engine_->options(); options.multiPv != lineCount) {
    options.multiPv = lineCount;
    engine_->setOptions(options);
  }
  Limits limits;
  limits.nodes = nodes;
  limits.mayPass = false;
  limits.usesStrategyBook = false;
  Report report = engine_->search(state, limits);
  // Before an iteration has ended, only the first line has a score.
  if (report.depth == 0) report.lines.resize(1);
  return report;
}

/// The table still holds the best move's tree, so most of the nodes go to the others.
void SelfPlayer::addRunnersUp(const GameState& state, SampleGame::Turn& turn) {
  for (const Line& line : search(state, recipe_.nodes * 3 / 2, kLinesWithRunnersUp).lines) {
    if (!hasMove(turn, squareOf(line.move()))) turn.push_back(scoredMoveOf(line));
  }
}

void SelfPlayer::addSidelines(GameState state, std::vector<Cell> line, SampleGame& game) {
  std::vector<Square> moves;
  const auto follow = [&](Cell cell) {
    state.play(cell);
    moves.push_back(squareOf(cell));
  };
  for (int count = 0; count < kSidelinesOfTurn && !line.empty(); ++count) {
    std::ranges::for_each(line, follow);
    if (state.isOver()) return;
    if (const Situation situation = assess(state); situation.kind == Situation::kForced) {
      follow(cellOf(situation.move));
    }
    if (state.isOver() || state.mustPass() || moves.size() > kLongestSideline ||
        assess(state).kind > Situation::kThreatened) {
      return;
    }
    Report report = valueOf(state);
    if (!report.lines.front().hasValue()) return;
    game.sidelines.push_back({game.turns.size(), moves, scoredMoveOf(report.lines.front())});
    if (std::abs(report.lines.front().score.points) > kWidestSideline) return;
    line = std::move(report.currentLine);
  }
}

Situation SelfPlayer::assess(const GameState& state) {
  board_.reset(state.position());
  return assessAnyGame(board_);
}

}  // namespace kinrow
