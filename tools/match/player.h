#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "engine/game/referee.h"
#include "engine/game/ruled_opening.h"
#include "engine/records/game_record.h"
#include "tools/match/connection.h"
#include "tools/match/engine_spec.h"

namespace kinrow::match {

struct MoveRequest {
  const records::GameRecord& record;
  const Position& position;

  /// By Side: the time left as `base`. A side that has no clock is given the other's.
  std::array<TimeControl, 2> clocks;
  Timeout timeout;

  /// Then an engine that knows no pass could only lose by a foul, so the runner passes for it.
  bool mustPass() const {
    return position.game().isRenju() && position.toMove() == kX &&
           referee::legalMoves(position).empty();
  }
};

struct Reply {
  /// Not yet checked against the rules.
  Cell move;
  Clock::duration time;
};

struct StepRequest {
  const RuledOpening& opening;

  /// Differs from game to game, so that an engine can vary its openings.
  uint64_t seed;

  /// The clock of the engine that is asked.
  TimeControl clock;
  Timeout timeout;
};

struct StepReply {
  /// One or more, not yet checked against the rule.
  std::vector<OpeningAction> actions;
  Clock::duration time;
};

/// A running engine, in whichever protocol. Its constructor shakes hands. Any step may throw what
/// a Connection throws, and after that the player is only fit to be destroyed, which kills it.
class Player {
 public:
  virtual ~Player() = default;

  virtual void newGame() = 0;
  virtual Reply chooseMove(const MoveRequest& request) = 0;

  /// Comes before the first game, in a match that has an opening rule.
  virtual void setOpeningRule(OpeningRule /*rule*/) {}
  virtual StepReply takeStep(const StepRequest& request) = 0;

  /// Asks the engine to exit. Never throws.
  virtual void quit() = 0;

  /// Options that were set although the engine does not list them.
  virtual std::vector<std::string> unlistedOptions() const { return {}; }
};

/// For UCI and for UGI, which differ only in a few words.
std::unique_ptr<Player> startUciPlayer(const EngineSpec& spec, const Game& game,
                                       const MatchContext& context);
std::unique_ptr<Player> startGomocupPlayer(const EngineSpec& spec, const Game& game,
                                           const MatchContext& context);

/// Throws Error if the Gomocup protocol cannot describe this game or this board.
void requireGomocupCanPlay(const Position& start);

}  // namespace kinrow::match
