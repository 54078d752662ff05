#include "engine/play/team.h"

#include <utility>

namespace kinrow {
namespace {

/// The fork from this ply on that most wants a guest, or null.
Fork* bestOffered(Team::Forks& forks, int firstPly) {
  Fork* best = nullptr;
  int most = 0;
  for (int ply = firstPly; ply < Team::kPliesShared; ++ply) {
    const int offer = forks.offers[ply].load(std::memory_order_acquire);
    if (offer > most) best = &forks.atPly[ply];
    most = std::max(most, offer);
  }
  return best;
}

}  // namespace

void Teammate::share(const Fork::Site& site, NodeCounter& counter) {
  Team::Forks& own = team_.forks[worker_];
  Fork& fork = own.atPly[site.path.size()];
  const std::optional<Task> first = fork.open(site, fork_, own.offers[site.path.size()]);
  if (!first) return;
  workAt(fork, *first, counter);
  if (!fork.hasHadGuests()) return;

  // Helping only its own guests keeps the owner free to go on as soon as they have finished.
  for (Spinner spinner; fork.hasGuests();) {
    if (!counter.isStopped() && helpBelow(&fork, counter)) spinner = {};
    spinner.spin();
  }
  // A guest may have dropped its task, for a reason that this thread has yet to see.
  counter.poll();
  review();
}

void Teammate::help(NodeCounter& counter, const std::atomic<bool>& done) {
  for (Spinner spinner; !done && !counter.isStopped(); spinner.spin()) {
    if (helpBelow(nullptr, counter)) spinner = {};
  }
}

void Teammate::workAt(Fork& fork, Task first, NodeCounter& counter) {
  const Fork* const outer = std::exchange(fork_, &fork);
  for (std::optional<Task> task = first; task;) {
    const int score = search_.scoreTask(*task);
    if (isCalledOff_ || counter.isStopped()) {
      fork.close();
      break;
    }
    task = fork.report(task->turn.move, score, search_.lineAfterMove());
    if (!task && fork.isCut() && fork.hasHadGuests()) ++team_.cuts;
  }
  fork_ = outer;
  if (isCalledOff_) review();
}

/// Each call looks at one other thread, so a spin is short in a team of any size. False if that
/// thread had no task to give.
bool Teammate::helpBelow(const Fork* ancestor, NodeCounter& counter) {
  const size_t threads = team_.forks.size();
  const size_t other = (worker_ + 1 + looks_++ % (threads - 1)) % threads;
  const int home = ancestor != nullptr ? static_cast<int>(ancestor->site().path.size()) : 0;
  Fork* const fork = bestOffered(team_.forks[other], home);
  const std::optional<Task> task = fork != nullptr ? fork->join(ancestor) : std::nullopt;
  if (!task) return false;
  if (fork->isVoid()) {
    fork->close();
  } else {
    search_.enter(fork->site());
    workAt(*fork, *task, counter);
  }
  fork->leave();
  search_.returnTo(home);
  return true;
}

void Teammate::review() {
  cutsSeen_ = team_.cuts;
  isCalledOff_ = fork_ != nullptr && fork_->isVoid();
}

}  // namespace kinrow
