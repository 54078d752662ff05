#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <vector>

#include "engine/records/game_record.h"
#include "engine/study/searcher.h"

namespace kinrow::study {

enum class Label : uint8_t { kBest, kGood, kInaccuracy, kMistake, kBlunder };

constexpr std::array<std::string_view, 5> kLabelNames{"best", "good", "inaccuracy", "mistake",
                                                      "blunder"};

constexpr std::string_view nameOf(Label label) {
  return kLabelNames[static_cast<size_t>(label)];
}

struct MoveReview {
  /// Counted from 0.
  size_t ply = 0;
  Side side = kX;
  Line played;

  /// The same as `played` if nothing was better.
  Line best;

  /// The share of the point that the move gave away.
  double cost() const;

  /// Whether `best` is a proved win, and no win is in sight after `played`.
  bool missesWin() const;

  Label label() const;
};

struct SideSummary {
  /// By Label.
  std::array<int, kLabelNames.size()> counts{};
  int moves = 0;
  int missedWins = 0;
  double averageCost = 0;
};

struct GameReview {
  records::GameRecord record;

  /// In the order played.
  std::vector<MoveReview> moves;

  SideSummary summaryOf(Side side) const;
};

/// Works from the last move back, so that what is proved of a later position serves the earlier
/// ones. It then carries proofs forward, after `onMove` has had every move. The limits are for each
/// search; with none, a solvable game is solved and any other gets half a second. If they cancel
/// it, only the later moves are returned.
GameReview reviewGame(Searcher searcher, const records::GameRecord& record, const Limits& given,
                      const std::function<void(const MoveReview&)>& onMove);

}  // namespace kinrow::study
