#include "tools/match/runner.h"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include <fmt/core.h>

#include "engine/base/text.h"

namespace kinrow::match {
namespace {

/// Without this, an engine that could not be given its pipes would be blamed for it.
void reserveDescriptors(size_t engines) {
  constexpr rlim_t kPerEngine = 12;
  const rlim_t needed = 32 + kPerEngine * engines;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) return;
  limit.rlim_cur = needed;
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0) {
    throw Error(fmt::format("{} engines at once need {} open files, and the system allows {}",
                            engines, needed, limit.rlim_max));
  }
}

}  // namespace

Runner::Runner(const Plan& plan, Standings& standings, const Reaper& reaper, Log* log,
               const std::atomic<bool>& interrupted)
    : plan_(plan),
      matchId_(plan.matchId()),
      surroundings_{reaper, log, [this, &interrupted] { return stopping_ || interrupted; }},
      firstTable_(plan, surroundings_),
      standings_(standings) {
  std::signal(SIGPIPE, SIG_IGN);
}

std::vector<std::string> Runner::checkEngines() {
  reserveDescriptors(plan_.engines.size());
  std::vector<std::string> warnings;
  for (size_t engine = 0; engine < plan_.engines.size(); ++engine) {
    const EngineSpec& spec = plan_.engines[engine];
    try {
      Player& player = firstTable_.seat(engine);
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
    if (!standings_.has(number) && plan_.fixture(number)) ++count;
  }
  return count;
}

void Runner::run(int concurrency, const GameHandler& onGame) {
  reserveDescriptors(2 * concurrency + plan_.engines.size());
  std::vector<std::thread> threads;
  try {
    for (int extra = 1; extra < concurrency; ++extra) {
      threads.emplace_back([&] {
        Table table(plan_, surroundings_);
        work(table, onGame);
      });
    }
  } catch (const std::system_error&) {
    stopWith(std::current_exception());
  }
  work(firstTable_, onGame);
  for (std::thread& thread : threads) thread.join();
  if (failure_) std::rethrow_exception(failure_);
}

std::optional<Fixture> Runner::nextFixture() {
  const std::lock_guard lock(mutex_);
  while (nextNumber_ <= plan_.lastNumber() && !surroundings_.isStopping()) {
    const std::optional<Fixture> fixture = plan_.fixture(nextNumber_++);
    if (fixture && !standings_.has(fixture->number)) return fixture;
  }
  return std::nullopt;
}

void Runner::work(Table& table, const GameHandler& onGame) {
  try {
    while (const std::optional<Fixture> fixture = nextFixture()) {
      records::MatchGame game = table.play(*fixture);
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
