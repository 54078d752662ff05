#include "tools/play/terminal_game.h"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/platform/replace_file.h"
#include "engine/records/opening_tags.h"
#include "engine/records/presentation.h"
#include "engine/records/record_writer.h"
#include "engine/records/replay.h"
#include "engine/study/move_value.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"

namespace kinrow::play {
namespace {

constexpr std::string_view kPlayHelp =
    "  undo         take back your last move\n"
    "  hint         show the best move\n"
    "  save [FILE]  write the game: .sgf, .psq, .pgn, .svg, .lib, .pos, or else a move list\n"
    "  level N      0 to 20, or beginner, easy, medium, hard or best\n"
    "  swap         change sides with Kinrow\n"
    "  new          start again\n"
    "  board        show the board\n"
    "  quit";

std::string howToMove(const Game& game, int firstColumn) {
  if (game.hasGravity())
    return fmt::format("Type a column, {} to {}", firstColumn, firstColumn + game.width() - 1);
  return "Type a cell, such as " + toString(Cell{game.width() / 2, game.height() / 2}) +
         (game.isRenju() ? ", or pass" : "");
}

bool pathExists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(toPath(path), ignored);
}

std::string unusedGamePath() {
  for (int number = 1;; ++number) {
    std::string path = fmt::format("kinrow-game-{}.sgf", number);
    if (!pathExists(path)) return path;
  }
}

std::string formatForPath(const std::string& path) {
  const std::string extension = toLower(path.substr(path.rfind('.') + 1));
  return std::ranges::count(records::kWrittenFormats, extension) > 0 ? extension : "moves";
}

}  // namespace

TerminalGame::TerminalGame(GameState state, const GameSettings& settings)
    : state_(std::move(state)),
      engineSide_(settings.engineSide),
      limits_(settings.limits),
      engine_(settings.options),
      painter_(Painter::forStdout(settings.zeroBased)) {
  if (!settings.openingRule) return;
  if (records::recordOf(state_).isSetUp())
    throw Error("under an opening rule, a position is a list of moves and not a board");
  opening_.emplace(*settings.openingRule, state_.game());
  if (!state_.moves().empty()) opening_->play({OpeningAction::kPreset, state_.moves()});
}

void TerminalGame::begin() {
  const Game& game = state_.game();
  std::string title = painter_.paint(records::titleOf(game), Tone::kStrong);
  if (opening_) title += fmt::format(" under {}", nameOf(opening_->rule()));
  if (engineSide_) {
    const std::string side = sideAsDrawn(opponent(*engineSide_), game, painter_);
    title += fmt::format(". You are {}, and Kinrow plays at level {}", side,
                         engine_.options().skillLevel);
  }
  printLine(fmt::format("{}.\n{}; or undo, hint, save, help or quit.", title,
                        howToMove(game, painter_.firstColumn())));
  carryOn();
}

bool TerminalGame::answer(std::string_view input) {
  input = trim(input);
  const std::string_view first = input.substr(0, input.find_first_of(kBlanks));
  const std::string name = toLower(first);
  const bool qIsColumn = state_.game().hasGravity() && state_.game().width() > 'q' - 'a';
  if (name == "quit" || name == "exit" || (name == "q" && !qIsColumn)) return false;
  try {
    if (input.empty() || runCommand(name, trim(input.substr(first.size())))) return true;
    isInOpening() ? takeHumanSteps(input) : playHumanMove(input);
  } catch (const Error& error) {
    printLine(painter_.paint(error.what(), Tone::kWarning));
  }
  return true;
}

std::string TerminalGame::prompt() const {
  const std::string side = sideAsDrawn(isInOpening() ? opening_->step().holder : state_.toMove(),
                                       state_.game(), painter_);
  return painter_.paint(state_.isOver() ? "> " : side + "> ", Tone::kStrong);
}

bool TerminalGame::runCommand(std::string_view name, std::string_view argument) {
  if (name == "undo") {
    undo();
  } else if (name == "hint") {
    hint();
  } else if (name == "save") {
    save(argument.empty() ? unusedGamePath() : std::string(argument));
  } else if (name == "level") {
    if (!argument.empty()) setLevel(parseLevel(argument));
    printLine(fmt::format("Kinrow plays at level {}.", engine_.options().skillLevel));
  } else if (name == "swap" && !isInOpening()) {
    requireOngoing();
    engineSide_ = state_.toMove();
    carryOn();
  } else if (name == "new") {
    restart();
  } else if (name == "board") {
    showBoard();
  } else if (name == "help" || name == "?") {
    printLine(
        fmt::format("{}; or:\n{}", howToMove(state_.game(), painter_.firstColumn()), kPlayHelp));
  } else {
    return false;
  }
  return true;
}

