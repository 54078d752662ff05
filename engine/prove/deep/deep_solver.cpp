#include "engine/prove/deep/deep_solver.h"

#include "engine/prove/certificate/play_out.h"
#include "engine/prove/certificate/symmetries.h"
#include "engine/prove/deep/costs.h"

namespace kinrow {

DeepSolver::DeepSolver(Scheduler& provers, const Resources& resources,
                       const AdviserMaker& makeAdviser, const Position& position,
                       const Limits& limits)
    : provers_(provers),
      pool_(resources.pool),
      makeAdviser_(makeAdviser),
      position_(position),
      shard_(limits.shard),
      mostBytes_(resources.table.size()),
      warn_(limits.onWarning),
      graph_(position.game()) {
  if (!limits.journalFile.empty()) {
    journal_.emplace(limits.journalFile, limits.force, graph_.strategies(),
                     [&](const Finding& finding) { graph_.learn(finding); });
  }
  for (const std::string& path : limits.joinedJournals) {
    Journal::read(path, graph_.strategies(), [&](const Finding& finding) {
      record({&finding, 1});
    });
  }
  graph_.refreshAll();
  win_ = graph_.reach({position, position.toMove()});
  loss_ = graph_.reach({position, opponent(position.toMove())});
}

bool DeepSolver::advance(uint64_t budget) {
  StopControl& control = provers_.control();
  while (std::ssize(workers_) < pool_.size()) {
    DfpnSearch& threats = provers_.vct(static_cast<int>(workers_.size()));
    workers_.emplace_back(threats, makeAdviser_(), control, [&](const ProofState& proof) {
      const std::scoped_lock lock(mutex_);
      return writer_.write(threats, proof);
    });
  }
  const uint64_t lastNode = control.nodes() + budget * pool_.size();
  while (!isOutOfWork_ && !control.isStopped() && control.nodes() < lastNode) {
    if (needsFreshStore()) provers_.vct().clear();
    pool_.run([&](int worker) { work(workers_[worker], lastNode); });
  }
  return !isOutOfWork_;
}

void DeepSolver::work(DeepWorker& worker, uint64_t lastNode) {
  const StopControl& control = provers_.control();
  JobChoice choice(graph_, shard_, [&](const Finding& finding) { record({&finding, 1}); });
  std::unique_lock lock(mutex_);
  while (!isOutOfWork_ && !control.isStopped() && control.nodes() < lastNode &&
         !needsFreshStore()) {
    if (graph_.bytesUsed() > mostBytes_) {
      if (warn_) warn_("the deep solver has used up its memory; give it a larger --hash");
      isOutOfWork_ = true;
      break;
    }
    const std::optional<DeepJob> job = choice.choose(*likelierRoot().node);
    if (!job) {
      isOutOfWork_ = jobsInHand_ == 0;
      // Not for long, as a thread that throws wakes nobody.
      if (!isOutOfWork_) jobDone_.wait_for(lock, Milliseconds(20));
      continue;
    }
    choice.path().back()->isBusy = true;
    ++jobsInHand_;
    lock.unlock();
    const uint64_t before = control.nodes();
    const std::vector<Finding> findings = worker.run(position_.game(), *job);
    lock.lock();
    choice.path().back()->isBusy = false;
    const int jobs = jobsInHand_--;
    if (!control.isStopped()) record(findings);
    for (auto node = choice.path().rbegin(); node != choice.path().rend(); ++node) {
      (*node)->work += (control.nodes() - before) / jobs;
      graph_.refresh(**node);
    }
    jobDone_.notify_all();
  }
}

void DeepSolver::record(std::span<const Finding> findings) {
  if (journal_) journal_->append(findings, warn_);
  for (const Finding& finding : findings) graph_.learn(finding);
}

/// With room to spare, so that the jobs in hand can finish.
bool DeepSolver::needsFreshStore() const {
  return provers_.vct().store().load() > 0.9;
}

/// The loss is looked into only once a search that had some time has called it likely.
const GoalNode::Edge& DeepSolver::likelierRoot() const {
  const GoalNode& win = *win_.node;
  if (win.isProved) return win_;
  if (loss_.node->isProved) return loss_;
  const bool looksLost = win.edges.empty() && win.advice.points < 0 &&
                         (win.effort >= deep::effortFor(-win.advice.points) || !win.advice.move);
  if (!looksLost || position_.passes() > 0) return win_;
  if (!loss_.node->hasReplies) {
    loss_.node->advice.points = -win.advice.points;
    loss_.node->effort = win.effort;
  }
  return loss_.node->cost < win.cost || !loss_.node->hasReplies ? loss_ : win_;
}

bool DeepSolver::isHopeful() const {
  const GoalNode& root = *likelierRoot().node;
  return !isOutOfWork_ && (root.cost < deep::costOf(0) || !root.edges.empty());
}

Report DeepSolver::report() {
  const GoalNode::Edge& root = likelierRoot();
  const Side attacker = root.node->goal->attacker();
  Report report;
  if (root.node->isProved) {
    const ProofState proof = ProofState::proved(kNoSquare, kFinish, root.node->plies);
    report.verdict = scoreRangeOf(proof, position_, attacker).toVerdict(horizonOf(position_));
    report.lines = {{playOut(graph_.strategies(), graph_.strategyOf(root), position_, attacker),
                     pointsOf(report.verdict), report.verdict}};
    return report;
  }
  DeepProgress& progress = report.progress.emplace();
  progress.provedPositions = graph_.provedCount();
  progress.nodesLeft = root.node->cost;
  const Game& game = position_.game();
  const GoalNode* replies = root.node;
  int symmetry = root.symmetry;
  if (root.node->isOr()) {
    const auto attempt = std::ranges::min_element(
        root.node->edges, {}, [](const GoalNode::Edge& edge) { return edge.node->cost; });
    if (attempt == root.node->edges.end()) return report;
    progress.move = transform(game, inverseSymmetry(symmetry), attempt->move);
    replies = attempt->node;
    symmetry = composeSymmetries(symmetry, attempt->symmetry);
  }
  for (const GoalNode::Edge& edge : replies->edges) {
    progress.openReplies.push_back(
        edge.move == kPass ? kPass : transform(game, inverseSymmetry(symmetry), edge.move));
  }
  std::ranges::sort(progress.openReplies);
  return report;
}

std::string DeepSolver::certificate() {
  const GoalNode::Edge& root = likelierRoot();
  KINROW_ASSERT(root.node->isProved);
  StrategyGraph used(position_.game());
  const NodeId id = used.addFrom(graph_.strategies(), graph_.strategyOf(root));
  return used.seal(position_, root.node->isOr() ? Outcome::kWin : Outcome::kLoss, {&id, 1});
}

void DeepSolver::removeJournal() const {
  if (journal_) journal_->remove();
}

}  // namespace kinrow
