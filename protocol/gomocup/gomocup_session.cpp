#include "protocol/gomocup/gomocup_session.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/rule_numbers.h"
#include "engine/study/searcher.h"
#include "protocol/gomocup/yixin.h"

namespace kinrow::protocol {
namespace {

constexpr int kFive = 5;

/// The first iterations come faster than a GUI can draw them.
constexpr Milliseconds kFirstProgress{50};

/// No line of a block needs more, and the block is stored whole.
constexpr size_t kMaxBlockLineBytes = 256;

Signal gomocupSignalOf(const Request& request) {
  if (request.command == "end") return Signal::kQuit;
  if (request.command == "yxstop" || request.command == "stop") return Signal::kStop;
  if (request.command != "info") return Signal::kNone;
  // This is Piskvork's "move now".
  const Request setting(request.arguments);
  return setting.command == "timeout_turn" && setting.arguments == "0" ? Signal::kStop
                                                                       : Signal::kNone;
}

/// Yixin-Board's fork puts no line end between a quoted comment and what follows it.
bool endsBlock(std::string_view line) {
  return equalsIgnoringCase(trim(line), "done") || line.ends_with("\"done");
}

Variant defaultVariant(const SessionSettings& settings) {
  const bool isFiveInARow =
      settings.game && settings.game->k() == kFive && !settings.game->hasGravity();
  return isFiveInARow ? settings.game->variant() : Variant::kFreestyle;
}

}  // namespace

GomocupSession::GomocupSession(Client& client, Engine& engine, const SessionSettings& settings)
    : client_(client),
      engine_(engine),
      watch_(client, gomocupSignalOf),
      info_(settings.options, defaultVariant(settings)) {}

GomocupSession::Handler GomocupSession::handlerOf(const std::string& command) {
  using Self = GomocupSession;
  static constexpr auto kHandlers = std::to_array<std::pair<std::string_view, Handler>>({
      {"about", &Self::about},
      {"start", &Self::start},
      {"rectstart", &Self::start},
      {"restart", &Self::restart},
      {"info", &Self::info},
      {"begin", &Self::begin},
      {"turn", &Self::turn},
      {"board", &Self::board},
      {"takeback", &Self::takeBack},
      {"play", &Self::play},
      {"swap2board", &Self::swap2Board},
      {"end", &Self::end},
      {"yxshowinfo", &Self::showInfo},
      {"yxboard", &Self::setBoard},
      {"yxshowforbid", &Self::showForbidden},
      {"yxnbest", &Self::analyse},
      {"yxsearchdefend", &Self::findDefences},
      {"yxblock", &Self::block},
      {"yxblockundo", &Self::unblock},
      {"yxblockreset", &Self::resetBlocks},
      {"yxhashclear", &Self::clearHash},
      {"yxswap2step1", &Self::swap2Step1},
      {"yxswap2step2", &Self::swap2Step2},
      {"yxswap2step3", &Self::swap2Step3},
      {"yxsoosorvstep1", &Self::soosyrvStep1},
      {"yxsoosorvstep2", &Self::soosyrvStep2},
      {"yxsoosorvstep3", &Self::soosyrvStep3},
      {"yxsoosorvstep4", &Self::soosyrvStep4},
      {"yxsoosorvstep5", &Self::soosyrvStep5},
      {"yxsoosorvstep6", &Self::soosyrvStep6},
      {"yxbalanceone", &Self::balanceOne},
      {"yxbalancetwo", &Self::balanceTwo},
      {"yxquerydatabaseall", &Self::queryMarks},
      {"yxquerydatabaseallt", &Self::queryMarksAndComment},
      {"yxquerydatabaseone", &Self::queryRecord},
      {"yxquerydatabasetext", &Self::queryComment},
      {"yxedittvddatabase", &Self::editRecord},
      {"yxedittextdatabase", &Self::editComment},
      {"yxeditlabeldatabase", &Self::editLabel},
      {"yxsetbestmovedatabase", &Self::markBestMove},
      {"yxclearbestmovedatabase", &Self::unmarkBestMove},
      {"yxdeletedatabaseone", &Self::deleteRecord},
      {"yxdeletedatabaseall", &Self::deleteBranches},
      {"yxsetdatabase", &Self::openDatabase},
      {"yxsavedatabase", &Self::saveDatabase},
      {"yxlibtodb", &Self::importIntoDatabase},
      {"yxdbmerge", &Self::importIntoDatabase},
      {"yxtxttodb", &Self::importIntoDatabase},
      {"yxdbtotxt", &Self::exportTable},
      {"yxdbtotxtall", &Self::exportWholeTable},
      {"yxdbtopos", &Self::exportVariations},
      {"yxdbsplit", &Self::exportBranch},
      {"yxdbcheck", &Self::checkDatabase},
      {"yxdbfix", &Self::checkDatabase},
  });
  for (const auto& [name, handler] : kHandlers) {
    if (name == command) return handler;
  }
  return nullptr;
}

bool GomocupSession::knows(const std::string& command) {
  return handlerOf(command) != nullptr || command.starts_with("yx");
}

bool GomocupSession::execute(const InputLine& line) {
  const Request request(line);
  currentText_ = line.text;
  try {
    if (line.tooLong) throw Error(LineReader::kTooLongCause);
    if (const Handler handler = handlerOf(request.command)) {
      (this->*handler)(request.arguments);
    } else {
      passOver(request, line);
    }
  } catch (const std::bad_alloc&) {
    client_.send("ERROR out of memory");
  } catch (const std::exception& error) {
    if (!ended_) client_.send(fmt::format("ERROR {}", error.what()));
  }
  return !ended_;
}

void GomocupSession::passOver(const Request& request, const InputLine& line) {
  // A stop has done its work by now, if there was a search.
  if (gomocupSignalOf(request) == Signal::kStop) return;
  const std::optional<yixin::Payload> payload = yixin::payloadOfUnsupported(request.command);
  if (payload == yixin::Payload::kOneLine) client_.receive();
  if (payload == yixin::Payload::kBlock && !endsBlock(line.text)) {
    std::optional<InputLine> next;
    while ((next = client_.receive()) && !endsBlock(next->text)) {
    }
  }
  // The fork can run a path and the next command together, and so leave that command's block
  // behind.
  const bool isLeftOver = isYixin() && (endsBlock(line.text) || isDigit(request.command.front()));
  if (!payload && !isLeftOver) client_.send("UNKNOWN command " + quote(request.command));
}

/// The lines up to DONE. All of them are consumed before any fault is reported.
std::vector<std::string> GomocupSession::readBlock() {
  std::vector<std::string> lines;
  std::string fault;
  while (const std::optional<InputLine> line = client_.receive()) {
    const std::string_view text = trim(line->text);
    if (equalsIgnoringCase(text, "end")) break;
    if (endsBlock(text)) {
      if (!fault.empty()) throw Error(fault);
      return lines;
    }
    if (line->tooLong || text.size() > kMaxBlockLineBytes) {
      fault = "a line of the list is too long to be a cell";
    } else if (std::ssize(lines) == kMaxCells) {
      fault = "the list has more cells than any board";
    } else {
      lines.emplace_back(text);
    }
  }
  ended_ = true;
  throw Error("the list has no DONE");
}

std::vector<Cell> GomocupSession::readCells() {
  const std::vector<std::string> lines = readBlock();
  std::vector<Cell> cells(lines.size());
  std::ranges::transform(lines, cells.begin(),
                         [&](const std::string& line) { return grid().parse(line); });
  return cells;
}

const Grid& GomocupSession::grid() const {
  if (grid_.width == 0) throw Error("there is no board; send START first");
  return grid_;
}

Game GomocupSession::game() const {
  return {info_.variant(isYixin()), grid().width, grid().height, kFive};
}

const StoneList& GomocupSession::stones() const {
  grid();
  if (!stones_) throw Error("the last BOARD was refused; send a valid one, or RESTART");
  return *stones_;
}

void GomocupSession::about(std::string_view) {
  // The last key tells a match runner that it may send Renju's pass.
  client_.send(fmt::format(
      R"(name="Kinrow", version="{}", author="the Kinrow project", country="none", pass="yes")",
      version()));
}

void GomocupSession::start(std::string_view size) {
  const Grid previous = std::exchange(grid_, Grid{0, 0, isYixin()});
  const std::vector<std::string_view> sides = splitWords(size, ", \t");
  if (sides.empty() || sides.size() > 2) throw Error("a size is written as in 15 or 20,15");
  const auto parseSide = [](std::string_view text) {
    return static_cast<int>(parseInteger("the board's size", text, Grid::kMinSide, kMaxBoardSide));
  };
  grid_ = {parseSide(sides.front()), parseSide(sides.back()), isYixin()};
  if (grid_.width != previous.width || grid_.height != previous.height) blocked_.clear();
  restart({});
}

void GomocupSession::restart(std::string_view) {
  grid();
  stones_.emplace();
  info_.startGame();
  // Yixin-Board starts afresh before every search, and wants the earlier ones remembered.
  if (!isYixin()) engine_.clear();
  client_.send("OK");
}

void GomocupSession::info(std::string_view keyAndValue) {
  const Request setting(keyAndValue);
  try {
    if (setting.command == "log_file") return client_.log().open(std::string(setting.arguments));
    if (setting.command == "usedatabase") usesDatabase_ = setting.arguments != "0";
    if (setting.command == "database_readonly") isDatabaseReadOnly_ = setting.arguments != "0";
    info_.set(setting.command, setting.arguments);
  } catch (const Error& error) {
    complaint_ = error.what();
  }
}

void GomocupSession::begin(std::string_view) {
  move(stones());
}

void GomocupSession::turn(std::string_view cell) {
  StoneList next = stones();
  // In a `yxboard`, "own" meant the side to move, which now turns out to be the opponent.
  if (isYixin() && next.lastOwner() == Owner::kOpponent) next.swapOwners();
  next.add(grid().parseMove(cell), Owner::kOpponent, grid());
  move(std::move(next));
}

void GomocupSession::board(std::string_view) {
  setBoard({});
  move(stones());
}

void GomocupSession::takeBack(std::string_view cell) {
  StoneList next = stones();
  next.remove(grid().parseMove(cell), grid());
  stones_ = std::move(next);
  client_.send("OK");
}

void GomocupSession::play(std::string_view cell) {
  StoneList next = stones();
  const Cell played = grid().parseMove(cell);
  next.add(played, Owner::kEngine, grid());
  next.requirePassesFit(game());
  stones_ = std::move(next);
  client_.send(grid().format(played));
}

void GomocupSession::end(std::string_view) {
  ended_ = true;
}

void GomocupSession::move(StoneList stones, int lineCount) {
  const GameState state = stones.toState(game());
  // The protocol has no pass, so only a client that has sent one can take one.
  const bool mayPass = stones.hasPass();
  Report report;
  if (state.mustPass() && !mayPass) {
    client_.send("MESSAGE every cell is forbidden");
    report.lines.push_back({{state.forbiddenCells().front()}, {}, {}});
  } else {
    report = think(state, lineCount, heedMarks(state, unblockedMoves(state)), mayPass);
  }
  answer(std::move(stones), report);
}

void GomocupSession::answer(StoneList stones, const Report& report) {
  const Cell best = report.lines.front().move();
  stones.add(best, Owner::kEngine, grid());
  stones_ = std::move(stones);
  client_.send(grid().format(best));
}

/// None, which means all, if nothing or everything is blocked.
std::vector<Cell> GomocupSession::unblockedMoves(const GameState& state) const {
  if (blocked_.empty()) return {};
  std::vector<Cell> moves = state.legalMoves();
  std::erase_if(moves, [&](Cell cell) { return std::ranges::count(blocked_, cell) > 0; });
  return moves;
}

Report GomocupSession::think(const GameState& state, int lineCount, std::vector<Cell> candidates,
                             bool mayPass) {
  if (state.isOver()) throw Error("the game is over");
  applyOptions(lineCount);
  Limits limits = info_.limits(state.toMove());
  limits.searchMoves = std::move(candidates);
  limits.mayPass = mayPass;
  if (!mayPass && !isYixin() && info_.mayBeTournament())
    limits.mostStones = tournamentDrawStones(game());
  const auto showProgress = [&](const Report& progress) {
    if (isYixin() && progress.elapsed >= kFirstProgress) show(progress);
  };
  std::optional<Report> searched;
  const auto search = [&](const GameState& own, const Limits& given) {
    return searched.emplace(searchWatched(own, given, showProgress));
  };
  Report report;
  const auto consult = [&](database::Database& database) {
    report = study::searchWithDatabase(database, isDatabaseReadOnly_, engine_.options(), state,
                                       limits, search);
  };
  if (!tryWithDatabase(consult)) report = searched ? *searched : search(state, limits);
  info_.charge(report.elapsed);
  show(report);
  return report;
}

Report GomocupSession::searchWatched(const GameState& state, const Limits& limits,
                                     const ReportHandler& onProgress) {
  Report report =
      watch_.search(engine_, state, limits, onProgress, [&] { return waitingTurnTime(); });
  ended_ = watch_.hasQuit();
  if (ended_) throw Error("nothing may be printed after END");
  return report;
}

/// What the INFO lines at the head of the queue say. Those behind a move are for a later search.
std::optional<Milliseconds> GomocupSession::waitingTurnTime() const {
  std::optional<Milliseconds> time;
  bool isAtHead = true;
  client_.input().visitAfter(client_.currentLine(), [&](const InputLine& line) {
    isAtHead = isAtHead && Request(line).command == "info";
    if (!isAtHead) return;
    const Request setting(Request(line).arguments);
    const std::optional<int64_t> number = toInteger(setting.arguments);
    if (setting.command == "timeout_turn" && number)
      time = Milliseconds(std::max<int64_t>(*number, 0));
  });
  return time;
}

/// A setting that cannot be had is no reason to forfeit, so the game goes on without it.
void GomocupSession::applyOptions(int lineCount) {
  Options options = info_.options();
  options.multiPv = lineCount;
  try {
    engine_.setOptions(options);
  } catch (const Error& error) {
    complaint_ = error.what();
    options.hashMegabytes = std::min(options.hashMegabytes, engine_.options().hashMegabytes);
    options.bookFile = engine_.options().bookFile;
    options.weightsFile = engine_.options().weightsFile;
    engine_.setOptions(options);
  }
  if (!complaint_.empty()) client_.send("MESSAGE ignored: " + std::exchange(complaint_, {}));
}

void GomocupSession::show(const Report& report) {
  for (const std::string& mark : yixin::boardMarks(report, grid_, isYixin() ? info_.detail() : 0)) {
    client_.send(mark);
  }
  for (const Line& line : report.lines) {
    client_.send(fmt::format("MESSAGE depth {}-{} ev {} n {} tm {} pv {}", report.depth,
                             report.selectiveDepth, yixin::formatScore(line.score), report.nodes,
                             report.elapsed.count(),
                             isYixin() ? toString(line.pv) : grid_.format(line.pv)));
  }
}

}  // namespace kinrow::protocol
