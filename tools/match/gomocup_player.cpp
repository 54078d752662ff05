#include <limits>
#include <utility>

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/game/rule_numbers.h"
#include "tools/match/gomocup_openings.h"
#include "tools/match/player.h"

namespace kinrow::match {
namespace {

/// The stones of both sides in turn, as a game might have placed them, and then the moves.
std::vector<Cell> movesInPlayingOrder(const records::GameRecord& record) {
  std::vector<Cell> stones(record.start.stoneCount());
  std::array<size_t, 2> next{0, 1};
  for (int index = 0; index < record.game().cellCount(); ++index) {
    const Cell cell = record.game().cellAt(index);
    for (const Side side : {kX, kO}) {
      if (!record.start.holds(cell, side)) continue;
      stones.at(next[side]) = cell;
      next[side] += 2;
    }
  }
  stones.insert(stones.end(), record.moves.begin(), record.moves.end());
  return stones;
}

/// Some engines add a greeting.
bool isOk(std::string_view line) {
  return startsWithIgnoringCase(line, "OK") && (line.size() == 2 || !isLetter(line[2]));
}

class GomocupPlayer final : public Player {
 public:
  /// Sends the settings now as well as in each game, so that what they make an engine allocate is
  /// done by the first game's OK and not charged to its first move.
  GomocupPlayer(const EngineSpec& spec, const Game& game, const MatchContext& context)
      : spec_(spec),
        game_(game),
        connection_(spec.launch, spec.name, context),
        needsPing_(spec.ping.value_or(false)) {
    start("ABOUT\n");
  }

  void newGame() override {
    if (hasRestart_ && restart()) return;
    start("");
  }

  Reply chooseMove(const MoveRequest& request) override {
    if (madeMove_) return {*std::exchange(madeMove_, std::nullopt), {}};
    if (request.mustPass()) {
      newGame();
      return {kPass, {}};
    }
    if (knowsBoard_ && request.record.moves.back() == kPass && !knowsPasses_) newGame();
    std::string lines;
    if (spec_.limits.clock) {
      lines = info("time_left", request.clocks[request.position.toMove()].base.count());
    }
    ask(lines + describe(request), "move", request.timeout);
    hasJustMoved_ = true;
    for (;;) {
      const std::string_view line = readAnswer();
      if (const std::optional<Cell> move = cellFrom(line)) {
        knowsPasses_ = knowsPasses_ || move == kPass;
        return {*move, connection_.elapsed()};
      }
      if (line.starts_with("SUGGEST ")) connection_.tell(fmt::format("PLAY{}\n", line.substr(7)));
    }
  }

  StepReply takeStep(const StepRequest& request) override {
    OpeningQuestion question(request.opening);
    const std::string clock =
        spec_.limits.clock ? info("time_left", request.clock.base.count()) : "";
    ask(clock + question.lines(), "opening step", request.timeout);
    hasJustMoved_ = true;
    while (!question.read(readAnswer())) {
    }
    madeMove_ = question.move();
    knowsBoard_ = madeMove_.has_value();
    return {question.actions(), connection_.elapsed()};
  }

  void quit() override { connection_.sendQuit("END\n"); }

 private:
  template <class Value>
  static std::string info(std::string_view key, const Value& value) {
    return fmt::format("INFO {} {}\n", key, value);
  }

  void ask(std::string_view lines, std::string_view awaited, Timeout timeout) {
    if (std::exchange(hasJustMoved_, false) && needsPing_) pingUntilAnswered();
    connection_.ask(lines, awaited, timeout);
  }

  /// Rapfi drops commands for an instant after its move, and on a busy machine for longer.
  void pingUntilAnswered() {
    constexpr Milliseconds kPingInterval{2};
    connection_.ask("ABOUT\n", "answer to ABOUT", {spec_.startup});
    for (;;) {
      const std::optional<std::string_view> line = connection_.pollLine(kPingInterval);
      if (!line) {
        connection_.tell("ABOUT\n");
      } else if (line->starts_with("name=") || line->starts_with("UNKNOWN")) {
        return;
      }
    }
  }

  std::string_view readAnswer() {
    const std::string_view line = connection_.readLine();
    if (line.starts_with("ERROR")) throw Forfeit(Ending::kProtocol, "answered " + quote(line));
    return line;
  }

  void start(std::string lines) {
    const bool isSquare = game_.width() == game_.height();
    bool awaitsAbout = !lines.empty();
    lines += isSquare ? fmt::format("START {}\n", game_.width())
                      : fmt::format("RECTSTART {},{}\n", game_.width(), game_.height());
    ask(lines, "OK", {spec_.startup});
    for (std::string_view line; !isOk(line = readAnswer());) {
      const bool isUnknown = line.starts_with("UNKNOWN");
      if (isUnknown && !awaitsAbout && !isSquare) {
        throw Forfeit(Ending::kProtocol, "knows only square boards: it answered " + quote(line));
      }
      awaitsAbout = awaitsAbout && !isUnknown && !line.starts_with("name=");
      const bool isRapfi = line.starts_with("name=\"Rapfi");
      if (isRapfi) needsPing_ = spec_.ping.value_or(true);
      if (isRapfi || line.find(R"(pass="yes")") != std::string_view::npos) knowsPasses_ = true;
    }
    beginGame();
  }

