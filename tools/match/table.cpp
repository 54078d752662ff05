#include "tools/match/table.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/game/referee.h"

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

  Patience patience() const {
    std::optional<Milliseconds> allowed = engine_.limits.moveTime;
    if (isRunning()) allowed = std::min(allowed.value_or(Milliseconds::max()), reading().base);
    return allowed ? Patience{*allowed + engine_.margin, Ending::kTime} : Patience{engine_.timeout};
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
    record.comment = "no move is left";
  } else if (record.result == winFor(lastMover)) {
    game.ending = Ending::kLine;
    record.comment = record.players[lastMover] + " made a line";
  } else {
    game.ending = Ending::kForbiddenMove;
    record.comment = record.players[lastMover] + " played a forbidden move";
  }
}

}  // namespace

Table::Table(const Plan& plan, const Surroundings& surroundings)
    : plan_(plan), surroundings_(surroundings), players_(plan.engines.size()) {}

Table::~Table() {
  for (size_t engine = 0; engine < players_.size(); ++engine) dismiss(engine);
}

Player& Table::seat(size_t engine) {
  if (!players_[engine]) {
    const EngineSpec& spec = plan_.engines[engine];
    const auto start = spec.protocol == Protocol::kGomocup ? startGomocupPlayer : startUciPlayer;
    players_[engine] = start(spec, plan_.game, surroundings_);
  }
  return *players_[engine];
}

records::MatchGame Table::play(const Fixture& fixture) {
  for (size_t engine = 0; engine < players_.size(); ++engine) {
    const bool plays = engine == fixture.engines[kX] || engine == fixture.engines[kO];
    if (!plays || plan_.engines[engine].restartsEachGame) dismiss(engine);
  }

  records::MatchGame game;
  game.number = fixture.number;
  records::GameRecord& record = game.record;
  record.start = plan_.openings[fixture.opening].start(plan_.game);
  record.moves = plan_.openings[fixture.opening].moves;
  for (const Side side : {kX, kO}) record.players[side] = plan_.engines[fixture.engines[side]].name;

  Side active = kX;
  try {
    playOut(fixture, game, active);
    explainEnding(game, active);
  } catch (const Forfeit& forfeit) {
    players_[fixture.engines[active]].reset();
    // A shutdown that signals every process at once is not the engine's fault.
    if (surroundings_.isStopping()) throw Cancelled();
    game.ending = forfeit.ending();
    record.result = winFor(opponent(active));
    record.comment = fmt::format("{} {}", record.players[active], forfeit.what());
  }
  return game;
}

void Table::dismiss(size_t engine) {
  if (players_[engine]) players_[engine]->quit();
  players_[engine].reset();
}

/// `active` follows the side that is being dealt with, so that a Forfeit can be laid at its door.
void Table::playOut(const Fixture& fixture, records::MatchGame& game, Side& active) {
  for (const Side side : {kX, kO}) {
    active = side;
    seat(fixture.engines[side]).newGame();
  }
  records::GameRecord& record = game.record;
  Position position = record.start;
  for (const Cell move : record.moves) position.place(move);
  std::array clocks{GameClock(plan_.engines[fixture.engines[kX]]),
                    GameClock(plan_.engines[fixture.engines[kO]])};
  const auto reading = [&](Side side) {
    return clocks[clocks[side].isRunning() ? side : opponent(side)].reading();
  };

  while (record.result == Result::kOngoing) {
    active = position.toMove();
    const MoveRequest request{
        record, position, {reading(kX), reading(kO)}, clocks[active].patience()};
    const Reply reply = seat(fixture.engines[active]).chooseMove(request);
    record.result = refereeMove(position, reply.move);
    record.moves.push_back(reply.move);
    game.times.push_back(std::chrono::round<std::chrono::microseconds>(reply.time));
    clocks[active].charge(reply.time);
  }
}

}  // namespace kinrow::match
