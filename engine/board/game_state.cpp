#include "engine/board/game_state.h"

#include <algorithm>

#include "engine/base/assertion.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/board/renju.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"

namespace kinrow {
namespace {

constexpr std::string_view kMovesWord = "moves";

size_t findMovesWord(std::string_view text) {
  const auto matches = [](char a, char b) { return toLower(a) == b; };
  return std::search(text.begin(), text.end(), kMovesWord.begin(), kMovesWord.end(), matches) -
         text.begin();
}

GameState parseStart(std::string_view text, const std::optional<Game>& game, const Game& fallback) {
  const Game& movesGame = game ? *game : fallback;
  const bool isColumns = movesGame.hasGravity() && std::ranges::all_of(text, isDigit);
  if (!isColumns && looksLikeBoard(text, game)) return GameState(parseBoard(text, game));
  GameState state(movesGame);
  if (!equalsIgnoringCase(text, "startpos")) state.playAll(text);
  return state;
}

}  // namespace

GameState::GameState(const Position& start)
    : position_(start), lines_(start), passesAtStart_(start.passes()) {
  start.requireNoFloatingStone();
  const bool xHasLine = lines_.hasWon(kX);
  const bool oHasLine = lines_.hasWon(kO);
  if (xHasLine && oHasLine) throw Error("both sides have a line");
  if (xHasLine) {
    result_ = Result::kXWins;
  } else if (oHasLine || (game().isRenju() && lines_.hasOverline(kX))) {
    // An overline is the one foul that a board shows without its history.
    result_ = Result::kOWins;
  } else {
    result_ = drawnOrOngoing();
  }
}

GameState GameState::parse(std::string_view text, const std::optional<Game>& game,
                           const Game& fallback) {
  size_t end = findMovesWord(text);
  GameState state = parseStart(trim(text.substr(0, end)), game, fallback);
  // cutegames adds its own `moves` to an opening that already has the word.
  while (end < text.size()) {
    text.remove_prefix(end + kMovesWord.size());
    end = findMovesWord(text);
    state.playAll(text.substr(0, end));
  }
  return state;
}

Position GameState::start() const {
  Position start = position_;
  for (const Cell move : moves_) start.takeBack(move);
  start.setPasses(passesAtStart_);
  return start;
}

void GameState::play(Cell cell) {
  if (isOver()) throw Error(toString(cell) + " comes after the end of the game");
  const Side mover = toMove();
  const bool foul = isForbiddenToMover(cell);
  position_.place(cell);
  moves_.push_back(cell);
  if (cell == kPass) {
    result_ = drawnOrOngoing();
    return;
  }
  const bool wins = lines_.winsAt(cell, mover);
  lines_.toggle(cell, mover);
  KINROW_ASSERT(lines_ == LineBoard(position_));
  KINROW_ASSERT(wins == referee::winsAt(position_, cell, mover));
  if (wins || foul) {
    result_ = winFor(wins ? mover : kO);
  } else {
    result_ = drawnOrOngoing();
  }
}

void GameState::playAll(std::string_view moves) {
  const std::vector<std::string_view> words = splitMoves(moves, game());
  const size_t before = moves_.size();
  moves_.reserve(before + words.size());
  try {
    for (const std::string_view word : words) {
      if (isOver()) throw Error(quote(word) + " comes after the end of the game");
      play(parseMove(word, position_));
    }
  } catch (const Error& error) {
    const std::string number = std::to_string(moves_.size() + 1);
    while (moves_.size() > before) undo();
    throw Error("move " + number + ": " + error.what());
  }
}

void GameState::undo() {
  KINROW_ASSERT(!moves_.empty());
  position_.takeBack(moves_.back());
  if (moves_.back() != kPass) lines_.toggle(moves_.back(), toMove());
  moves_.pop_back();
  position_.setPasses(moves_.empty() ? passesAtStart_ : static_cast<int>(moves_.back() == kPass));
  result_ = Result::kOngoing;
  KINROW_ASSERT(lines_ == LineBoard(position_));
}

std::vector<Cell> GameState::legalMoves() const {
  if (isOver()) return {};
  std::vector<Cell> moves = position_.openCells();
  if (game().isRenju()) std::erase_if(moves, [&](Cell cell) { return isForbiddenToMover(cell); });
  return moves;
}

std::vector<Cell> GameState::forbiddenCells() const {
  if (!game().isRenju()) return {};
  LineBoard scratch = lines_;
  std::vector<Cell> cells = position_.openCells();
  std::erase_if(cells, [&](Cell cell) { return !isForbiddenInRenju(scratch, cell); });
  return cells;
}

std::vector<Cell> GameState::winningLine() const {
  std::vector<Cell> cells;
  if (result_ != Result::kXWins && result_ != Result::kOWins) return cells;
  const Side winner = result_ == Result::kXWins ? kX : kO;
  for (int index = 0; index < game().cellCount(); ++index) {
    const Cell cell = game().cellAt(index);
    if (!position_.holds(cell, winner)) continue;
    const auto winsAlong = [&](int direction) {
      return lines_.winningRun(cell, direction, winner) != 0;
    };
    if (std::ranges::any_of(std::array{0, 1, 2, 3}, winsAlong)) cells.push_back(cell);
  }
  std::ranges::sort(cells);
  return cells;
}

bool GameState::isForbiddenToMover(Cell cell) const {
  if (!game().isRenju() || toMove() == kO || !position_.isEmpty(cell)) return false;
  LineBoard scratch = lines_;
  return isForbiddenInRenju(scratch, cell);
}

bool GameState::hasLegalCell() const {
  for (int index = 0; index < game().cellCount(); ++index) {
    const Cell cell = game().cellAt(index);
    if (position_.isEmpty(cell) && !isForbiddenToMover(cell)) return true;
  }
  return false;
}

uint64_t perft(GameState& state, int depth) {
  if (depth <= 0) return 1;
  const std::vector<Cell> moves = state.legalMoves();
  if (depth == 1) return moves.size();
  uint64_t count = 0;
  for (const Cell move : moves) {
    state.play(move);
    count += perft(state, depth - 1);
    state.undo();
  }
  return count;
}

}  // namespace kinrow
