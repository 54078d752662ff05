#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/board/situation.h"
#include "engine/eval/evaluator.h"
#include "tools/learning/sample_game.h"

namespace kinrow {

/// What the priors of a list of moves should be.
struct Choice {
  /// The best move's place in the list.
  int best;

  /// For each move. They add up to one.
  std::vector<float> shares;
};

/// A position of a sample game at which a search would use the network, and what that should say.
struct Target {
  /// Resets the board, which is of the game's rules, to the position.
  void setUp(PatternBoard& board) const;

  RecentMoves recentMoves() const;
  bool wasPlayed() const { return sideline == nullptr && branch == nullptr; }

  /// The scored moves, best first. None if there is nothing to learn about the move.
  std::vector<ScoredMove> goodMoves() const;

  /// Nothing if there is no choice to learn from.
  std::optional<Choice> choiceAmong(const MoveList& moves) const;

  /// What a search made of the position, for the side to move.
  Estimate score() const;

  // The position is that before a turn. A sideline may follow, or a move that was not played.
  const SampleGame* game;
  size_t turn;
  const Sideline* sideline;
  const ScoredMove* branch;

  /// The share of the point that the side to move can expect.
  float value;
};

/// The game must outlive the targets. It uses the board, which is of the game's rules.
void addTargets(PatternBoard& board, const SampleGame& game, std::vector<Target>& targets);

/// One game in 32 is kept out of training, to measure on.
inline bool isHeldOut(const SampleGame& game) {
  return game.number % 32 == 31;
}

/// Sums over some targets.
struct Losses {
  Losses& operator+=(const Losses& other);

  void addChoice(double loss, bool isRight);

  /// "held out: value error ...", for a person.
  std::string describeHeldOut() const;

  /// Squared errors, and cross-entropies.
  double value = 0;
  double policy = 0;
  size_t positions = 0;
  size_t choices = 0;
  size_t rightChoices = 0;
};

double crossEntropy(double logit, double target);

/// The loss of a network's value and its chance of a draw together, and its slopes by their logits.
struct ValueLoss {
  double loss = 0;
  float valueSlope = 0;
  float drawSlope = 0;
};

ValueLoss assessValue(const Target& target, double valueLogit, double drawLogit, Losses& losses);

}  // namespace kinrow
