#include "engine/engine.h"

#include <algorithm>
#include <future>
#include <tuple>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/eval/draw_model.h"
#include "engine/prove/solve.h"
#include "engine/runtime/table_memory.h"
#include "engine/search/player.h"
#include "engine/search/search_adviser.h"

namespace kinrow {
namespace {

void requireWithin(std::string_view what, int64_t value, int64_t min, int64_t max) {
  parseInteger(what, std::to_string(value), min, max);
}

void requireValid(const Options& options) {
  requireWithin("the hash size", options.hashMegabytes, 1, Options::kMaxHashMegabytes);
  requireWithin("the number of threads", options.threads, 1, Options::kMaxThreads);
  requireWithin("the number of lines", options.multiPv, 1, kMaxCells);
  requireWithin("the skill level", options.skillLevel, 0, Options::kFullStrength);
  requireWithin("the move overhead", options.moveOverhead.count(), 0, Options::kMaxMoveOverhead);
  if (options.instructions > bestInstructionSet()) {
    throw Error("this processor cannot run " + quote(toString(options.instructions)));
  }
  TableMemory::requireAvailable(options.hashMegabytes);
}

/// The options that the searchers are built from.
auto foundationsOf(const Options& options) {
  return std::tie(options.hashMegabytes, options.threads, options.ownBook, options.bookFile,
                  options.weightsFile, options.instructions);
}

void requireThreatWinFits(const Game& game, const Limits& limits) {
  if (limits.goal == Goal::kBestMove) throw Error("a search for VCF or VCT must be a proof");
  if (game.hasGravity()) throw Error("VCF and VCT are for games without gravity");
  if (!limits.checkpointFile.empty()) throw Error("a search for VCF or VCT has no checkpoint");
  if (!limits.journalFile.empty()) throw Error("a search for VCF or VCT has no journal");
  if (!limits.searchMoves.empty()) throw Error("a search for VCF or VCT takes no search moves");
}

/// The limits, with each search move once.
Limits checkedLimits(const GameState& state, Limits limits) {
  if (limits.only) requireThreatWinFits(state.game(), limits);
  std::vector<Cell>& moves = limits.searchMoves;
  if (moves.empty() || state.isOver()) return limits;
  const std::vector<Cell> legal = state.legalMoves();
  for (const Cell move : moves) {
    if (move == kPass) throw Error("a search move must be a cell, not a pass");
    if (!state.game().contains(move)) throw Error("a search move is off the board");
    if (std::ranges::count(legal, move) == 0) {
      throw Error("the search move " + toString(move) + " is not legal");
    }
  }
  std::ranges::sort(moves);
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
  if (moves.size() == legal.size()) {
    moves.clear();
    limits.mayPass = false;
  }
  return limits;
}

Verdict verdictOfFinished(const GameState& state) {
  if (state.result() == Result::kDraw) return {Outcome::kDraw, Outcome::kDraw, std::nullopt, false};
  const Outcome outcome = state.result() == winFor(state.toMove()) ? Outcome::kWin : Outcome::kLoss;
  return {outcome, outcome, 0, true};
}

/// For a proof that was stopped before it had a move: a win if there is one, or else a block.
Line anyLine(const GameState& state, const Limits& limits) {
  if (state.mustPass()) return {{kPass}, {}, {}, true};
  const LineBoard lines(state.position());
  const Cell centre{state.game().width() / 2, state.game().height() / 2};
  const auto appeal = [&](Cell cell) {
    const Cell step = cell - centre;
    return std::tuple(lines.winsAt(cell, state.toMove()),
                      lines.winsAt(cell, opponent(state.toMove())),
                      -step.column * step.column - step.row * step.row);
  };
  const std::vector<Cell> moves =
      limits.searchMoves.empty() ? state.legalMoves() : limits.searchMoves;
  return {{*std::ranges::max_element(moves, {}, appeal)}, {}, {}, true};
}

/// A proved bound says more than the fit.
void addDrawChance(Line& line, const Position& position, const Player* player) {
  const bool isOpen =
      line.verdict.atLeast == Outcome::kLoss && line.verdict.atMost == Outcome::kWin;
  // The fit by room is of games without gravity.
  if (!isOpen || (player == nullptr && position.game().hasGravity())) return;
  const double logit = player != nullptr ? player->drawLogit()
                                         : drawLogitByRoom(position.game(), position.emptyCount());
  line.score.drawChance = logistic(drawLogitWithLead(logit, line.score));
}

}  // namespace

std::string_view version() {
  return KINROW_VERSION;
}

struct Engine::State {
  void forget() {
    player.reset();
    solver.reset();
    memory.clear();
  }

  const Book* bookFor(const Game& wanted) const {
    if (!options.ownBook) return nullptr;
    if (!book) return Book::embeddedFor(wanted);
    book->requireGame(wanted, options.bookFile);
    return book.get();
  }

  /// Does all that can fail, and starts the clock. This is the one place that picks a searcher.
  void prepare(const GameState& state, const Limits& limits) {
    control.start(limits, budgetTime(limits, state.position(), options.moveOverhead));
    const bool toPlay = limits.goal == Goal::kBestMove;
    if (state.isOver() || (game == state.game() && (toPlay ? !!player : !!solver))) return;

    const Book* const chosenBook = bookFor(state.game());
    forget();
    if (toPlay) prepareNetwork(state.game());
    game = state.game();
    if (memory.bytes().size() >> 20 != static_cast<size_t>(options.hashMegabytes)) {
      memory.allocate(options.hashMegabytes);
    }
    const Resources resources{memory.bytes(), *pool, control, chosenBook, options.instructions};
    if (!toPlay) {
      solver = std::make_unique<Solver>(game, resources, [this] {
        prepareNetwork(game);
        return makeSearchAdviser(game, *network);
      });
    } else {
      player = std::make_unique<Player>(game, resources, *network);
    }
  }

