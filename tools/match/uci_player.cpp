#include <algorithm>

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/chess_notation.h"
#include "tools/match/player.h"

namespace kinrow::match {
namespace {

struct UciDialect {
  std::string_view hello;
  std::string_view helloDone;
  std::string_view newGame;
  std::array<std::string_view, 2> sides;
  std::string (*writeMove)(Cell);
  std::string (*writeBoard)(const Position&);
};

constexpr UciDialect kUciWords{"uci\n",    "uciok",         "ucinewgame\nisready\n",
                               {"w", "b"}, records::toDrop, records::toChessFen};
constexpr UciDialect kUgiWords{"ugi\n",      "ugiok",  "uginewgame\nisready\n",
                               {"p1", "p2"}, toString, toFen};

class UciPlayer final : public Player {
 public:
  UciPlayer(const EngineSpec& spec, const Game& game, const MatchContext& context)
      : spec_(spec),
        dialect_(spec.protocol == Protocol::kUci ? kUciWords : kUgiWords),
        connection_(spec.launch, spec.name, context) {
    readListedOptions();
    knowsPasses_ = find(listed_, "Renju Pass") != nullptr;
    std::string lines;
    for (const EngineOption& option : optionsFor(game)) {
      lines += fmt::format("setoption name {}{}{}\n", option.name,
                           option.value.empty() ? "" : " value ", option.value);
    }
    awaitReady(lines + "isready\n");
  }

  void newGame() override {
    position_.clear();
    pliesWritten_ = 0;
    pliesInBoard_ = 0;
    awaitReady(dialect_.newGame);
  }

  Reply chooseMove(const MoveRequest& request) override {
    if (!knowsPasses_ && request.mustPass()) return {kPass, {}};
    updatePosition(request.record);
    const std::string_view word =
        askForBest(position_ + goLine(request.clocks) + "\n", request.timeout);
    try {
      const Cell move = parseMove(word, request.position);
      knowsPasses_ = knowsPasses_ || move == kPass;
      return {move, connection_.elapsed()};
    } catch (const Error& error) {
      throw Forfeit::illegalMove(error.what());
    }
  }

  void setOpeningRule(OpeningRule rule) override {
    const EngineOption* const rules = find(listed_, "Opening Rule");
    if (rules == nullptr ||
        rules->value.find(fmt::format(" var {} ", nameOf(rule))) == std::string::npos) {
      throw Forfeit(Ending::kProtocol,
                    fmt::format("does not list {} under its option Opening Rule", nameOf(rule)));
    }
    awaitReady(fmt::format("setoption name Opening Rule value {}\nisready\n", nameOf(rule)));
  }

  StepReply takeStep(const StepRequest& request) override {
    const std::string position(trim("position startpos steps " + request.opening.text()));
    const std::string_view word =
        askForBest(fmt::format("{}{} seed {}\n", position, goLine({request.clock, request.clock}),
                               request.seed),
                   request.timeout);
    try {
      return {{OpeningAction::parse(word, request.opening.game())}, connection_.elapsed()};
    } catch (const Error& error) {
      throw Forfeit::illegalMove(error.what());
    }
  }

  void quit() override { connection_.sendQuit("quit\n"); }

  std::vector<std::string> unlistedOptions() const override {
    std::vector<std::string> names;
    for (const EngineOption& option : spec_.options) {
      if (find(listed_, option.name) == nullptr) names.push_back(option.name);
    }
    return names;
  }

 private:
  static const EngineOption* find(const std::vector<EngineOption>& options, std::string_view name) {
    const auto found = std::ranges::find_if(
        options, [&](const EngineOption& option) { return equalsIgnoringCase(option.name, name); });
    return found == options.end() ? nullptr : &*found;
  }

  /// The word after `bestmove`.
  std::string_view askForBest(const std::string& lines, Timeout timeout) {
    connection_.ask(lines, "bestmove", timeout);
    std::string_view line = connection_.readLine();
    while (!line.starts_with("bestmove")) line = connection_.readLine();
    const std::vector<std::string_view> words = splitWords(line);
    return words.size() > 1 ? words[1] : "";
  }

  void readListedOptions() {
    constexpr std::string_view kPrefix = "option name ";
    connection_.ask(dialect_.hello, dialect_.helloDone, {spec_.startup});
    for (std::string_view line; (line = connection_.readLine()) != dialect_.helloDone;) {
      const size_t type = line.find(" type ", kPrefix.size());
      if (!line.starts_with(kPrefix) || type == std::string_view::npos) continue;
      listed_.push_back({std::string(line.substr(kPrefix.size(), type - kPrefix.size())),
                         std::string(line.substr(type)) + " "});
    }
  }

