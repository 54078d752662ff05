#pragma once

#include "engine/engine.h"
#include "protocol/gomocup/match_info.h"
#include "protocol/gomocup/stone_list.h"
#include "protocol/search_watch.h"
#include "protocol/session.h"

namespace kinrow::protocol {

/// The Gomocup dialect, with Yixin-Board's extensions.
class GomocupSession {
 public:
  GomocupSession(Client& client, Engine& engine, const SessionSettings& settings);

  /// Whether a session that opens with this command is in this dialect.
  static bool knows(const std::string& command);

  /// Carries out one line, and any that belong to it. Returns false if they end the session.
  bool execute(const InputLine& line);

 private:
  using Handler = void (GomocupSession::*)(std::string_view arguments);
  static Handler handlerOf(const std::string& command);

  // The commands of the Gomocup protocol.
  void about(std::string_view);
  void start(std::string_view size);
  void restart(std::string_view);
  void info(std::string_view keyAndValue);
  void begin(std::string_view);
  void turn(std::string_view cell);
  void board(std::string_view);
  void takeBack(std::string_view cell);
  void play(std::string_view cell);
  void swap2Board(std::string_view);
  void end(std::string_view);

  // Yixin-Board's.
  void showInfo(std::string_view);
  void setBoard(std::string_view);
  void showForbidden(std::string_view);
  void analyse(std::string_view lineCount);
  void findDefences(std::string_view);
  void block(std::string_view);
  void unblock(std::string_view);
  void resetBlocks(std::string_view);
  void clearHash(std::string_view);
  void swap2Step1(std::string_view);
  void swap2Step2(std::string_view);
  void swap2Step3(std::string_view);

  void passOver(const Request& request, const InputLine& line);
  std::vector<std::string> readBlock();
  std::vector<Cell> readCells();

  bool isYixin() const { return grid_.rowFirst; }
  const Grid& grid() const;
  Game game() const;
  const StoneList& stones() const;

  void move(StoneList stones, int lineCount = 1);
  void answer(StoneList stones, const Report& report);
  std::vector<Cell> layOpening();
  void chooseColour(std::string_view question);
  Report think(const GameState& state, int lineCount, std::vector<Cell> candidates = {},
               bool mayPass = false);
  std::optional<Milliseconds> waitingTurnTime() const;
  std::vector<Cell> unblockedMoves(const GameState& state) const;
  void applyOptions(int lineCount);
  void show(const Report& report);

  Client& client_;
  Engine& engine_;
  SearchWatch watch_;
  MatchInfo info_;

  /// Has no cells before the first START and after a refused one.
  Grid grid_;

  /// Nothing after a refused BOARD, so that no other position is searched in its place.
  std::optional<StoneList> stones_;
  std::vector<Cell> blocked_;

  /// INFO may not be answered, so what was wrong with it is told before the next move.
  std::string complaint_;
  uint64_t openingsLaid_ = 0;
  bool ended_ = false;
};

}  // namespace kinrow::protocol
