#pragma once

#include <string>

#include "engine/engine.h"
#include "tests/support/files.h"

namespace kinrow::test {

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

/// The bytes of a position's certificate.
inline std::string certify(Engine& engine, const GameState& state) {
  const ScratchFolder folder;
  Limits limits = weakSolve();
  limits.certificateFile = folder.path("proof");
  engine.search(state, limits);
  return readFile(limits.certificateFile);
}

}  // namespace kinrow::test