  /// It outlasts a clearing of the tables, since laying it out takes a few milliseconds.
  void prepareNetwork(const Game& wanted) {
    if (network && networkGame == wanted) return;
    // A client may set weights for Gomoku once, and then play Connect Four as well.
    const bool usesFile =
        weights && (!wanted.hasGravity() || weights->architecture() == kGravityArchitecture);
    if (usesFile) weights->requireFits(wanted, options.weightsFile);
    network = makeNetwork(usesFile ? *weights : Weights::embeddedFor(wanted), options.instructions);
    networkGame = wanted;
  }

  Report completed(Report report, const GameState& state, const Limits& limits) const {
    if (report.lines.empty() && !state.isOver() && !limits.valueOnly) {
      report.lines.push_back(anyLine(state, limits));
    }
    for (Line& line : report.lines) {
      addDrawChance(line, state.position(), player.get());
      if (!limits.mayPass)
        line.pv.erase(std::find(line.pv.begin() + 1, line.pv.end(), kPass), line.pv.end());
    }
    report.nodes = control.nodes();
    report.elapsed = duration_cast<Milliseconds>(control.elapsed());
    return report;
  }

  /// A search that has thrown may have left its boards in mid-move, so they are dropped.
  Report run(const GameState& state, const Limits& limits, const ReportHandler& onProgress) {
    try {
      return searchAndHold(state, limits, onProgress);
    } catch (...) {
      forget();
      throw;
    }
  }

  /// The work of `go`'s thread.
  void runInBackground(const GameState& state, const Limits& limits,
                       const ReportHandler& onProgress, const ReportHandler& onDone) {
    Report report;
    try {
      report = run(state, limits, onProgress);
    } catch (...) {
      if (onDone) onDone(completed({}, state, limits));
      throw;
    }
    if (onDone) onDone(report);
  }

  Report searchAndHold(const GameState& state, const Limits& limits,
                       const ReportHandler& onProgress) {
    ReportHandler forward;
    if (onProgress)
      forward = [&](const Report& report) { onProgress(completed(report, state, limits)); };

    Report report;
    if (state.isOver()) {
      report.verdict = verdictOfFinished(state);
    } else if (limits.goal == Goal::kBestMove) {
      report = player->play(state, limits, options, forward);
    } else {
      report = solver->solve(state, limits, options.multiPv, forward);
    }
    report = completed(std::move(report), state, limits);
    if (onProgress && (limits.infinite || limits.ponder) && !control.isStopped())
      onProgress(report);
    control.holdResult();
    return report;
  }

  Options options;
  std::shared_ptr<const Book> book;
  std::shared_ptr<const Weights> weights;
  std::unique_ptr<const Network> network;
  Game networkGame;
  TableMemory memory;
  std::unique_ptr<ThreadPool> pool;
  StopControl control;

  /// At most one of the two exists, because each fills the table in its own way.
  Game game;
  std::unique_ptr<Player> player;
  std::unique_ptr<Solver> solver;
  std::future<void> searching;
};

Engine::Engine(const Options& options) : state_(std::make_unique<State>()) {
  setOptions(options);
}

Engine::~Engine() {
  stop();
  if (state_->searching.valid()) state_->searching.wait();
}

const Options& Engine::options() const {
  return state_->options;
}

void Engine::setOptions(const Options& options) {
  wait();
  requireValid(options);
  State& state = *state_;
  auto book = state.book;
  if (options.bookFile != state.options.bookFile) {
    book =
        options.bookFile.empty() ? nullptr : std::make_shared<Book>(Book::load(options.bookFile));
  }
  auto weights = state.weights;
  if (options.weightsFile != state.options.weightsFile) {
    const std::string& path = options.weightsFile;
    weights = path.empty() ? nullptr : std::make_shared<Weights>(Weights::load(path));
  }
  std::unique_ptr<ThreadPool> pool;
  if (!state.pool || state.pool->size() != options.threads) {
    pool = std::make_unique<ThreadPool>(options.threads, [this] { stop(); });
  }

  if (foundationsOf(options) != foundationsOf(state.options)) {
    state.forget();
    state.network.reset();
  }
  if (pool) state.pool = std::move(pool);
  state.book = std::move(book);
  state.weights = std::move(weights);
  state.options = options;
}

void Engine::clear() {
  wait();
  state_->forget();
}

Report Engine::search(const GameState& state, const Limits& limits,
                      const ReportHandler& onProgress) {
  wait();
  const Limits checked = checkedLimits(state, limits);
  state_->prepare(state, checked);
  return state_->run(state, checked, onProgress);
}

void Engine::go(const GameState& state, const Limits& limits, ReportHandler onProgress,
                ReportHandler onDone) {
  wait();
  const Limits checked = checkedLimits(state, limits);
  state_->prepare(state, checked);
  state_->searching = std::async(
      std::launch::async,
      [this, state, checked, onProgress = std::move(onProgress), onDone = std::move(onDone)] {
        state_->runInBackground(state, checked, onProgress, onDone);
      });
}

void Engine::stop() {
  state_->control.stop();
}

void Engine::ponderHit() {
  state_->control.ponderHit();
}

void Engine::wait() {
  if (state_->searching.valid()) state_->searching.get();
}

}  // namespace kinrow
