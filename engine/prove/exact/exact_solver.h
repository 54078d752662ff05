#pragma once

#include <memory>
#include <vector>

#include "engine/board/game_state.h"
#include "engine/prove/exact/exact_search.h"
#include "engine/prove/resources.h"
#include "engine/prove/score.h"

namespace kinrow {

/// What is proved about one position so far.
struct ProvedScore {
  /// Notes that the move scores at least this.
  void secure(Cell securing, int score);

  ScoreRange range;

  /// A move that scores at least `secured`, once there is one.
  std::optional<Cell> move;
  int secured = -ScoreRange::kUnbounded;

  bool probedForShortGames = false;
};

/// How much of a position's value is wanted.
struct Question {
  bool distance = true;
  bool move = true;

  bool isAnsweredBy(const ProvedScore& known) const;
};

/// Finds exact scores by a series of null-window tests, on all threads.
class ExactSolver {
 public:
  ExactSolver(const Game& game, const Resources& resources);

  /// Whether it is likely to find the exact score in the time of a move.
  static bool isPromising(const Position& position);

  /// What is known of a position that is not over, without any search.
  ProvedScore recall(const Position& position) const;

  /// Learns more, within about `budget` nodes for each thread. True once the question is answered.
  bool narrow(const Position& position, Question question, ProvedScore& known, uint64_t budget);

  /// Continues a game by moves that keep its score in the range, as far as that is cheap.
  std::vector<Cell> bestLine(GameState state, ScoreRange range, uint64_t budget);

  /// Adds the result of one null-window test to `known`, and takes the nodes that it spends from
  /// the
  /// budget. False if they ran out first.
  bool learn(const Position& position, int threshold, ProvedScore& known, uint64_t& budget);

 private:
  /// As ExactSearch::test; it takes the nodes that it spends from the budget.
  std::optional<Bound> test(const Position& position, int threshold, uint64_t& budget);
  void probeForShortGames(const Position& position, Question question, ProvedScore& known,
                          uint64_t& budget);

  Resources resources_;
  std::unique_ptr<AbdadaMarks> marks_;
  std::vector<std::unique_ptr<ExactSearch>> searches_;
};

}  // namespace kinrow
