#pragma once

#include <string>
#include <vector>

#include "engine/base/sealed_file.h"
#include "engine/game/game.h"

namespace kinrow::loop {

constexpr SealedFormat kStateFormat{"KINROWLP", 1, "training state", size_t{16} << 20};

/// How a generation is made. The defaults are those of the command.
struct Settings {
  std::string architecture;

  /// Further games to play, each a quarter as often as the main one.
  std::vector<std::string> mix;
  int64_t games = 10'000;
  int64_t nodes = 1500;

  /// The generations whose games are trained on.
  int64_t window = 20;
  int64_t epochs = 2;

  /// In millionths.
  int64_t rate = 4000;

  /// The test is of 0 Elo against this much.
  int64_t testElo = 30;
  int64_t testGames = 1000;
  int64_t testNodes = 4000;

  /// For networks of two architectures, whose nodes do not take the same time.
  int64_t testMovetime = 10;
};

/// A finished generation.
struct Generation {
  std::string architecture;

  /// The training positions that this generation and all before it have played.
  uint64_t positions = 0;

  /// Against the best network before it. The error is half the 95% interval.
  uint64_t testGames = 0;
  double elo = 0;
  double error = 0;
  bool isPromoted = false;
};

struct State {
  /// Throws Error, with `name`.
  static State decode(std::string_view bytes, std::string_view name);
  std::string encode() const;

  /// Generation 0 is the start, and has no entry.
  int current() const { return static_cast<int>(generations.size()) + 1; }
  int best() const;

  Game game;
  uint64_t seed = 1;

  /// Of the current generation.
  Settings settings;
  std::vector<Generation> generations;
};

}  // namespace kinrow::loop
