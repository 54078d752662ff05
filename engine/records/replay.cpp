#include "engine/records/replay.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/tokens.h"

namespace kinrow::records {
namespace {

std::vector<std::array<int64_t, 2>> pairsOf(std::string_view text, std::string_view separators) {
  const std::vector<int64_t> numbers = integersOf(text, separators);
  if (numbers.empty() || numbers.size() % 2 != 0) {
    throw Error("the numbers must come in pairs, as in 0,0, 1,-2, not " + quote(text));
  }
  std::vector<std::array<int64_t, 2>> pairs;
  for (size_t at = 0; at < numbers.size(); at += 2) pairs.push_back({numbers[at], numbers[at + 1]});
  return pairs;
}

}  // namespace

void Replay::play(Cell cell) {
  if (state_.isOver()) {
    fail(fmt::format("{} comes after the end of the game by the rules of {}", toString(cell),
                     game().spec()));
  }
  try {
    state_.play(cell);
  } catch (const Error& error) {
    fail(error.what());
  }
  ++played_;
}

void Replay::playFromTop(int64_t column, int64_t row, std::string_view asWritten) {
  if (column < 0 || column >= game().width() || row < 0 || row >= game().height()) {
    fail(fmt::format("{} is off the {} board", quote(asWritten), game().shape()));
  }
  play({static_cast<int>(column), game().height() - 1 - static_cast<int>(row)});
}

void Replay::playCells(std::string_view text, std::string_view separators) {
  for (const auto& [x, y] : pairsOf(text, separators)) {
    if (x == -1 && y == -1) {
      play(kPass);
    } else {
      playFromTop(x, y, fmt::format("{},{}", x, y));
    }
  }
}

void Replay::playOffsets(std::string_view text, std::string_view separators) {
  for (const auto& [x, y] : pairsOf(text, separators))
    playFromTop(game().width() / 2 + x, game().height() / 2 + y, fmt::format("{},{}", x, y));
}

void Replay::playWord(std::string_view word, bool zeroBased) {
  const auto numbered = [&](const auto& step) {
    try {
      return step();
    } catch (const Error& error) {
      fail(error.what());
    }
  };
  // Under gravity any letter reads as a column, which would make a riddle of a line of prose.
  const auto isNoColumn = [&](char c) { return toLower(c) - 'a' >= game().width(); };
  if (word.size() > 1 && !equalsIgnoringCase(word, "pass") && std::ranges::all_of(word, isLetter) &&
      std::ranges::any_of(word, isNoColumn)) {
    fail(quote(word) + " is not a move");
  }
  for (const std::string_view move : numbered([&] { return splitMoves(word, game()); })) {
    const std::optional<int64_t> column = toInteger(move);
    if (column == 0 && !zeroBased) {
      fail("there is no column 0; if the file counts columns from 0, add --zero-based");
    }
    const bool shifts = column && zeroBased;
    if (shifts && *column >= game().width()) {
      fail(fmt::format("with --zero-based, column {} is off the {} board", move, game().shape()));
    }
    const std::string text =
        shifts ? std::string(1, static_cast<char>('a' + *column)) : std::string(move);
    play(numbered([&] { return parseMove(text, state_.position()); }));
  }
}

void Replay::fail(std::string_view cause) const {
  throw Error(fmt::format("move {}: {}", nextNumber(), cause));
}

GameRecord Replay::finish(Result recorded) const {
  GameRecord record;
  record.start = state_.start();
  record.moves = state_.moves();
  record.result = state_.isOver() ? state_.result() : recorded;
  return record;
}

GameState finalState(const GameRecord& record) {
  GameState state(record.start);
  for (const Cell move : record.moves) state.play(move);
  return state;
}

GameRecord recordOf(const GameState& state) {
  return Replay(state).finish();
}

}  // namespace kinrow::records
