#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/base/assertion.h"
#include "engine/base/estimate.h"
#include "engine/base/verdict.h"
#include "engine/game/cell.h"
#include "engine/game/game.h"
#include "engine/runtime/limits.h"

namespace kinrow {

/// A proved value in the points of an Estimate; 0 unless it is a win or a loss.
inline Estimate pointsOf(const Verdict& verdict) {
  if (!verdict.isWin() && !verdict.isLoss()) return {};
  const int points = Estimate::kWin - verdict.withinPlies.value_or(kMaxCells);
  return {verdict.isWin() ? points : -points};
}

/// One move and what it is worth to the side that plays it. Distances count the move itself.
struct Line {
  /// Legal moves, never none; the first is the move in question.
  std::vector<Cell> pv;

  /// Agrees with the verdict wherever that is known.
  Estimate score;
  Verdict verdict;

  /// No search has rated the move, so its score says no more than the verdict.
  bool isUnsearched = false;

  bool hasValue() const { return !isUnsearched || verdict.isKnown(); }

  Cell move() const {
    KINROW_ASSERT(!pv.empty());
    return pv.front();
  }
};

/// How far the deep solver is.
struct DeepProgress {
  uint64_t provedPositions = 0;

  /// A rough guess.
  double nodesLeft = 0;

  /// The move that it is trying to prove, unless it is trying to prove a loss; and the first
  /// replies that it has not yet beaten.
  std::optional<Cell> move;
  std::vector<Cell> openReplies;
};

/// What a search knows so far, or in the end.
struct Report {
  /// Best first; at most Options::multiPv. None only in a finished game.
  std::vector<Line> lines;

  /// What is proved about the position itself.
  Verdict verdict;

  int depth = 0;
  int selectiveDepth = 0;
  uint64_t nodes = 0;
  Milliseconds elapsed{};
  int hashPermille = 0;

  /// With Limits::only: whether it is shown that there is no such win, or no shorter one than the
  /// line's.
  std::optional<bool> isExhausted;

  /// While the deep solver expects a proof.
  std::optional<DeepProgress> progress;

  /// The moves that the play search was looking at when it was stopped: a sample of its tree.
  std::vector<Cell> currentLine;

  std::optional<Cell> bestMove() const {
    return lines.empty() ? std::nullopt : std::optional(lines.front().move());
  }
  uint64_t nodesPerSecond() const { return nodes * 1000 / std::max<int64_t>(elapsed.count(), 1); }
};

using ReportHandler = std::function<void(const Report&)>;

}  // namespace kinrow
