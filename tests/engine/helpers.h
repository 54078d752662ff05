#pragma once

#include <string>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/engine.h"
#include "tests/support/files.h"

namespace kinrow::test {

inline GameState stateOf(std::string_view game, std::string_view position) {
  return GameState::parse(position, Game::parse(game));
}

/// The message of the Error that the action throws, or "no error".
template <class Action>
std::string errorOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// The words of each line of a file.
inline std::vector<std::vector<std::string>> readTable(const std::filesystem::path& path) {
  std::vector<std::vector<std::string>> table;
  for (const std::string& line : linesOf(readFile(path))) {
    const std::vector<std::string_view> words = splitWords(line);
    table.emplace_back(words.begin(), words.end());
  }
  return table;
}

/// An open cell, most often near the last stone, so that lines and fouls arise on large boards too.
inline Cell crowdedMove(const GameState& state, Random& random) {
  for (int tries = 0; tries < 6 && !state.moves().empty(); ++tries) {
    const Cell cell = state.moves().back() + Cell{random.below(5) - 2, random.below(5) - 2};
    if (state.position().isOpen(cell)) return cell;
  }
  return random.pick(state.position().openCells());
}

inline std::vector<InstructionSet> runnableInstructionSets() {
  std::vector<InstructionSet> sets;
  for (int set = 0; set <= static_cast<int>(bestInstructionSet()); ++set) {
    sets.push_back(static_cast<InstructionSet>(set));
  }
  return sets;
}

inline Options smallOptions(int threads = 1) {
  Options options;
  options.hashMegabytes = 4;
  options.threads = threads;
  return options;
}

inline Limits nodeLimit(uint64_t nodes) {
  Limits limits;
  limits.nodes = nodes;
  return limits;
}

inline Limits exactValue() {
  Limits limits;
  limits.goal = Goal::kDistance;
  limits.valueOnly = true;
  return limits;
}

}  // namespace kinrow::test
