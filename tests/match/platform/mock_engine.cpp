// An engine that answers at once, in UGI, UCI or Gomocup, with a move that depends only on the
// board and its seed. Its arguments are KEY=VALUE words:
//   seed=N       varies the moves
//   style=keen   takes a win, and blocks one
//   fault=KIND   misbehaves when it is to move as o, or only with stones=N on the board; see below
//   about=NAME   its name over Gomocup
//   style=plain  knows no optional Gomocup command, greets with its OK, and ends its lines with CR
//   note=FILE    appends its process id to the file, and that of any child

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <iostream>
#include <map>
#include <thread>
#include <utility>

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"

namespace kinrow {
namespace {

using Words = std::vector<std::string_view>;

[[noreturn]] void sleepForever() {
  for (;;) pause();
}

class MockEngine {
 public:
  explicit MockEngine(const Words& arguments) {
    for (const std::string_view argument : arguments) {
      const Words parts = splitFields(argument, '=');
      settings_[std::string(parts.front())] = parts.back();
    }
    note(getpid());
    if (faultKind() == "mute") sleepForever();
  }

  void run() {
    for (std::string line; std::getline(std::cin, line);) {
      const Words words = splitWords(line, " ,");
      if (words.empty() || std::exchange(isDeaf_, false)) continue;
      if (words[0] == "quit" || words[0] == "END") return;
      if (words[0][0] >= 'a') {
        obeyUci(line, words);
      } else {
        obeyGomocup(words);
      }
      std::cout.flush();
    }
  }

 private:
  const std::string& faultKind() { return settings_["fault"]; }
  int number(std::string_view word) { return static_cast<int>(toInteger(word).value_or(0)); }

  void note(pid_t process) {
    const std::string& path = settings_["note"];
    if (!path.empty()) std::ofstream(path, std::ios::app) << process << '\n';
  }

  void obeyUci(const std::string& line, const Words& words) {
    if (words[0] == "uci" || words[0] == "ugi") {
      drop_ = words[0] == "uci" ? "P@" : "";
      std::cout << "id name Mock\n"
                << (drop_.empty() ? "option name Game type string default tictactoe\n"
                                  : "option name UCI_Variant type combo default tictactoe var "
                                    "tictactoe var cfour var gomoku var gomokufreestyle\n")
                << words[0] << "ok\n";
    } else if (words[0] == "isready") {
      std::cout << "readyok\n";
    } else if (words[0] == "setoption" && (words[2] == "Game" || words[2] == "UCI_Variant")) {
      game_ = Game::parse(words[4]);
    } else if (words[0] == "position") {
      setPosition(line);
    } else if (words[0] == "go") {
      const Cell move = think();
      std::cout << "bestmove " << drop_ << toString(move) << '\n';
    }
  }

  void setPosition(std::string_view line) {
    const size_t moves = std::min(line.find(" moves "), line.size());
    position_ = line.starts_with("position fen ") ? parseBoard(line.substr(13, moves - 13), game_)
                                                  : Position(game_);
    for (const std::string_view move : splitWords(line.substr(moves))) {
      if (move != "moves") position_.place(parseMove(move, position_));
    }
  }

  /// Like PentaZen, it adds the stones of BOARD to its position, in turn.
  void obeyGomocup(const Words& words) {
    const bool isPlain = settings_["style"] == "plain";
    const char lineEnd = isPlain ? '\r' : '\n';
    if (isPlain && (words[0] == "ABOUT" || words[0].starts_with("RE"))) {
      std::cout << "UNKNOWN command" << lineEnd;
    } else if (words[0] == "RESTART") {
      position_ = Position(game_);
      std::cout << "OK\n";
    } else if (words[0] == "ABOUT") {
      std::cout << "name=\"" << settings_["about"] << "\", version=\"1\"\n";
    } else if (words[0] == "INFO" && faultKind() == "rule" && words[1] == "rule") {
      std::cout << "ERROR unknown rule\n";
    } else if (words[0] == "START" || words[0] == "RECTSTART") {
      game_ = Game(Variant::kFreestyle, number(words[1]), number(words.back()), 5);
      position_ = Position(game_);
      std::cout << (faultKind() == "size" ? "ERROR unsupported size"
                    : isPlain             ? "OK - good luck"
                                          : "OK")
                << lineEnd;
    } else if (isDigit(words[0][0]) || words[0] == "TURN") {
      const size_t at = words[0] == "TURN" ? 1 : 0;
      position_.place({number(words[at]), game_.height() - 1 - number(words[at + 1])});
    }
    if (words[0] == "BEGIN" || words[0] == "TURN" || words[0] == "DONE") {
      const Cell move = think();
      position_.put(position_.game().contains(move) ? move : Cell(), stoneOf(position_.toMove()));
      position_.setToMove(opponent(position_.toMove()));
      std::cout << move.column << ',' << game_.height() - 1 - move.row << lineEnd;
    }
  }

  Cell think() {
    const std::string& stones = settings_["stones"];
    const bool due =
        stones.empty() ? position_.toMove() == kO : position_.stoneCount() == number(stones);
    if (due && !faultKind().empty()) {
      if (const std::optional<Cell> move = misbehave(faultKind())) return *move;
    }
    const std::vector<Cell> cells = position_.openCells();
    if (settings_["style"] == "keen") {
      for (const Side side : {position_.toMove(), opponent(position_.toMove())}) {
        for (const Cell cell : cells) {
          if (referee::winsAt(position_, cell, side)) return cell;
        }
      }
    }
    uint64_t seed = number(settings_["seed"]);
    for (int index = 0; index < game_.cellCount(); ++index) {
      seed = seed * 31 + static_cast<uint64_t>(position_.at(game_.cellAt(index)));
    }
    return Random(seed).pick(cells);
  }

  /// Any other fault is a cell, which it plays.
  std::optional<Cell> misbehave(const std::string& fault) {
    const std::string chatter(4000, 'x');
    if (fault == "exit") {
      std::cerr << "out of luck\n";
      _exit(3);
    }
    if (fault == "killed") raise(SIGKILL);
    if (fault == "closed") close(STDOUT_FILENO);
    if (fault == "orphan" || fault == "family") {
      const pid_t child = fork();
      if (child == 0) sleepForever();
      note(child);
      if (fault == "orphan") _exit(4);
    }
    if (fault == "hang" || fault == "closed" || fault == "family") sleepForever();
    while (fault == "flood") std::cout << "info string " << chatter << '\n';
    while (fault == "endless") std::cout << chatter;
    while (fault == "stderr") std::cerr << chatter << '\n';
    if (fault == "slow") std::this_thread::sleep_for(std::chrono::milliseconds(30));
    if (fault == "noisy") {
      for (int line = 0; line < 50; ++line) std::cerr << chatter << '\n';
      std::cout << "\r\nMESSAGE 1,1 \xff\r\n\ninfo string bestmove z9\n";
    }
    isDeaf_ = fault == "deaf";
    if (fault == "garbage") std::cout << "bestmove \xff}]\"\nERROR \xff}]\"\n";
    if (!isDigit(fault.back())) return std::nullopt;
    return Cell{fault[0] - 'a', number(fault.substr(1)) - 1};
  }

  std::map<std::string, std::string> settings_;
  std::string drop_;
  Game game_;
  Position position_;

  /// Like Rapfi at times, it then drops the first command after its move.
  bool isDeaf_ = false;
};

}  // namespace
}  // namespace kinrow

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  kinrow::MockEngine({argv + 1, argv + argc}).run();
}
