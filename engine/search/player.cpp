#include "engine/search/player.h"

#include "engine/search/parameters.h"
#include "engine/search/root_verdicts.h"
#include "engine/search/skill.h"
#include "engine/search/time_manager.h"

namespace kinrow {
namespace {

/// Shallower iterations are over before another thread has woken.
constexpr int kFewestPliesShared = 5;

/// A new table's pages can take the solver's whole first turn, so on a clock the play search first
/// looks this far, to have a move.
constexpr int kPliesBeforeSolving = 4;

/// A forced move needs no choice, but its score would mean little after fewer.
constexpr int kPliesForForcedMove = 4;

int deepestIteration(const GameState& state, const Limits& limits) {
  // Reductions make some lines shorter than the iteration.
  const int useful = std::min(2 * state.position().emptyCount(), kMostPlies);
  return std::clamp(limits.depth.value_or(useful), 1, useful);
}

/// One ply more adds so little to a tree that most of its nodes would be repeated. But a win in
/// sight is soon settled.
bool maySkipAfter(int plies, const RootSearch& root) {
  return plies >= kPliesBeforeLongSteps && !root.lines().front().score.matePlies();
}

/// A referee who has let the game pass his limit has none.
int pliesUntilDraw(const Position& position, const Limits& limits) {
  const int allowed = limits.mostStones.value_or(0) - position.stoneCount();
  return allowed > 0 ? std::min(allowed, position.emptyCount()) : position.emptyCount();
}

bool canDrawByPassing(const GameState& state, const Limits& limits) {
  return state.position().passes() > 0 && limits.mayPass && limits.searchMoves.empty();
}

bool meetsMateLimit(const Line& best, const Limits& limits) {
  const int plies = best.score.matePlies().value_or(0);
  return plies > 0 && plies <= limits.matePlies.value_or(0);
}

}  // namespace

Player::Player(const Game& game, const Resources& resources, const Network& network)
    : pool_(resources.pool),
      control_(resources.control),
      tt_(divideHash(resources.table, game, HashUse::kPlay).search),
      provers_(game, resources, HashUse::kPlay),
      splitPoints_(pool_.size()),
      root_(TreeSearch::make(game, network, tt_, splitPoints_, 0)) {
  for (int worker = 1; worker < pool_.size(); ++worker) {
    helpers_.push_back(TreeSearch::make(game, network, tt_, splitPoints_, worker));
  }
}

Report Player::play(const GameState& state, const Limits& limits, const Options& options,
                    const ReportHandler& onProgress) {
  if (state.mustPass()) {
    RootVerdicts verdicts(provers_, state, limits, 1);
    verdicts.takeLastTurn();
    return verdicts.solution();
  }
  if (!Skill(options).isFull()) {
    Report report = playWeakly(state, limits, options);
    report.lines.resize(std::min<size_t>(report.lines.size(), options.multiPv));
    return report;
  }
  RootVerdicts verdicts(provers_, state, limits, options.multiPv);
  const bool wantsMoveFirst = verdicts.hasAllowance() && control_.isOnTheClock();
  if (wantsMoveFirst) {
    open(state, limits, options.multiPv);
    iterate(kPliesBeforeSolving);
  }
  if (verdicts.takeFirstTurn()) return verdicts.solution();
  if (!wantsMoveFirst) open(state, limits, options.multiPv);

  const auto setAsideRefuted = [&] {
    return root_.setAside([&](Cell move) { return verdicts.scoreIfRefuted(move); });
  };
  setAsideRefuted();

  const int deepest = deepestIteration(state, limits);
  // The time manager and the solver act between iterations, so they need every one.
  const bool takesLongSteps = !limits.depth && !control_.hasSoftLimit() && !verdicts.isSolving();
  TimeManager timeManager;
  int plies = 0;
  for (bool enough = false; !enough && plies < deepest;) {
    const int next =
        std::min(plies + (takesLongSteps && maySkipAfter(plies, root_) ? 2 : 1), deepest);
    const uint64_t nodes = iterate(next);
    if (control_.isStopped()) break;
    if (verdicts.takeTurnAfter(nodes, root_.lines().front())) return verdicts.solution();
    // The next best move has only a bound so far, so the iteration is done again.
    if (setAsideRefuted()) continue;
    plies = next;
    const std::vector<Line> lines = root_.lines();
    const bool isProved = verdicts.confirm(lines, plies);
    if (onProgress) onProgress(described(verdicts.annotate(lines), plies));

    timeManager.note(lines.front());
    const bool isEvident =
        (root_.moveCount() == 1 && (plies >= kPliesForForcedMove || verdicts.isSolving())) ||
        (timeManager.isSettled() && !verdicts.isSolving());
    const bool savesTime = isEvident && control_.isOnTheClock() && options.multiPv == 1;
    if (savesTime && !isProved) verdicts.glance();
    enough = isProved || savesTime || meetsMateLimit(lines.front(), limits) ||
             control_.isPastSoftLimit(timeManager.stretch());
  }
  if (plies == deepest && !limits.depth && verdicts.takeLastTurn()) return verdicts.solution();
  return described(verdicts.conclude(root_.lines()), plies);
}

Report Player::playWeakly(const GameState& state, const Limits& limits, const Options& options) {
  const Skill skill(options);
  if (const std::optional<GameState> mistaken = skill.mistakenPosition(state);
      mistaken && limits.searchMoves.empty()) {
    Report report = rankWeakly(*mistaken, limits, options);
    const std::vector<Cell> legal = state.legalMoves();
    std::erase_if(report.lines,
                  [&](const Line& line) { return std::ranges::count(legal, line.move()) == 0; });
    // The values and lines belong to another position.
    for (Line& line : report.lines) line = {{line.move()}, {}, {}, true};
    if (!report.lines.empty()) return report;
  }
  return rankWeakly(state, limits, options);
}

Report Player::rankWeakly(const GameState& state, const Limits& limits, const Options& options) {
  const Skill skill(options);
  open(state, limits, std::max(options.multiPv, skill.choices()));
  const int deepest = std::min(skill.plies(), deepestIteration(state, limits));
  int plies = 0;
  while (plies < deepest && !control_.isStopped() && !control_.isPastSoftLimit(0.5)) {
    NodeCounter counter(control_);
    root_.iterate(++plies, counter);
  }
  Report report;
  report.lines = root_.lines();
  // Moves that were never searched have no scores to choose by.
  if (plies > 1 || (plies == 1 && !control_.isStopped())) {
    const bool isBehind = report.lines.front().score.points < 0;
    skill.choose(report.lines, state.position());
    if (isBehind && canDrawByPassing(state, limits))
      report.lines.insert(report.lines.begin(), Line{{kPass}, {}, {}, true});
  }
  return described(report, plies);
}

void Player::open(const GameState& state, const Limits& limits, int lineCount) {
  tt_.beginSearch();
  const int pliesLeft = pliesUntilDraw(state.position(), limits);
  root_.open(state, limits.searchMoves, lineCount, pliesLeft);
  for (const auto& helper : helpers_) helper->open(state.position(), pliesLeft);
}

/// Returns the first thread's nodes.
uint64_t Player::iterate(int plies) {
  while (tt_.growFor(control_.nodes()) && !control_.poll(0)) {
  }
  std::atomic<bool> done = false;
  uint64_t nodes = 0;
  const auto work = [&](int worker) {
    NodeCounter counter(control_);
    if (worker > 0) return helpers_[worker - 1]->help(counter, done);
    try {
      root_.iterate(plies, counter);
    } catch (...) {
      done = true;  // an idle helper watches nothing else
      throw;
    }
    nodes = counter.count();
    done = true;
  };
  if (plies < kFewestPliesShared) {
    work(0);
  } else {
    pool_.run(work);
  }
  return nodes;
}

Report Player::described(Report report, int plies) const {
  report.depth = plies;
  report.selectiveDepth = std::max(root_.deepestPly(), plies);
  for (const auto& helper : helpers_) {
    report.selectiveDepth = std::max(report.selectiveDepth, helper->deepestPly());
  }
  for (const Square square : root_.stoppedLine()) report.currentLine.push_back(cellOf(square));
  report.hashPermille = tt_.hashfull();
  return report;
}

}  // namespace kinrow
