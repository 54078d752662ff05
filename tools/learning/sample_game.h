#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/board/square.h"
#include "engine/game/result.h"

namespace kinrow {

/// What a search made of one move, for the side that plays it.
struct ScoredMove {
  Square move = kNoSquare;
  int points = 0;

  /// Otherwise the points are an estimate, even where they claim a win.
  bool isProved = false;

  /// The best answer, or kNoSquare if that is not known.
  Square reply = kNoSquare;
};

/// A position from the tree of a search, and what a search of its own made of it. Such positions
/// are far sharper than those of good games, and they are the ones that a network is asked about.
struct Sideline {
  /// The moves begin in the position before this turn. There is at least one.
  size_t turn;
  std::vector<Square> moves;

  ScoredMove best;
};

/// One game of self-play.
struct SampleGame {
  static constexpr size_t kMostMovesOfTurn = 8;

  /// The first move was the search's best, and was played.
  using Turn = std::vector<ScoredMove>;

  /// These two throw Error unless every move is on an open cell.
  static SampleGame decode(std::string_view body, const Game& rules);
  static SampleGame decodeVersion1(std::string_view body, const Game& rules);

  std::string encode() const;

  uint32_t number = 0;

  /// kOngoing if the game was cut short.
  Result result = Result::kOngoing;

  /// Whether the board or a prover gave the result, and not just a search's claim.
  bool isResultProved = false;

  /// Whether it had no limit on its length. Only such games tell how likely a draw is.
  bool isUnlimited = false;

  std::vector<Square> opening;
  std::vector<Turn> turns;

  /// In the order of their turns.
  std::vector<Sideline> sidelines;
};

}  // namespace kinrow
