#pragma once

#include <string>

#include <gmock/gmock.h>

#include "engine/engine.h"
#include "tests/support/files.h"

namespace kinrow::test {

constexpr const char* kLongWin = "c8f7e9e6e10g8h9e7d9f11e11e8";

inline GameState stateOf(const std::string& game, const std::string& position = "startpos") {
  return GameState::parse(position, Game::parse(game));
}

inline Options smallOptions(int megabytes = 4, int threads = 1) {
  Options options;
  options.hashMegabytes = megabytes;
  options.threads = threads;
  return options;
}

inline Limits weakSolve(std::optional<uint64_t> nodes = std::nullopt) {
  Limits limits;
  limits.goal = Goal::kOutcome;
  limits.nodes = nodes;
  return limits;
}

inline void expectWinningLine(GameState state, const Report& report) {
  const Side winner = report.verdict.isWin() ? state.toMove() : opponent(state.toMove());
  const std::vector<Cell>& line = report.lines.front().pv;
  for (const Cell move : line) {
    ASSERT_THAT(state.legalMoves(), testing::Contains(move));
    state.play(move);
  }
  EXPECT_EQ(state.result(), winFor(winner));
  EXPECT_LE(line.size(), report.verdict.withinPlies);
}

/// The bytes of a position's certificate.
inline std::string certify(Engine& engine, const GameState& state) {
  const ScratchFolder folder;
  Limits limits = weakSolve();
  limits.certificateFile = folder.path("proof");
  engine.search(state, limits);
  return readFile(limits.certificateFile);
}

}  // namespace kinrow::test