void TerminalGame::playHumanMove(std::string_view text) {
  requireOngoing();
  if (std::ranges::count_if(text, isLetter) > 2 && !equalsIgnoringCase(text, "pass")) {
    throw Error(fmt::format("{} is no move or command. {}, or help.", quote(text),
                            howToMove(state_.game(), painter_.firstColumn())));
  }
  const std::optional<int64_t> column = toInteger(text);
  const bool shifts = column && painter_.firstColumn() == 0 && state_.game().hasGravity();
  if (shifts && (*column < 0 || *column >= state_.game().width()))
    throw Error(howToMove(state_.game(), 0) + ".");
  const Cell move = parseMove(shifts ? std::string(1, static_cast<char>('a' + *column)) : text,
                              state_.position());
  if (state_.toMove() == kX && std::ranges::count(state_.forbiddenCells(), move) > 0) {
    throw Error(toString(move) + " is forbidden to Black, and would lose; choose another cell");
  }
  state_.play(move);
  carryOn();
}

void TerminalGame::carryOn() {
  takeEngineSteps();
  if (!isInOpening() && !state_.isOver() && state_.toMove() == engineSide_) {
    ProgressLine progress;
    const Report report = engine_.search(state_, limits_, [&](const Report& sofar) {
      progress.show(fmt::format("thinking, depth {}", sofar.depth));
    });
    progress.erase();
    const Cell move = report.lines.front().move();
    state_.play(move);
    printLine(move == kPass
                  ? "\nKinrow passes."
                  : "\nKinrow plays " + painter_.paint(toString(move), Tone::kStrong) + ".");
  }
  showBoard();
}

void TerminalGame::showBoard(const std::vector<Line>& lines) const {
  printLine("\n" + drawTerminalBoard(state_, lines, painter_) + "\n");
  constexpr size_t kLastNamedPly = 6;
  const std::string name = records::openingNameOf(records::recordOf(state_));
  if (!name.empty() && state_.moves().size() <= kLastNamedPly)
    printLine("The opening is " + name + ".");
  if (isInOpening()) printLine(describeStep());
  if (!state_.isOver()) return;
  printLine(painter_.paint(describeEnd(), Tone::kStrong) + " Type new, undo, save or quit.");
}

std::string TerminalGame::describeEnd() const {
  if (state_.result() == Result::kDraw) return "It is a draw.";
  const Side winner = state_.result() == Result::kXWins ? kX : kO;
  if (!engineSide_) return sideAsDrawn(winner, state_.game(), painter_) + " wins.";
  return winner == engineSide_ ? "Kinrow wins." : "You win!";
}

void TerminalGame::undo() {
  const size_t plies = opponent(state_.toMove()) == engineSide_ ? 2 : 1;
  if (opening_ && state_.moves().size() < opening_->stones().size() + plies) return undoStep();
  if (state_.moves().size() < plies) throw Error("You have no move to take back.");
  for (size_t count = 0; count < plies; ++count) state_.undo();
  showBoard();
}

void TerminalGame::hint() {
  requireOngoing();
  if (isInOpening()) return printLine("Hint: " + bestStep().text() + ".");
  const int level = engine_.options().skillLevel;
  setLevel(Options::kFullStrength);
  const Line best = engine_.search(state_, limits_).lines.front();
  setLevel(level);
  showBoard({best});
  printLine(fmt::format("Hint: {} ({}).", toString(best.move()), study::briefValue(best)));
}

void TerminalGame::restart() {
  state_ = GameState(state_.start());
  if (opening_) setOpening(RuledOpening(opening_->rule(), state_.game()));
  // The same seed would bring the same mistakes again.
  Options options = engine_.options();
  ++options.seed;
  engine_.setOptions(options);
  carryOn();
}

void TerminalGame::save(std::string path) {
  if (pathExists(path) && !savedPaths_.contains(path)) {
    throw Error(quotePath(path) + " already exists; choose another name");
  }
  records::GameRecord record = records::recordOf(state_);
  if (engineSide_) {
    record.players[*engineSide_] = fmt::format("Kinrow level {}", engine_.options().skillLevel);
  }
  if (opening_) records::addOpeningTags(record, *opening_);
  const std::string text = records::writeRecord(record, formatForPath(path));
  replaceFile(path, text);
  printLine(fmt::format("Saved {}.", quotePath(path)));
  savedPaths_.insert(std::move(path));
}

void TerminalGame::setLevel(int level) {
  Options options = engine_.options();
  options.skillLevel = level;
  engine_.setOptions(options);
}

void TerminalGame::requireOngoing() const {
  if (state_.isOver()) throw Error("The game is over. Type new, undo, save or quit.");
}

}  // namespace kinrow::play
