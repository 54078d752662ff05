#include "tools/match/game_runner.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/game/referee.h"
#include "engine/game/rule_numbers.h"
#include "engine/records/opening_tags.h"

namespace kinrow::match {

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

namespace {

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

/// Who holds each colour.
struct GameRunner::Seats {
  /// By Side.
  std::array<size_t, 2> engines;
  std::array<GameClock*, 2> clocks;

  /// The side that is being dealt with, so that a Forfeit is charged to it.
  Side active = kX;
};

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
    if (plan_.openingRule) players_[engine]->setOpeningRule(*plan_.openingRule);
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

  GameClock first(plan_.engines[scheduled.engines[kX]]);
  GameClock second(plan_.engines[scheduled.engines[kO]]);
  Seats seats{scheduled.engines, {&first, &second}};
  if (plan_.openingRule)
    game.ruledOpening = plan_.openings[scheduled.opening].under(*plan_.openingRule, plan_.game);
  try {
    for (const Side side : {kX, kO}) {
      seats.active = side;
      playerFor(seats.engines[side]).newGame();
    }
    if (game.ruledOpening) playOpening(seats, game);
    playOut(seats, game);
    explainEnding(game, seats.active);
  } catch (const Forfeit& forfeit) {
    const Side active = seats.active;
    players_[seats.engines[active]].reset();
    // A shutdown that signals every process at once is not the engine's fault.
    if (context_.isStopping()) throw Cancelled();
    game.ending = forfeit.ending();
    record.result = winFor(opponent(active));
    record.comment = fmt::format("{} {}", record.players[active], forfeit.what());
  }
  if (game.ruledOpening) records::addOpeningTags(record, *game.ruledOpening);
  return game;
}

void GameRunner::quitEngine(size_t engine) {
  if (players_[engine]) players_[engine]->quit();
  players_[engine].reset();
}

void GameRunner::playOpening(Seats& seats, records::MatchGame& game) {
  RuledOpening& opening = *game.ruledOpening;
  while (!opening.isDone()) {
    seats.active = opening.step().holder;
    GameClock& clock = *seats.clocks[seats.active];
    const StepReply reply = playerFor(seats.engines[seats.active])
                                .takeStep({opening, game.number, clock.reading(), clock.timeout()});
    clock.charge(reply.time);
    for (const OpeningAction& action : reply.actions) {
      const bool isOwnStep = !opening.isDone() && opening.step().holder == seats.active;
      if (!isOwnStep || action.kind == OpeningAction::kPreset)
        throw Forfeit::illegalMove(action.text() + " is not its step to take");
      try {
        opening.play(action);
      } catch (const Error& error) {
        throw Forfeit::illegalMove(error.what());
      }
      game.record.moves = opening.stones();
      if (action.kind != OpeningAction::kSwap) continue;
      std::swap(seats.engines[kX], seats.engines[kO]);
      std::swap(seats.clocks[kX], seats.clocks[kO]);
      std::swap(game.record.players[kX], game.record.players[kO]);
      seats.active = opponent(seats.active);
    }
  }
}

void GameRunner::playOut(Seats& seats, records::MatchGame& game) {
  records::GameRecord& record = game.record;
  Position position = record.start;
  for (const Cell move : record.moves) position.place(move);
  auto& [engines, clocks, active] = seats;
  const auto reading = [&](Side side) {
    return seats.clocks[seats.clocks[side]->isRunning() ? side : opponent(side)]->reading();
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
        record, position, {reading(kX), reading(kO)}, clocks[active]->timeout()};
    const Reply reply = playerFor(engines[active]).chooseMove(request);
    record.result = refereeMove(position, reply.move);
    record.moves.push_back(reply.move);
    game.times.push_back(std::chrono::round<std::chrono::microseconds>(reply.time));
    clocks[active]->charge(reply.time);
  }
}

}  // namespace kinrow::match
