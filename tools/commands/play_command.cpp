#include <cstdio>

#include "engine/base/error.h"
#include "engine/io/line_reader.h"
#include "engine/records/replay.h"
#include "tools/cli/record_files.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/platform/console.h"
#include "tools/play/terminal_game.h"
#include "tools/positions/position_operand.h"

namespace kinrow {
namespace {

GameState openingStateFrom(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("load");
  if (!path) return positionFrom(arguments.operands(), arguments).state;
  if (!arguments.operands().empty()) throw Error("give a POSITION or --load, not both");

  std::optional<GameState> state;
  visitRecordFiles({*path}, arguments, [&](const records::GameRecord& record) {
    if (!state) state = records::finalState(record);
  });
  if (!state) throw Error("there is no game to go on with");
  return *state;
}

play::GameSettings playSettingsFrom(const Arguments& arguments, Side toMove) {
  play::GameSettings settings{opponent(toMove),
                              withLevelFrom(arguments, engineOptionsFrom(arguments)),
                              limitsFrom(arguments, Milliseconds(1000))};
  if (arguments.has("side")) {
    const std::string side = arguments.choice("side", {"x", "o", "both"});
    settings.engineSide = side == "x" ? kO : kX;
    if (side == "both") settings.engineSide.reset();
  }
  settings.openingRule = requestFrom(arguments).openingRule();
  settings.zeroBased = arguments.has("zero-based");
  return settings;
}

int runPlay(const Arguments& arguments) {
  const GameState state = openingStateFrom(arguments);
  play::TerminalGame game(state, playSettingsFrom(arguments, state.toMove()));
  game.begin();
  const bool prompts = isTerminal(StandardStream::kInput);
  for (LineReader input(File::standardInput());;) {
    if (prompts) std::fputs(game.prompt().c_str(), stdout);
    std::fflush(stdout);
    const std::optional<InputLine> line = input.next();
    if (!line && prompts) printLine("");
    if (!line || !game.answer(line->tooLong ? line->head : line->text)) return kExitDone;
  }
}

}  // namespace

Command playCommand() {
  return {
      "play",
      "[POSITION]",
      "play a game in the terminal",
      "Play any game against Kinrow, or against a friend. Type a move, or undo, hint, save,\n"
      "level, swap, new, help or quit. Kinrow thinks for up to a second unless a limit is given.\n"
      "Under --opening-rule, x opens and each step is asked for in turn.\n"
      "Set NO_COLOR for a plain board.",
      {"kinrow play --game connect4 --level easy", "kinrow play --game renju --side o",
       "kinrow play --load kinrow-game-1.sgf"},
      withRecordOptions({
          kLevelOption,
          {"side", "SIDE", "you play x, o or both (default: the side to move)"},
          kLevelSeedOption,
          kOpeningRuleOption,
          {"load", "FILE", "go on with a saved game"},
      }),
      runPlay,
  };
}

}  // namespace kinrow
