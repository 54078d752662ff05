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

/// One game of self-play.
struct SampleGame {
  static constexpr size_t kMostMovesOfTurn = 8;

  /// The first move was the search's best, and was played. A search meets mostly positions that
  /// follow a poorer one, and good games alone would not teach those.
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
};

}  // namespace kinrow
