#pragma once

#include "engine/database/database.h"
#include "engine/engine.h"
#include "engine/game/ruled_opening.h"
#include "engine/study/move_ranker.h"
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
  void soosyrvStep1(std::string_view);
  void soosyrvStep2(std::string_view);
  void soosyrvStep3(std::string_view);
  void soosyrvStep4(std::string_view count);
  void soosyrvStep5(std::string_view count);
  void soosyrvStep6(std::string_view);
  void balanceOne(std::string_view target);
  void balanceTwo(std::string_view target);

  // Its database's.
  void queryMarks(std::string_view);
  void queryMarksAndComment(std::string_view);
  void queryRecord(std::string_view);
  void queryComment(std::string_view);
  void editRecord(std::string_view arguments);
  void editComment(std::string_view);
  void editLabel(std::string_view arguments);
  void markBestMove(std::string_view);
  void unmarkBestMove(std::string_view);
  void deleteRecord(std::string_view);
  void deleteBranches(std::string_view arguments);
  void openDatabase(std::string_view);
  void saveDatabase(std::string_view);
  void importIntoDatabase(std::string_view);
  void exportTable(std::string_view);
  void exportWholeTable(std::string_view);
  void exportVariations(std::string_view);
  void exportBranch(std::string_view);
  void checkDatabase(std::string_view);

  void passOver(const Request& request, const InputLine& line);
  std::vector<std::string> readBlock();
  std::vector<Cell> readCells();

  bool isYixin() const { return grid_.rowFirst; }
  const Grid& grid() const;
  Game game() const;
  const StoneList& stones() const;

  void move(StoneList stones, int lineCount = 1);
  void answer(StoneList stones, const Report& report);
  Report think(const GameState& state, int lineCount, std::vector<Cell> candidates = {},
               bool mayPass = false);
  Report searchWatched(const GameState& state, const Limits& limits,
                       const ReportHandler& onProgress);
  std::optional<Milliseconds> waitingTurnTime() const;
  std::vector<Cell> unblockedMoves(const GameState& state) const;
  void applyOptions(int lineCount);
  void show(const Report& report);

  void decide(const std::function<void(study::MoveRanker&)>& decision);
  void takeSteps(RuledOpening& opening, int count);
  std::vector<Cell> layOpening(OpeningRule rule, const Game& played);
  void announce(std::string_view what, Cell cell, std::string_view tail = "");
  void chooseColour(std::string_view question);
  RuledOpening readSoosyrv(size_t count, std::vector<Cell>* offers = nullptr);
  Game renju() const;
  void balance(std::string_view targetText, bool wantsTwo);

  database::Database* existingDatabase();
  database::Database& readableDatabase();
  database::Database& writableDatabase();
  bool tryWithDatabase(const std::function<void(database::Database&)>& work);

  /// Keeps to the moves that are marked `!`, and away from those marked `x`.
  std::vector<Cell> heedMarks(const GameState& state, std::vector<Cell> candidates);
  std::optional<GameState> stateOfList(const std::vector<std::string>& lines) const;
  std::optional<database::Entry> entryOf(const std::optional<GameState>& state);
  void editNote(const std::optional<GameState>& state,
                const std::function<void(records::Note&)>& change);
  void tellDatabase(std::string_view text);
  void showMarks(const std::optional<GameState>& state);
  void showComment(const std::optional<GameState>& state);
  void withPath(const std::function<void(const std::string&)>& work);

  /// The original GUI would take some of the fork's replies for cells.
  bool isFork() const { return hasSeenFork_ || info_.detail() >= 2; }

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

  /// The line that is being carried out, untrimmed.
  std::string currentText_;

  /// In the working folder, until the GUI names another.
  std::string databasePath_ = "kinrow.kdb";
  std::unique_ptr<database::Database> database_;
  bool usesDatabase_ = false;
  bool isDatabaseReadOnly_ = false;
  bool hasSeenFork_ = false;
};

}  // namespace kinrow::protocol
