#include "tools/learning/self_player.h"

#include <algorithm>

#include "engine/board/candidates.h"

namespace kinrow {
namespace {

/// An opening that is more one-sided than this is tried again, a few times.
constexpr int kWidestOpening = 300;
constexpr int kOpeningTries = 8;

/// From here on, a win is seen without the network.
constexpr int kEvidentPlies = 7;

constexpr double kDetourChance = 0.4;

}  // namespace

SelfPlayer::SelfPlayer(const Game& game, const Options& options, Limits limits, uint64_t seed,
                       size_t mostTurns)
    : engine_(options),
      limits_(std::move(limits)),
      seed_(seed),
      mostTurns_(mostTurns),
      board_(game) {}

SampleGame SelfPlayer::play(uint32_t number) {
  Random random(mixBits(seed_) + number);
  engine_.clear();
  GameState state;
  Opinion opinion;
  for (int tries = 0; tries < kOpeningTries; ++tries) {
    state = randomOpening(random);
    opinion = opinionOf(state);
    if (std::abs(opinion.points) <= kWidestOpening) break;
  }

  SampleGame game{number, {}, {}};
  for (const Cell cell : state.moves()) game.opening.push_back(squareOf(cell));
  while (true) {
    SampleGame::Turn& turn = game.turns.emplace_back();
    turn.opinion = opinion;
    if (random.unit() < kDetourChance) addDetour(state, turn, random);
    state.play(cellOf(opinion.best));
    const bool isEvident = std::abs(opinion.points) >= Estimate::kWin - kEvidentPlies;
    if (state.isOver() || isEvident || game.turns.size() == mostTurns_) return game;
    opinion = opinionOf(state);
  }
}

/// A few stones scattered around a random cell, which may be near an edge.
GameState SelfPlayer::randomOpening(Random& random) const {
  const Game& game = board_.game();
  const Cell centre = game.cellAt(random.below(game.cellCount()));
  const Cell focus{(3 * centre.column + game.width() / 2) / 4,
                   (3 * centre.row + game.height() / 2) / 4};
  const int reach = 2 + random.below(3);
  GameState state(game);
  for (int tries = 2 + random.below(9); tries > 0; --tries) {
    const Cell cell =
        focus + Cell{random.below(2 * reach + 1) - reach, random.below(2 * reach + 1) - reach};
    if (!state.position().isEmpty(cell)) continue;
    state.play(cell);
    if (state.isOver()) state.undo();
  }
  return state;
}

Opinion SelfPlayer::opinionOf(const GameState& state) {
  const Line best = engine_.search(state, limits_).lines.front();
  return {squareOf(best.move()), best.score.points};
}

void SelfPlayer::addDetour(GameState& state, SampleGame::Turn& turn, Random& random) {
  board_.reset(state.position());
  const Situation situation = assessThreats(board_);
  if (situation.kind > Situation::kThreatened || Estimate{turn.opinion.points}.matePlies()) return;
  MoveList moves;
  listCandidates(board_, situation, Breadth::kSharp, moves);
  if (moves.empty()) return;
  // The better of two, because a search does not try the very poorest moves either.
  const auto force = [&](Square square) {
    return std::max(board_.threat(kX, square), board_.threat(kO, square));
  };
  const Square first = moves[random.below(moves.size())];
  const Square second = moves[random.below(moves.size())];
  const Square detour = force(second) > force(first) ? second : first;
  if (detour == turn.opinion.best) return;
  state.play(cellOf(detour));
  if (!state.isOver()) {
    turn.detour = detour;
    turn.afterDetour = opinionOf(state);
  }
  state.undo();
}

}  // namespace kinrow
