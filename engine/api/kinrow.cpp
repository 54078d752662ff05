#include "engine/api/kinrow/kinrow.h"

#include "engine/base/error.h"
#include "engine/engine.h"
#include "engine/game/notation.h"

namespace kinrow {
namespace {

std::vector<std::string> cellNames(const std::vector<Cell>& cells) {
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back(toString(cell));
  return names;
}

Proved provedBy(const Verdict& verdict) {
  if (!verdict.isKnown()) return Proved::kUnknown;
  if (verdict.isDraw()) return Proved::kDraw;
  return verdict.isWin() ? Proved::kWin : Proved::kLoss;
}

SearchResult published(const Report& report) {
  SearchResult result{{}, provedBy(report.verdict), report.depth, report.nodes, report.elapsed};
  for (const Line& line : report.lines) {
    result.lines.push_back(
        {cellNames(line.pv), line.score.points, provedBy(line.verdict), line.verdict.exactPlies()});
  }
  return result;
}

ReportHandler handlerFor(Searcher::Callback callback) {
  if (!callback) return {};
  return [callback = std::move(callback)](const Report& report) { callback(published(report)); };
}

Limits engineLimits(const SearchLimits& wanted) {
  Limits limits;
  limits.goal = wanted.solve ? Goal::kDistance : Goal::kBestMove;
  limits.moveTime = wanted.time;
  limits.nodes = wanted.nodes;
  limits.depth = wanted.depth;
  return limits;
}

}  // namespace

struct Board::Private {
  GameState state;
};

Board::Board(std::string_view game, std::string_view position)
    : private_(std::make_unique<Private>(Private{GameState::parse(position, Game::parse(game))})) {}

Board::Board(const Board& other) : private_(std::make_unique<Private>(*other.private_)) {}

Board& Board::operator=(const Board& other) {
  if (this != &other) *private_ = *other.private_;
  return *this;
}

Board::~Board() = default;

void Board::play(std::string_view moves) {
  private_->state.playAll(moves);
}

void Board::undo() {
  if (private_->state.moves().empty()) throw Error("there is no move to take back");
  private_->state.undo();
}

std::string Board::game() const {
  return private_->state.game().spec();
}

std::string Board::fen() const {
  return toFen(private_->state.position());
}

char Board::toMove() const {
  return letterOf(private_->state.toMove());
}

Status Board::status() const {
  constexpr std::array kByResult{Status::kOngoing, Status::kXWins, Status::kOWins, Status::kDraw};
  return kByResult[static_cast<size_t>(private_->state.result())];
}

std::vector<std::string> Board::legalMoves() const {
  return cellNames(private_->state.legalMoves());
}

std::vector<std::string> Board::winningLine() const {
  return cellNames(private_->state.winningLine());
}

struct Searcher::Private {
  Engine engine;
};

Searcher::Searcher(const SearcherOptions& options) : private_(std::make_unique<Private>()) {
  Options own;
  own.hashMegabytes = options.hashMegabytes;
  own.threads = options.threads;
  own.multiPv = options.lines;
  own.ownBook = options.useBook;
  own.skillLevel = options.skillLevel;
  own.seed = options.seed;
  own.moveOverhead = Milliseconds(0);
  private_->engine.setOptions(own);
}

Searcher::~Searcher() = default;

SearchResult Searcher::search(const Board& board, const SearchLimits& limits, Callback onProgress) {
  return published(private_->engine.search(board.private_->state, engineLimits(limits),
                                           handlerFor(std::move(onProgress))));
}

void Searcher::start(const Board& board, const SearchLimits& limits, Callback onProgress,
                     Callback onDone) {
  private_->engine.go(board.private_->state, engineLimits(limits),
                      handlerFor(std::move(onProgress)), handlerFor(std::move(onDone)));
}

void Searcher::stop() {
  private_->engine.stop();
}

void Searcher::wait() {
  private_->engine.wait();
}

}  // namespace kinrow
