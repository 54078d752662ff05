#include "protocol/uci/uci_session.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/study/opening_player.h"
#include "protocol/board_picture.h"
#include "protocol/named_options.h"
#include "protocol/uci/go_command.h"
#include "protocol/uci/position_command.h"

namespace kinrow::protocol {
namespace {

constexpr std::string_view kUciHelp =
    R"(uci, ugi                      pick the dialect and list the options
isready                       answered by readyok
setoption name N [value V]    for example: setoption name Game value connect4
ucinewgame, uginewgame        forget earlier searches
position startpos|fen FEN [moves ...]
position startpos steps ...   an opening under the option Opening Rule; go then takes a step
go [LIMITS]                   wtime btime winc binc (or p1time p2time p1inc p2inc) movestogo
                              movetime depth nodes mate searchmoves infinite ponder
go solve [LIMITS]             search until the value is proved
go perft N                    count the move sequences of length N
stop, ponderhit               end the search; start a ponder search's clock
query WHAT                    result gameover p1turn verdict moves forbidden line fen game step
d                             draw the board
help, quit)";

/// UCI passes over the words before a command. A line without any before a `#` is left as it is.
Request fromFirstCommand(const Request& line) {
  static const std::vector<std::string_view> kCommands = splitWords(
      "uci ugi isready ucinewgame uginewgame setoption position go query d help stop ponderhit "
      "debug register quit");
  for (Request rest = line; !rest.command.empty(); rest = Request(rest.arguments)) {
    if (rest.command.starts_with('#')) break;
    if (std::ranges::count(kCommands, rest.command) > 0) return rest;
  }
  return line;
}

Signal uciSignalOf(const Request& line) {
  const Request request = fromFirstCommand(line);
  if (request.command == "stop") return Signal::kStop;
  if (request.command == "quit") return Signal::kQuit;
  if (request.command == "ponderhit") return Signal::kPonderHit;
  return request.command == "isready" ? Signal::kReadyCheck : Signal::kNone;
}

/// If the text starts with this word, in any letter case, removes it.
bool takeWord(std::string_view& text, std::string_view word) {
  if (!equalsIgnoringCase(text.substr(0, text.find_first_of(kBlanks)), word)) return false;
  text = trim(text.substr(word.size()));
  return true;
}

struct Assignment {
  /// In lower case, with single blanks. Empty if the command is malformed.
  std::string name;
  std::string_view value;

  bool setsGame() const { return name == "game" || name == "uci_variant"; }
};

Assignment parseAssignment(std::string_view text) {
  std::string name;
  while (!text.empty() && !takeWord(text, "name")) text = Request(text).arguments;
  while (!text.empty() && !takeWord(text, "value")) {
    const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
    name.append(name.empty() ? "" : " ") += toLower(word);
    takeWord(text, word);
  }
  return {name, text};
}

/// Options that clients send to every engine, declared or not.
bool isForeignOption(const std::string& name) {
  return name == "debug" || name == "variantpath" || name.starts_with("uci_");
}

/// `perft` in pieces small enough to give up between them.
template <class Predicate>
std::optional<uint64_t> perftUnless(GameState& state, int depth, const Predicate& givesUp) {
  const bool isSmall = depth <= (state.game().hasGravity() ? 4 : 2);
  if (isSmall) return givesUp() ? std::nullopt : std::optional(perft(state, depth));
  uint64_t total = 0;
  for (const Cell move : state.legalMoves()) {
    state.play(move);
    const std::optional<uint64_t> count = perftUnless(state, depth - 1, givesUp);
    state.undo();
    if (!count) return std::nullopt;
    total += *count;
  }
  if (total == 0 && givesUp()) return std::nullopt;
  return total;
}

}  // namespace

UciSession::UciSession(Client& client, Engine& engine, const SessionSettings& settings)
    : client_(client),
      engine_(engine),
      settings_(settings),
      watch_(client, uciSignalOf),
      namedGame_(settings.game),
      state_(settings.game.value_or(Game())) {}

bool UciSession::execute(const InputLine& line) {
  const Request request = fromFirstCommand(Request(line));
  try {
    if (line.tooLong) throw Error(LineReader::kTooLongCause);
    if (request.command == "quit") return false;
    dispatch(request);
  } catch (const std::bad_alloc&) {
    refuse(request, "out of memory; try a smaller Hash");
  } catch (const std::exception& error) {
    refuse(request, error.what());
  }
  return true;
}

