#include "tools/match/opening_maker.h"

#include <algorithm>
#include <cstdlib>

#include "engine/game/notation.h"
#include "engine/game/symmetry.h"

namespace kinrow::match {
namespace {

constexpr int kGlanceDepth = 4;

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

OpeningRecipe OpeningRecipe::usualFor(const Game& game, std::optional<OpeningRule> rule) {
  OpeningRecipe recipe;
  recipe.game = game;
  recipe.fewestPlies = std::min(4, game.cellCount() / 8);
  recipe.mostPlies = std::min(8, game.cellCount() / 3);
  recipe.rule = rule;
  if (rule) requireRuleFits(*rule, game);
  // The offers decide what four stones of Renju are worth, and a swap follows three of Gomoku.
  if (rule && isRenjuRule(*rule)) recipe.fewestPlies = 5;
  if (rule && hasSwap(*rule) && !isRenjuRule(*rule)) recipe.fewestPlies = recipe.mostPlies = 3;
  recipe.balance = 100;
  // A depth means much the same in every game, whereas a solver may use up any number of nodes.
  recipe.limits.depth = game.hasGravity() ? 8 : 10;
  recipe.lookahead = game.hasGravity() ? 0 : 8;
  return recipe;
}

OpeningMaker::OpeningMaker(OpeningRecipe recipe, const Options& options)
    : recipe_(std::move(recipe)), engine_(options), random_(recipe_.seed) {}

std::optional<std::vector<Cell>> OpeningMaker::next() {
  for (int misses = 0; misses < kMaxMissesInARow; ++misses) {
    const GameState state = playRandomly();
    if (state.isOver() || !tried_.insert(canonicalFen(state)).second) continue;
    if (passesGlance(state) && isBalanced(state)) return state.moves();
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
  Cell focus{awayFromEdge(game.width()), awayFromEdge(game.height())};
  std::vector<OpeningStep> zones;
  if (recipe_.rule) {
    std::ranges::copy_if(stepsOf(*recipe_.rule), std::back_inserter(zones),
                         [](const OpeningStep& step) { return step.kind == OpeningStep::kStone; });
    if (zones.front().most == 0) focus = centreOf(game);
  }

  GameState state(game);
  while (std::ssize(state.moves()) < plies && !state.isOver() && !state.mustPass()) {
    std::vector<Cell> legal = state.legalMoves();
    const size_t ply = state.moves().size();
    const OpeningStep zone = ply < zones.size() ? zones[ply] : OpeningStep{OpeningStep::kStone, kX};
    std::erase_if(legal, [&](Cell cell) { return !zone.allows(cell, game); });
    std::vector<Cell> near = legal;
    std::erase_if(near, [&](Cell cell) {
      return distanceBetween(cell, focus) > std::max(reach, zone.least);
    });
    state.play(random_.pick(game.hasGravity() || near.empty() ? legal : near));
  }
  return state;
}

/// Most random openings are so one-sided that a shallow search saves the deep one.
bool OpeningMaker::passesGlance(const GameState& state) {
  if (recipe_.lookahead == 0) return true;
  Limits limits = recipe_.limits;
  limits.depth = std::min(kGlanceDepth, limits.depth.value_or(kGlanceDepth));
  return std::abs(engine_.search(state, limits).lines.front().score.points) <= 2 * recipe_.balance;
}

bool OpeningMaker::isBalanced(GameState state) {
  for (int ply = 0; ply <= recipe_.lookahead && !state.isOver(); ++ply) {
    const Report report = engine_.search(state, recipe_.limits);
    if (report.verdict.isKnown()) return report.verdict.isDraw();
    const Estimate score = report.lines.front().score;
    if (std::abs(score.points) > recipe_.balance) return false;
    // A search need not look closely at a forced move, so its score would mean little.
    if (ply == 0 && report.depth <= 1) return false;
    state.play(report.lines.front().move());
  }
  return true;
}

}  // namespace kinrow::match