  /// The game comes last, because the user's options may be what defines it.
  std::vector<EngineOption> optionsFor(const Game& game) const {
    std::vector<EngineOption> options;
    const auto setIfListed = [&](const char* name, const std::string& value) {
      if (find(listed_, name) != nullptr) options.push_back({name, value});
    };
    if (spec_.threads) setIfListed("Threads", std::to_string(*spec_.threads));
    if (spec_.hashMegabytes) setIfListed("Hash", std::to_string(*spec_.hashMegabytes));
    if (spec_.withoutBook) setIfListed("OwnBook", "false");
    options.insert(options.end(), spec_.options.begin(), spec_.options.end());

    if (find(options, "Game") != nullptr || find(options, "UCI_Variant") != nullptr) return options;
    if (find(listed_, "Game") != nullptr) {
      options.push_back({"Game", game.spec()});
    } else if (const EngineOption* variants = find(listed_, "UCI_Variant")) {
      options.push_back({"UCI_Variant", variantFor(game, variants->value)});
    }
    return options;
  }

  std::string variantFor(const Game& game, std::string_view listing) const {
    const std::string spec = game.spec();
    const std::string_view usual = records::chessVariantOf(game).value_or(spec);
    for (const std::string_view name : {usual, std::string_view(spec)}) {
      if (listing.find(fmt::format(" var {} ", name)) != std::string_view::npos) {
        return std::string(name);
      }
    }
    // Fairy-Stockfish learns variants from this file without listing them again.
    if (find(spec_.options, "VariantPath") != nullptr) return std::string(usual);
    throw Forfeit(Ending::kProtocol,
                  fmt::format("does not list the variant {}; set option.UCI_Variant{}", usual,
                              find(listed_, "VariantPath") ? " or option.VariantPath" : ""));
  }

  void awaitReady(std::string_view lines) {
    constexpr std::string_view kRefusal = "info string error:";
    connection_.ask(lines, "readyok", {spec_.startup});
    for (std::string_view line; (line = connection_.readLine()) != "readyok";) {
      if (!line.starts_with(kRefusal)) continue;
      throw Forfeit(Ending::kProtocol,
                    "refused its settings: " + quote(trim(line.substr(kRefusal.size()))));
    }
  }

  void updatePosition(const records::GameRecord& record) {
    if (position_.empty()) {
      position_ = record.isSetUp() ? "position fen " + dialect_.writeBoard(record.start)
                                   : "position startpos";
    }
    for (; pliesWritten_ < record.moves.size(); ++pliesWritten_) {
      const Cell move = record.moves[pliesWritten_];
      if (move == kPass && !knowsPasses_) {
        startFromBoard(record, pliesWritten_ + 1);
      } else {
        position_ += pliesWritten_ == pliesInBoard_ ? " moves " : " ";
        position_ += dialect_.writeMove(move);
      }
    }
  }

  /// A board names the side to move, and so can stand for moves with a pass among them.
  void startFromBoard(const records::GameRecord& record, size_t plies) {
    Position board = record.start;
    for (const Cell move : std::span(record.moves).first(plies)) board.place(move);
    position_ = "position fen " + dialect_.writeBoard(board);
    pliesInBoard_ = plies;
  }

  std::string goLine(const std::array<TimeControl, 2>& clocks) const {
    const MoveLimits& limits = spec_.limits;
    std::string line = "\ngo";
    if (limits.clock) {
      const auto& [x, o] = clocks;
      line += fmt::format(" {0}time {2} {1}time {3} {0}inc {4} {1}inc {5}", dialect_.sides[kX],
                          dialect_.sides[kO], x.base.count(), o.base.count(), x.increment.count(),
                          o.increment.count());
    }
    if (limits.moveTime) line += fmt::format(" movetime {}", limits.moveTime->count());
    if (limits.nodes) line += fmt::format(" nodes {}", *limits.nodes);
    if (limits.depth) line += fmt::format(" depth {}", *limits.depth);
    return line;
  }

  const EngineSpec& spec_;
  const UciDialect& dialect_;
  Connection connection_;

  /// Each value is the rest of the option's line, from its type on.
  std::vector<EngineOption> listed_;

  /// The `position` command, which grows with the game.
  std::string position_;
  size_t pliesWritten_ = 0;
  size_t pliesInBoard_ = 0;
  bool knowsPasses_ = false;
};

}  // namespace

std::unique_ptr<Player> startUciPlayer(const EngineSpec& spec, const Game& game,
                                       const MatchContext& context) {
  return std::make_unique<UciPlayer>(spec, game, context);
}

}  // namespace kinrow::match
