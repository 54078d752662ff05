#include "tools/match/opening_maker.h"

#include <algorithm>
#include <cstdlib>

#include "engine/game/notation.h"
#include "engine/game/symmetry.h"

namespace kinrow::match {
namespace {

/// The same text for all boards that are mirror images or rotations of each other.
std::string canonicalFen(const GameState& state) {
  std::string least;
  for (int symmetry = 0; symmetry < symmetryCount(state.game()); ++symmetry) {
    Position image(state.game());
    for (const Cell move : state.moves()) image.place(transform(state.game(), symmetry, move));
    const std::string fen = toFen(image);
    if (symmetry == 0 || fen < least) least = fen;
  }
  return least;
}

}  // namespace

OpeningMaker::OpeningMaker(OpeningRecipe recipe, const Options& options)
    : recipe_(std::move(recipe)), engine_(options), random_(recipe_.seed) {}

std::optional<std::vector<Cell>> OpeningMaker::next() {
  for (int misses = 0; misses < kMaxMissesInARow; ++misses) {
    const GameState state = playRandomly();
    if (state.isOver() || !tried_.insert(canonicalFen(state)).second) continue;
    if (isBalanced(state)) return state.moves();
  }
  return std::nullopt;
}

/// Without gravity the stones keep near one point, so that they bear on each other.
GameState OpeningMaker::playRandomly() {
  const Game& game = recipe_.game;
  const int plies =
      recipe_.fewestPlies + random_.below(recipe_.mostPlies - recipe_.fewestPlies + 1);
  const int reach = game.k() / 2 + 1;
  const auto awayFromEdge = [&](int side) {
    const int border = std::min(reach, (side - 1) / 2);
    return border + random_.below(side - 2 * border);
  };
  const Cell focus{awayFromEdge(game.width()), awayFromEdge(game.height())};

  GameState state(game);
  while (std::ssize(state.moves()) < plies && !state.isOver()) {
    const std::vector<Cell> legal = state.legalMoves();
    std::vector<Cell> near = legal;
    std::erase_if(near, [&](Cell cell) { return distanceBetween(cell, focus) > reach; });
    state.play(random_.pick(game.hasGravity() || near.empty() ? legal : near));
  }
  return state;
}

bool OpeningMaker::isBalanced(const GameState& state) {
  const Report report = engine_.search(state, recipe_.limits);
  if (report.verdict.isKnown()) return report.verdict.isDraw();
  // A search need not look closely at a forced move, so its score would mean little.
  return report.depth > 1 && std::abs(report.lines.front().score.points) <= recipe_.balance;
}

}  // namespace kinrow::match