void UciSession::dispatch(const Request& request) {
  const auto& [command, arguments] = request;
  if (command == "uci" || command == "ugi") return introduce(command == "uci");
  if (command == "isready") return client_.send("readyok");
  if (command == "ucinewgame" || command == "uginewgame") return startNewGame();
  if (command == "setoption") return setOption(arguments);
  if (command == "position") return setPosition(arguments);
  if (command == "go") return go(arguments);
  if (command == "query") return client_.send(trim("response " + answerQuery(arguments)));
  if (command == "d") return showBoard();
  if (command == "help") {
    for (const std::string_view line : splitFields(kUciHelp, '\n')) client_.send(line);
    return;
  }
  // The first two have done their work by now, if there was a search.
  constexpr std::array<std::string_view, 4> kSilent{"stop", "ponderhit", "debug", "register"};
  if (std::ranges::count(kSilent, command) == 0 && !command.starts_with('#')) {
    throw Error("unknown command " + quote(command) + "; try help");
  }
}

void UciSession::refuse(const Request& request, const std::string& cause) {
  client_.send("info string error: " + cause);
  if (request.command == "position") positionRefused_ = true;
  if (request.command == "setoption" && parseAssignment(request.arguments).setsGame()) {
    gameRefused_ = true;
  }
  // A client that has asked for a move waits for one.
  std::string_view arguments = request.arguments;
  if (request.command == "go" && !takeWord(arguments, "perft")) {
    lastVerdict_ = {};
    client_.send(format_.bestMove({}));
  }
}

void UciSession::introduce(bool asUci) {
  format_.isUci = asUci;
  const Game game = settings_.game.value_or(Game());
  std::string variants = fmt::format("option name UCI_Variant type combo default {}", game.name());
  for (const std::string_view name : Game::names()) variants.append(" var ") += name;
  std::string rules = "option name Opening Rule type combo default none var none";
  for (const std::string_view name : kOpeningRuleNames) rules.append(" var ") += name;

  sendAll({fmt::format("id name Kinrow {}", version()), "id author the Kinrow project",
           declareString("Game", game.spec()), variants});
  sendAll(declareOptions(settings_.options));
  sendAll({declareCheck("Ponder", false), declareCheck("UCI_ShowWDL", false),
           declareCheck("Renju Pass", true), rules, "option name Clear Hash type button",
           declareString("Log File", settings_.logFile), asUci ? "uciok" : "ugiok"});
}

void UciSession::startNewGame() {
  engine_.clear();
  state_ = GameState(namedGame_.value_or(Game()));
  opening_.reset();
  lastVerdict_ = {};
}

void UciSession::setOption(std::string_view arguments) {
  const Assignment assignment = parseAssignment(arguments);
  const auto& [name, value] = assignment;
  if (name.empty()) throw Error("an option is set with: setoption name NAME value VALUE");

  if (name == "uci_variant" && equalsIgnoringCase(value, "mnk")) {
    // A combo has no room for the size and K that mnk needs, so they stay as they are.
    const Game& game = state_.game();
    setGame(Game(Variant::kMnk, game.width(), game.height(), game.k()));
  } else if (assignment.setsGame()) {
    setGame(Game::parse(value));
  } else if (name == "clear hash") {
    engine_.clear();
  } else if (name == "log file") {
    client_.log().open(parseString(value));
  } else if (name == "uci_showwdl") {
    format_.showsWdl = parseCheck("UCI_ShowWDL", value);
  } else if (name == "renju pass") {
    mayPass_ = parseCheck("Renju Pass", value);
  } else if (name == "opening rule") {
    openingRule_ =
        equalsIgnoringCase(value, "none") ? std::nullopt : std::optional(parseOpeningRule(value));
  } else if (name == "ponder") {
    parseCheck("Ponder", value);  // it only tells a client that `go ponder` works
  } else if (Options options = engine_.options(); setNamedOption(options, name, value)) {
    engine_.setOptions(options);
  } else if (!isForeignOption(name)) {
    throw Error("unknown option " + quote(name));
  }
}

void UciSession::setGame(const Game& game) {
  namedGame_ = game;
  state_ = GameState(game);
  opening_.reset();
  gameRefused_ = false;
  positionRefused_ = false;
}

void UciSession::setPosition(std::string_view arguments) {
  if (gameRefused_) throw Error("the last Game was refused; set a valid one first");
  PositionCommand command = parsePosition(arguments, namedGame_, openingRule_);
  nameIgnored(command.ignored);
  state_ = std::move(command.state);
  opening_ = std::move(command.opening);
  positionRefused_ = false;
}

