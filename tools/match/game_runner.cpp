#include "tools/match/game_runner.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/game/referee.h"
#include "engine/game/rule_numbers.h"

namespace kinrow::match {
namespace {

/// One side's time in one game.
class GameClock {
 public:
  explicit GameClock(const EngineSpec& engine)
      : engine_(engine),
        control_(engine.limits.clock.value_or(TimeControl())),
        left_(control_.base) {}

  bool isRunning() const { return engine_.limits.clock.has_value(); }

  /// Never zero, which some engines take for "no limit".
  TimeControl reading() const {
    return {std::max(std::chrono::floor<Milliseconds>(left_), Milliseconds(1)), control_.increment};
  }

  Timeout timeout() const {
    std::optional<Milliseconds> allowed = engine_.limits.moveTime;
    if (isRunning()) allowed = std::min(allowed.value_or(Milliseconds::max()), reading().base);
    return allowed ? Timeout{*allowed + engine_.margin, Ending::kTime} : Timeout{engine_.timeout};
  }

  /// An overstep within the margin is forgiven.
  void charge(Clock::duration time) { left_ -= std::min(time, left_) - control_.increment; }

 private:
  const EngineSpec& engine_;
  TimeControl control_;
  Clock::duration left_;
};

Result refereeMove(Position& position, Cell move) {
  try {
    return referee::play(position, move);
  } catch (const Error& error) {
    throw Forfeit::illegalMove(error.what());
  }
}

/// For a game that the rules have ended.
void explainEnding(records::MatchGame& game, Side lastMover) {
  records::GameRecord& record = game.record;
  if (record.result == Result::kDraw) {
    game.ending = Ending::kNoMoves;
    const bool bothPassed = record.moves.back() == kPass;
    if (record.comment.empty())
      record.comment = bothPassed ? "both sides passed" : "no move is left";
  } else if (record.result == winFor(lastMover)) {
    game.ending = Ending::kLine;
    record.comment = record.players[lastMover] + " made a line";
  } else {
    game.ending = Ending::kForbiddenMove;
    record.comment = record.players[lastMover] + " played a forbidden move";
  }
}

}  // namespace

GameRunner::GameRunner(const Plan& plan, const MatchContext& context)
    : plan_(plan), context_(context), players_(plan.engines.size()) {}

GameRunner::~GameRunner() {
  for (size_t engine = 0; engine < players_.size(); ++engine) quitEngine(engine);
}

Player& GameRunner::playerFor(size_t engine) {
  if (!players_[engine]) {
    const EngineSpec& spec = plan_.engines[engine];
    const auto start = spec.protocol == Protocol::kGomocup ? startGomocupPlayer : startUciPlayer;
    players_[engine] = start(spec, plan_.game, context_);
  }
  return *players_[engine];
}

records::MatchGame GameRunner::play(const ScheduledGame& scheduled) {
  for (size_t engine = 0; engine < players_.size(); ++engine) {
    const bool plays = engine == scheduled.engines[kX] || engine == scheduled.engines[kO];
    if (!plays || plan_.engines[engine].restartsEachGame) quitEngine(engine);
  }

  records::MatchGame game;
  game.number = scheduled.number;
  records::GameRecord& record = game.record;
  record.start = plan_.openings[scheduled.opening].start(plan_.game);
  record.moves = plan_.openings[scheduled.opening].moves;
  for (const Side side : {kX, kO})
    record.players[side] = plan_.engines[scheduled.engines[side]].name;

  Side active = kX;
  try {
    playOut(scheduled, game, active);
    explainEnding(game, active);
  } catch (const Forfeit& forfeit) {
    players_[scheduled.engines[active]].reset();
    // A shutdown that signals every process at once is not the engine's fault.
    if (context_.isStopping()) throw Cancelled();
    game.ending = forfeit.ending();
    record.result = winFor(opponent(active));
    record.comment = fmt::format("{} {}", record.players[active], forfeit.what());
  }
  return game;
}

void GameRunner::quitEngine(size_t engine) {
  if (players_[engine]) players_[engine]->quit();
  players_[engine].reset();
}

/// `active` follows the side that is being dealt with, so that a Forfeit is charged to it.
void GameRunner::playOut(const ScheduledGame& scheduled, records::MatchGame& game, Side& active) {
  for (const Side side : {kX, kO}) {
    active = side;
    playerFor(scheduled.engines[side]).newGame();
  }
  records::GameRecord& record = game.record;
  Position position = record.start;
  for (const Cell move : record.moves) position.place(move);
  std::array clocks{GameClock(plan_.engines[scheduled.engines[kX]]),
                    GameClock(plan_.engines[scheduled.engines[kO]])};
  const auto reading = [&](Side side) {
    return clocks[clocks[side].isRunning() ? side : opponent(side)].reading();
  };

  const bool hasGomocupRules = std::ranges::any_of(plan_.engines, [](const EngineSpec& engine) {
    return engine.protocol == Protocol::kGomocup;
  });
  const int mostStones =
      hasGomocupRules ? tournamentDrawStones(plan_.game).value_or(kMaxCells) : kMaxCells;

  while (record.result == Result::kOngoing) {
    if (position.stoneCount() >= mostStones) {
      record.result = Result::kDraw;
      record.comment = fmt::format("drawn at {} stones, as in Gomocup", mostStones);
      return;
    }
    active = position.toMove();
    const MoveRequest request{
        record, position, {reading(kX), reading(kO)}, clocks[active].timeout()};
    const Reply reply = playerFor(scheduled.engines[active]).chooseMove(request);
    record.result = refereeMove(position, reply.move);
    record.moves.push_back(reply.move);
    game.times.push_back(std::chrono::round<std::chrono::microseconds>(reply.time));
    clocks[active].charge(reply.time);
  }
}

}  // namespace kinrow::match
