#pragma once

#include <gtest/gtest.h>

#include "engine/eval/network.h"
#include "tests/engine/helpers.h"

namespace kinrow::test {

/// Plays and takes back random moves, and compares a network's kernels with a twin in plain loops.
/// Some positions are skipped, so that one update has to cover several moves.
template <class Network, class Twin>
void expectTwinsAgree(const auto& weights, const Game& game, InstructionSet set) {
  SCOPED_TRACE(game.spec() + " on " + std::string(toString(set)));
  const auto network = std::make_unique<Network>(weights, set);
  Random random(5);
  GameState state(game);
  PatternBoard board(game);
  typename Network::Evaluator evaluator(*network, board);
  board.reset(state.position());
  evaluator.reset();
  for (int step = 0; step < 60; ++step) {
    const Cell move = crowdedMove(state, random);
    state.play(move);
    board.play(squareOf(move));
    if (step % 3 != 0 && !state.isOver()) {
      const Twin twin(weights, board);
      ASSERT_EQ(evaluator.value(), twin.value());
      ASSERT_EQ(evaluator.drawLogit(), twin.drawLogit());
      if constexpr (requires { twin.risks(); }) {
        ASSERT_EQ(evaluator.risks(), twin.risks());
      }
      const RecentMoves recent{squareOf(move), squareOf(state.moves().front())};
      const Square square = squareOf(crowdedMove(state, random));
      MoveList moves;
      moves.push(square);
      evaluator.rate(moves, recent);
      ASSERT_EQ(moves[0], rated(square, twin.prior(square, recent)));
    }
    while (board.moveCount() > 0 && (state.isOver() || random.below(4) == 0)) {
      state.undo();
      board.undo();
      evaluator.rewind();
    }
    if (step == 40) {
      board.reset(state.position());
      evaluator.reset();
    }
  }
}

}  // namespace kinrow::test
