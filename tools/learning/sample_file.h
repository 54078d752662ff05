#pragma once

#include <string>
#include <vector>

#include "engine/board/square.h"
#include "engine/game/game.h"

namespace kinrow {

/// A search's answer for one position. It is an estimate, even where it claims a win.
struct Opinion {
  Square best = kNoSquare;
  int points = 0;
};

/// One game of self-play. After the opening, each turn's best move was played.
struct SampleGame {
  struct Turn {
    Opinion opinion;

    /// Another move, or kNoSquare, and the opinion of the position after it. A search meets mostly
    /// positions that follow a poor move, and good games alone would not teach those.
    Square detour = kNoSquare;
    Opinion afterDetour;
  };

  uint32_t number = 0;
  std::vector<Square> opening;
  std::vector<Turn> turns;
};

/// The contents of a sample file; docs/learning.md gives the format.
struct SampleFile {
  /// Throws Error, naming the file, if it cannot be read or is damaged. A last game that was cut
  /// short by a kill is left out.
  static SampleFile load(const std::string& path);

  /// Throws Error, with `name`.
  static SampleFile decode(std::string_view bytes, std::string_view name);

  /// The first block of a file, and each further one.
  std::string encodeHeader() const;
  static std::string encodeGame(const SampleGame& game);

  Game game;

  /// What decides the games, so that a run is resumed only with the same.
  std::string settings;
  std::vector<SampleGame> games;

  /// The bytes that hold the header and these games.
  size_t wholeBytes = 0;
};

}  // namespace kinrow
