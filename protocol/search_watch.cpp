#include "protocol/search_watch.h"

#include <algorithm>

namespace kinrow::protocol {
namespace {

/// How often to check for what no line announces, such as a client that has died.
constexpr Milliseconds kWatchInterval{100};

/// An unbounded search that outlives its input still gets this long, so `echo go | kinrow` is of
/// use.
constexpr Milliseconds kUnboundedGrace{300};
constexpr Milliseconds kQuitGrace{3000};

bool endsByItself(const Limits& limits, Side mover) {
  return !limits.infinite && (limits.timeLeft[mover] || limits.moveTime || limits.depth ||
                              limits.nodes || limits.goal != Goal::kBestMove);
}

}  // namespace

Report SearchWatch::search(Engine& engine, const GameState& state, const Limits& limits,
                           const ReportHandler& onProgress, const MoveTimeReader& newMoveTime) {
  const Clock::time_point start = Clock::now();
  Report result;
  std::atomic<bool> done = false;
  engine.go(state, limits, onProgress, [&](const Report& report) {
    result = report;
    done = true;
    client_.input().wake();
  });

  Milliseconds pause = kWatchInterval;
  for (bool pondering = limits.ponder; !done; client_.input().wait(pause)) {
    const bool noStopCanCome = client_.input().isClosed();
    listen();
    if (pondering && hasArrived(Signal::kPonderHit)) {
      engine.ponderHit();
      pondering = false;
    }
    pause = kWatchInterval;
    if (const std::optional<Milliseconds> time = newMoveTime ? newMoveTime() : std::nullopt) {
      const Milliseconds overhead = std::min(engine.options().moveOverhead, *time / 2);
      pause = std::min(pause, *time - overhead - duration_cast<Milliseconds>(Clock::now() - start));
    }
    const bool bounded = !pondering && endsByItself(limits, state.toMove());
    const bool stranded = noStopCanCome && !bounded && Clock::now() - start >= kUnboundedGrace;
    if (hasArrived(Signal::kStop) || hasArrived(Signal::kQuit) || stranded ||
        pause <= Milliseconds(0) || client_.isGone()) {
      engine.stop();
      break;
    }
  }
  engine.wait();
  return result;
}

bool SearchWatch::shouldAbandon(Clock::time_point start) {
  listen();
  return hasArrived(Signal::kStop) || client_.isGone() ||
         (hasArrived(Signal::kQuit) && Clock::now() - start >= kQuitGrace);
}

void SearchWatch::listen() {
  client_.input().visitAfter(linesSeen_, [&](const InputLine& line) { note(line); });
  const auto needsNoTurn = [&](const InputLine& line) {
    const Signal signal = line.tooLong ? Signal::kNone : signalOf_(Request(line));
    return signal == Signal::kReadyCheck || signal == Signal::kPonderHit;
  };
  while (const std::optional<InputLine> line = client_.receiveIf(needsNoTurn)) {
    note(*line);
    if (signalOf_(Request(*line)) == Signal::kReadyCheck) client_.send("readyok");
  }
}

void SearchWatch::note(const InputLine& line) {
  if (line.number <= linesSeen_) return;
  linesSeen_ = line.number;
  if (!line.tooLong) latest_[static_cast<size_t>(signalOf_(Request(line)))] = line.number;
}

bool SearchWatch::hasArrived(Signal signal) const {
  return latest_[static_cast<size_t>(signal)] > client_.currentLine();
}

}  // namespace kinrow::protocol
