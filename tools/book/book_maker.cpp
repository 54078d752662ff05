#include "tools/book/book_maker.h"

#include <algorithm>
#include <numeric>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/board/gravity_bitboard.h"
#include "engine/prove/score.h"

namespace kinrow {
namespace {

constexpr double kMostBookPositions = 5'000'000;

/// The ways to drop up to this many stones, half of each colour, with a mirror pair counted once.
/// It takes no time, and is a little more than the positions that games reach.
double countFillings(const Game& game, int mostStones) {
  std::vector<double> skylines(mostStones + 1);
  skylines[0] = 1;
  for (int column = 0; column < game.width(); ++column) {
    for (int stones = mostStones; stones > 0; --stones) {
      const auto last = skylines.begin() + stones;
      *last += std::reduce(last - std::min(stones, game.height()), last);
    }
  }
  double fillings = 0;
  double colourings = 1;
  for (int stones = 0; stones <= mostStones; ++stones) {
    fillings += skylines[stones] * colourings;
    const int ofTheMover = stones / 2 + 1;
    colourings *= (stones + 1.0) / ofTheMover;
  }
  return fillings / 2;
}

}  // namespace

BookMaker::BookMaker(const Game& game) : game_(game) {
  if (!game.hasGravity() || packedBits(game) > 128) {
    throw Error("a book needs a connect4 board with width x (height + 1) up to 128, not " +
                game.spec());
  }
}

void BookMaker::requireWithinLimit(int stones) const {
  if (countFillings(game_, stones) <= kMostBookPositions) return;
  throw Error("that is more than 5 million positions; give fewer --stones");
}

void BookMaker::merge(const Book& book, std::string_view name) {
  book.requireGame(game_, name);
  for (size_t index = 0; index < book.size(); ++index) {
    const Book::Entry entry = book.entry(index);
    if (scores_.emplace(entry.key, entry.score).first->second != entry.score) {
      throw Error("the book " + quotePath(name) + " contradicts another");
    }
  }
  mostStones_ = std::max(mostStones_, book.mostStones());
}

std::vector<std::string> BookMaker::positionsWith(int stones) const {
  GameState state(game_);
  std::set<Uint128> seen;
  std::vector<std::string> found;
  collect(state, stones, seen, found);
  return found;
}

void BookMaker::collect(GameState& state, int stones, std::set<Uint128>& seen,
                        std::vector<std::string>& found) const {
  if (state.isOver() || !seen.insert(Book::keyOf(state.position())).second) return;
  if (state.position().stoneCount() == stones) {
    std::string& columns = found.emplace_back();
    for (const Cell move : state.moves()) columns += static_cast<char>(move.column);
    return;
  }
  // Centre first, so that an unfinished book has the openings that people play.
  std::vector<Cell> moves = state.legalMoves();
  std::ranges::stable_sort(
      moves, {}, [&](Cell move) { return std::abs(2 * move.column + 1 - game_.width()); });
  for (const Cell move : moves) {
    state.play(move);
    collect(state, stones, seen, found);
    state.undo();
  }
}

GameState BookMaker::stateAfter(std::string_view columns) const {
  GameState state(game_);
  for (const char column : columns) state.play({column, state.position().columnHeight(column)});
  return state;
}

void BookMaker::add(const Position& position, int score) {
  scores_.emplace(Book::keyOf(position), score);
  mostStones_ = std::max(mostStones_, position.stoneCount());
}

std::vector<std::string> BookMaker::missingWith(
    int stones, const std::function<bool(size_t run)>& isWanted) const {
  // Neighbours share much of their work.
  constexpr size_t kPositionsPerRun = 64;
  std::vector<std::string> missing;
  size_t index = 0;
  for (std::string& columns : positionsWith(stones)) {
    if (!isWanted(index++ / kPositionsPerRun)) continue;
    if (!has(stateAfter(columns).position())) missing.push_back(std::move(columns));
  }
  return missing;
}

size_t BookMaker::solve(const std::vector<std::string>& positions, Engine& engine, Limits limits,
                        const std::function<void(size_t done)>& onProgress) {
  limits.goal = Goal::kDistance;
  limits.valueOnly = true;
  size_t left = positions.size();
  for (size_t done = 0; done < positions.size(); ++done) {
    if (limits.cancel != nullptr && *limits.cancel) break;
    const GameState state = stateAfter(positions[done]);
    const Verdict verdict = engine.search(state, limits).verdict;
    if (const std::optional<int> score = exactScoreOf(verdict, state.position().emptyCount())) {
      add(state.position(), *score);
      --left;
    }
    onProgress(done + 1);
  }
  return left;
}

void BookMaker::deriveBelow(int stones) {
  while (stones-- > 0) {
    for (const std::string& columns : positionsWith(stones)) {
      const GameState state = stateAfter(columns);
      if (const std::optional<int> score = scoreFromMoves(state)) add(state.position(), *score);
    }
  }
}

std::optional<int> BookMaker::scoreFromMoves(GameState state) const {
  const int winNow = winScore(state.position().emptyCount());
  int best = -ScoreRange::kUnbounded;
  bool isComplete = true;
  for (const Cell move : state.legalMoves()) {
    state.play(move);
    if (state.isOver()) return state.result() == Result::kDraw ? 0 : winNow;
    const auto found = scores_.find(Book::keyOf(state.position()));
    isComplete = isComplete && found != scores_.end();
    if (isComplete) best = std::max(best, -found->second);
    state.undo();
  }
  return isComplete ? std::optional(best) : std::nullopt;
}

std::string BookMaker::encode() const {
  std::vector<Book::Entry> entries;
  entries.reserve(scores_.size());
  for (const auto& [key, score] : scores_) entries.push_back({key, score});
  return Book::encode(game_, std::move(entries), mostStones_);
}

}  // namespace kinrow
