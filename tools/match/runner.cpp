#include "tools/match/runner.h"

#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include "engine/base/text.h"

namespace kinrow::match {

Runner::Runner(const Plan& plan, Standings& standings, const Reaper& reaper, Log* log,
               const std::atomic<bool>& interrupted)
    : plan_(plan),
      matchId_(plan.matchId()),
      context_{reaper, log, [this, &interrupted] { return stopping_ || interrupted; }},
      firstGameRunner_(plan, context_),
      standings_(standings) {
  ignoreBrokenPipes();
}

std::vector<std::string> Runner::checkEngines() {
  // An engine that could not be given its pipes would be blamed for it.
  reserveForChildProcesses(plan_.engines.size());
  std::vector<std::string> warnings;
  for (size_t engine = 0; engine < plan_.engines.size(); ++engine) {
    const EngineSpec& spec = plan_.engines[engine];
    try {
      Player& player = firstGameRunner_.playerFor(engine);
      // A Gomocup engine's complaint about its settings comes only with its next answer.
      player.newGame();
      for (const std::string& option : player.unlistedOptions()) {
        warnings.push_back(fmt::format("{} does not list the option {}", spec.name, option));
      }
    } catch (const Forfeit& forfeit) {
      throw Error(fmt::format("engine {} ({}) {}{}", spec.name, quotePath(spec.launch.program),
                              forfeit.what(),
                              forfeit.ending() == Ending::kHang ? "; is its proto= right?" : ""));
    } catch (const Cancelled&) {
      break;
    }
  }
  return warnings;
}

uint64_t Runner::gamesLeft() const {
  uint64_t count = 0;
  for (uint64_t number = 1; number <= plan_.lastNumber(); ++number) {
    if (!standings_.has(number) && plan_.gameNumbered(number)) ++count;
  }
  return count;
}

void Runner::run(int concurrency, const GameHandler& onGame) {
  reserveForChildProcesses(2 * concurrency + plan_.engines.size());
  std::vector<std::thread> threads;
  try {
    for (int extra = 1; extra < concurrency; ++extra) {
      threads.emplace_back([&] {
        GameRunner gameRunner(plan_, context_);
        work(gameRunner, onGame);
      });
    }
  } catch (const std::system_error&) {
    stopWith(std::current_exception());
  }
  work(firstGameRunner_, onGame);
  for (std::thread& thread : threads) thread.join();
  if (failure_) std::rethrow_exception(failure_);
}

std::optional<ScheduledGame> Runner::nextGame() {
  const std::lock_guard lock(mutex_);
  while (nextNumber_ <= plan_.lastNumber() && !context_.isStopping()) {
    const std::optional<ScheduledGame> scheduled = plan_.gameNumbered(nextNumber_++);
    if (scheduled && !standings_.has(scheduled->number)) return scheduled;
  }
  return std::nullopt;
}

void Runner::work(GameRunner& gameRunner, const GameHandler& onGame) {
  try {
    while (const std::optional<ScheduledGame> scheduled = nextGame()) {
      records::MatchGame game = gameRunner.play(*scheduled);
      game.matchId = matchId_;
      game.engines = plan_.names();

      const std::lock_guard lock(mutex_);
      if (stopping_) return;
      standings_.add(game);
      if (!onGame(game)) stopping_ = true;
    }
  } catch (const Cancelled&) {
    return;
  } catch (const std::exception&) {
    stopWith(std::current_exception());
  }
}

void Runner::stopWith(std::exception_ptr failure) {
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = std::move(failure);
  stopping_ = true;
}

}  // namespace kinrow::match
