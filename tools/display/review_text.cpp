#include "tools/display/review_text.h"

#include <fmt/core.h>

#include "engine/records/presentation.h"
#include "engine/records/replay.h"
#include "engine/study/move_value.h"

namespace kinrow {
namespace {

std::string reviewHeading(const records::GameRecord& record, const Painter& painter) {
  const auto player = [&](Side side) {
    return fmt::format("{} ({})", records::playerOf(side, record), letterOf(side));
  };
  return painter.paint(player(kX) + " - " + player(kO), Tone::kStrong) +
         fmt::format("\n{}: {}\n", records::titleOf(record),
                     records::describeResult(record.result, record.game()));
}

std::string reviewRow(const study::MoveReview& move, const Painter& painter) {
  constexpr std::array kTones{Tone::kGood, Tone::kEven, Tone::kWarning, Tone::kWarning, Tone::kBad};
  const study::Label label = move.label();
  const std::string row = fmt::format("{:>3}  {} {:<4} {:<18}", move.ply + 1, letterOf(move.side),
                                      toString(move.played.move()), study::briefValue(move.played));
  const Tone tone = kTones.at(static_cast<size_t>(label));
  if (label == study::Label::kBest) return row + painter.paint(nameOf(label), tone) + "\n";
  return row + painter.paint(fmt::format("{:<11}", nameOf(label)), tone) +
         fmt::format("{:>4.0f}%  {:<4} {}\n", 100 * move.cost(), toString(move.best.move()),
                     study::briefValue(move.best));
}

std::string missedWins(const study::GameReview& review, const Painter& painter) {
  std::string text;
  for (const study::MoveReview& move : review.moves) {
    if (!move.missesWin()) continue;
    text += fmt::format("{:>3}  {} had a {}: {}\n", move.ply + 1, letterOf(move.side),
                        study::briefValue(move.best), toString(move.best.pv));
  }
  return text.empty() ? "" : "\n" + painter.paint("Missed wins", Tone::kStrong) + "\n" + text;
}

std::string summaryTable(const study::GameReview& review, const Painter& painter) {
  std::string text = " ";
  for (const std::string_view name : study::kLabelNames) text.append("  ").append(name);
  text = painter.paint(text + "  missed wins  average cost", Tone::kFaint);
  for (const Side side : {kX, kO}) {
    const study::SideSummary summary = review.summaryOf(side);
    text += fmt::format("\n{}", letterOf(side));
    for (size_t label = 0; label < study::kLabelNames.size(); ++label) {
      text += fmt::format("{:>{}}", summary.counts[label], study::kLabelNames[label].size() + 2);
    }
    text += fmt::format("{:>13}{:>13.1f}%", summary.missedWins, 100 * summary.averageCost);
  }
  return text;
}

}  // namespace

std::string reviewText(const study::GameReview& review, const Painter& painter) {
  std::string text = reviewHeading(review.record, painter) + "\n" +
                     drawTerminalBoard(records::finalState(review.record), {}, painter) + "\n\n";
  text +=
      painter.paint("  #  move   value             label       cost  best", Tone::kFaint) + "\n";
  for (const study::MoveReview& move : review.moves) text += reviewRow(move, painter);
  return text + missedWins(review, painter) + "\n" + summaryTable(review, painter);
}

}  // namespace kinrow
