#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "engine/engine.h"
#include "engine/game/ruled_opening.h"
#include "tools/display/terminal_board.h"

namespace kinrow::play {

struct GameSettings {
  /// The side that the engine plays; none if two people play.
  std::optional<Side> engineSide = kO;
  Options options;
  Limits limits;

  /// The position's moves are then its first stones, and x is the opener.
  std::optional<OpeningRule> openingRule{};

  bool zeroBased = false;
};

/// A game between a person at the terminal and the engine. It prints to stdout.
class TerminalGame {
 public:
  TerminalGame(GameState state, const GameSettings& settings);

  /// Greets, and lets the engine move if it is first.
  void begin();

  /// Takes a move or a command. Returns false after `quit`.
  bool answer(std::string_view input);

  std::string prompt() const;

 private:
  bool runCommand(std::string_view name, std::string_view argument);
  void playHumanMove(std::string_view text);

  /// Lets the engine move if it is its turn, and shows the board.
  void carryOn();
  void showBoard(const std::vector<Line>& lines = {}) const;
  std::string describeEnd() const;
  void undo();
  void hint();
  void restart();
  void save(std::string path);
  void setLevel(int level);
  void requireOngoing() const;

  bool isInOpening() const;
  void setOpening(RuledOpening opening);
  OpeningAction bestStep();
  void takeEngineSteps();
  void takeHumanSteps(std::string_view text);
  std::string describeStep() const;
  void undoStep();

  GameState state_;
  std::optional<RuledOpening> opening_;
  std::optional<Side> engineSide_;
  Limits limits_;
  Engine engine_;
  Painter painter_;

  /// The files that this game wrote, and so may write again.
  std::set<std::string> savedPaths_;
};

}  // namespace kinrow::play