void UciSession::go(std::string_view arguments) {
  if (gameRefused_ || positionRefused_) {
    throw Error(fmt::format("nothing to search: the last {} was refused",
                            gameRefused_ ? "Game" : "position"));
  }
  if (takeWord(arguments, "perft")) return countPaths(Request(arguments).command);

  GoCommand command = parseGo(arguments, state_);
  command.limits.mayPass = mayPass_;
  nameIgnored(command.ignored);
  if (opening_) return takeStep(command);
  const auto sendInfo = [&](const Report& report) { sendAll(format_.infoLines(report)); };
  const Report report = watch_.search(engine_, state_, command.limits, sendInfo);
  lastSearched_ = state_.position();
  lastVerdict_ = report.verdict;
  sendInfo(report);
  if (report.isExhausted.value_or(false)) {
    client_.send(report.verdict.isWin() ? "info string no such win is shorter"
                                        : "info string there is no such win");
  }
  if (state_.isOver()) client_.send(format_.finishedInfo(state_));
  client_.send(format_.bestMove(report));
}

void UciSession::takeStep(const GoCommand& command) {
  if (command.limits.infinite || command.limits.ponder || command.limits.goal != Goal::kBestMove)
    throw Error("a step of an opening takes only limits of time, nodes and depth");
  const auto watched = [&](const GameState& state, const Limits& limits) {
    return watch_.search(engine_, state, limits, {});
  };
  Limits limits = command.limits;
  if (limits.moveTime)
    *limits.moveTime -= std::min(engine_.options().moveOverhead, *limits.moveTime / 2);
  study::MoveRanker ranker(study::linesSearchOf(engine_, watched), limits, opening_->step().holder);
  Random random(mixBits(mixBits(engine_.options().seed) + command.seed) +
                opening_->actions().size());
  const OpeningAction action = study::chooseOpeningAction(*opening_, ranker, random);
  lastVerdict_ = {};
  client_.send("bestmove " + (action.kind == OpeningAction::kStone
                                  ? format_.move(action.cells.front())
                                  : action.text()));
}

void UciSession::countPaths(std::string_view depthText) {
  const int depth = static_cast<int>(parseInteger("the depth of perft", depthText, 0, kMaxCells));
  const auto givesUp = [&, start = SearchWatch::Clock::now()] {
    return watch_.shouldAbandon(start);
  };
  uint64_t total = depth == 0 ? 1 : 0;
  for (const Cell move : depth == 0 ? std::vector<Cell>() : state_.legalMoves()) {
    GameState next = state_;
    next.play(move);
    const std::optional<uint64_t> count = perftUnless(next, depth - 1, givesUp);
    if (!count) throw Error("perft was stopped before its end");
    client_.send(fmt::format("{}: {}", format_.move(move), *count));
    total += *count;
  }
  client_.send(fmt::format("Nodes searched: {}", total));
}

std::string UciSession::answerQuery(std::string_view question) const {
  constexpr std::array<std::string_view, 4> kResultNames{"none", "p1win", "p2win", "draw"};
  const std::string what = toLower(question);
  if (what == "result") return std::string(kResultNames[static_cast<size_t>(state_.result())]);
  if (what == "gameover") return state_.isOver() ? "true" : "false";
  if (what == "p1turn") return state_.toMove() == kX ? "true" : "false";
  if (what == "verdict") {
    return std::string((lastSearched_ == state_.position() ? lastVerdict_ : Verdict()).name());
  }
  if (what == "moves") return toString(state_.legalMoves());
  if (what == "forbidden") return toString(state_.forbiddenCells());
  if (what == "line") return toString(state_.winningLine());
  if (what == "fen") return toFen(state_.position());
  if (what == "step") {
    if (!opening_) return "none";
    return fmt::format("{} {}",
                       opening_->step().holder == opening_->openerSide() ? "opener" : "other",
                       opening_->describeStep());
  }
  if (what == "game") return state_.game().spec();
  throw Error("unknown query " + quote(question) + "; try help");
}

void UciSession::showBoard() {
  sendAll(drawBoard(state_));
  sendAll({"Game: " + state_.game().spec(), "Fen: " + toFen(state_.position()),
           "Status: " + describeStatus(state_)});
}

void UciSession::nameIgnored(const std::string& words) {
  if (!words.empty()) client_.send("info string ignored " + quote(words));
}

void UciSession::sendAll(const std::vector<std::string>& lines) {
  for (const std::string& line : lines) client_.send(line);
}

}  // namespace kinrow::protocol
