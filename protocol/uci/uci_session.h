#pragma once

#include "engine/engine.h"
#include "engine/game/ruled_opening.h"
#include "protocol/search_watch.h"
#include "protocol/session.h"
#include "protocol/uci/go_command.h"
#include "protocol/uci/report_format.h"

namespace kinrow::protocol {

/// The UCI and UGI dialects, which take the same commands.
class UciSession {
 public:
  UciSession(Client& client, Engine& engine, const SessionSettings& settings);

  /// Carries out one line. Returns false if it ends the session.
  bool execute(const InputLine& line);

 private:
  void dispatch(const Request& request);
  void refuse(const Request& request, const std::string& cause);

  void introduce(bool asUci);
  void startNewGame();
  void setOption(std::string_view arguments);
  void setGame(const Game& game);
  void setPosition(std::string_view arguments);
  void go(std::string_view arguments);
  void takeStep(const GoCommand& command);
  void countPaths(std::string_view depthText);
  std::string answerQuery(std::string_view question) const;
  void showBoard();
  void nameIgnored(const std::string& words);
  void sendAll(const std::vector<std::string>& lines);

  Client& client_;
  Engine& engine_;
  const SessionSettings& settings_;
  SearchWatch watch_;
  ReportFormat format_;
  bool mayPass_ = true;

  /// Until a game is named, a board's shape picks one.
  std::optional<Game> namedGame_;
  GameState state_;

  std::optional<OpeningRule> openingRule_;

  /// While the position is within its steps.
  std::optional<RuledOpening> opening_;

  /// While either is set, state_ is not what the client has in mind, and must not be searched.
  bool gameRefused_ = false;
  bool positionRefused_ = false;

  Position lastSearched_;
  Verdict lastVerdict_;
};

}  // namespace kinrow::protocol