  /// False if the engine refuses the command or ignores it, and then it is not asked again.
  bool restart() {
    ask("RESTART\n", "OK", {spec_.startup});
    Clock::duration patience = spec_.startup / 2;
    std::optional<Forfeit> complaint;
    while (connection_.elapsed() < patience) {
      const std::string_view line = connection_.pollLine(Milliseconds(10)).value_or("");
      if (line.starts_with("UNKNOWN")) break;
      if (isOk(line)) {
        if (complaint) throw Forfeit(*complaint);
        beginGame();
        return true;
      }
      if (!line.starts_with("ERROR") || complaint) continue;
      // If an OK follows, this was about the settings.
      complaint.emplace(Ending::kProtocol, "answered " + quote(line));
      patience = std::min(patience, connection_.elapsed() + Milliseconds(500));
    }
    return hasRestart_ = false;
  }

  void beginGame() {
    connection_.tell(settings());
    knowsBoard_ = false;
    madeMove_.reset();
  }

  /// A turn time of 0 would mean "at once", so without a time limit none is sent.
  std::string settings() const {
    const MoveLimits& limits = spec_.limits;
    std::string lines = info("rule", ruleNumberOf(game_));
    if (limits.clock) {
      lines += info("timeout_turn", limits.moveTime.value_or(limits.clock->base).count());
      lines += info("timeout_match", limits.clock->base.count());
      lines += info("time_increment", limits.clock->increment.count());
    } else {
      if (limits.moveTime) lines += info("timeout_turn", limits.moveTime->count());
      lines += info("timeout_match", 0) + info("time_left", std::numeric_limits<int32_t>::max());
    }
    if (limits.nodes) lines += info("max_node", *limits.nodes);
    if (limits.depth) lines += info("max_depth", *limits.depth);
    if (spec_.threads) lines += info("thread_num", *spec_.threads);
    if (spec_.hashMegabytes) lines += info("max_memory", *spec_.hashMegabytes << 20);
    for (const EngineOption& option : spec_.options) lines += info(option.name, option.value);
    return lines;
  }

  /// BOARD only once a game: some engines, such as PentaZen, add its stones to those they have.
  std::string describe(const MoveRequest& request) {
    if (std::exchange(knowsBoard_, true)) {
      return fmt::format("TURN {}\n", coordinatesOf(request.record.moves.back()));
    }
    const std::vector<Cell> moves = movesInPlayingOrder(request.record);
    if (moves.empty()) return "BEGIN\n";
    std::string lines = "BOARD\n";
    for (size_t ply = 0; ply < moves.size(); ++ply) {
      if (moves[ply] == kPass && !knowsPasses_) continue;
      const bool isOwn = (moves.size() - ply) % 2 == 0;
      lines += fmt::format("{},{}\n", coordinatesOf(moves[ply]), isOwn ? 1 : 2);
    }
    return lines + "DONE\n";
  }

  /// Gomocup counts rows from the top.
  std::string coordinatesOf(Cell cell) const {
    if (cell == kPass) return "-1,-1";
    return fmt::format("{},{}", cell.column, game_.height() - 1 - cell.row);
  }

  /// Nothing for a line that is no move.
  std::optional<Cell> cellFrom(std::string_view line) const {
    const size_t comma = line.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    const std::optional<int64_t> x = toInteger(trim(line.substr(0, comma)));
    const std::optional<int64_t> y = toInteger(trim(line.substr(comma + 1)));
    if (!x || !y) return std::nullopt;
    if (x == -1 && y == -1 && game_.isRenju()) return kPass;
    if (*x < 0 || *x >= game_.width() || *y < 0 || *y >= game_.height()) {
      throw Forfeit::illegalMove(quote(line) + " is off the board");
    }
    return Cell{static_cast<int>(*x), game_.height() - 1 - static_cast<int>(*y)};
  }

  const EngineSpec& spec_;
  Game game_;
  Connection connection_;
  bool needsPing_;
  bool hasRestart_ = true;
  bool knowsPasses_ = false;
  bool hasJustMoved_ = false;
  bool knowsBoard_ = false;

  /// What it played in answer to a step, and the runner has yet to ask for.
  std::optional<Cell> madeMove_;
};

}  // namespace

std::unique_ptr<Player> startGomocupPlayer(const EngineSpec& spec, const Game& game,
                                           const MatchContext& context) {
  return std::make_unique<GomocupPlayer>(spec, game, context);
}

void requireGomocupCanPlay(const Position& start) {
  const Game& game = start.game();
  if (game.hasGravity() || game.k() != 5) {
    throw Error("the Gomocup protocol knows only five in a row without gravity, not " +
                game.spec());
  }
  if (start.countOf(kX) - start.countOf(kO) != (start.toMove() == kX ? 0 : 1)) {
    throw Error(
        "the Gomocup protocol tells the sides by their stone counts, which do not fit the "
        "side to move in " +
        toFen(start));
  }
}

}  // namespace kinrow::match
