#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/board/game_state.h"
#include "engine/runtime/report.h"

namespace kinrow::protocol {

/// The chances of a win, a draw and a loss, which add up to 1000.
std::array<int, 3> winDrawLoss(const Line& line);

/// How searches are written down, which is all that tells UCI from UGI.
struct ReportFormat {
  bool isUci = false;
  bool showsWdl = false;

  std::string move(Cell cell) const;

  /// An `info` line for each of the report's lines.
  std::vector<std::string> infoLines(const Report& report) const;

  /// What stands for those in a finished game.
  std::string finishedInfo(const GameState& state) const;

  std::string bestMove(const Report& report) const;

 private:
  std::string score(const Line& line) const;
};

}  // namespace kinrow::protocol
