#include "tools/display/explorer_text.h"

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/records/presentation.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"
#include "engine/study/move_value.h"
#include "tools/display/report_text.h"

namespace kinrow {
namespace {

std::string claimText(const records::Claim& claim, bool forMover) {
  const std::string_view result = study::claimedResult(claim, forMover);
  if (result != "unknown") return fmt::format("claimed {}", result);
  if (claim.mark != 0) return fmt::format("marked {}", claim.mark);
  return "claimed " + study::percentText({{}, {forMover ? -claim.score : claim.score}, {}});
}

std::string exploredValue(const database::ExploredMove& move) {
  const Line& line = move.line;
  if (line.verdict.isKnown()) return study::briefValue(line);
  if (line.hasValue()) return fmt::format("{} at depth {}", study::briefValue(line), move.depth);
  return "";
}

std::string explorerRow(const database::ExploredMove& move, const Painter& painter) {
  const database::Tally& tally = move.tally;
  std::string notes;
  const auto note = [&](const std::string& text) {
    notes.append(notes.empty() ? "" : "; ") += text;
  };
  if (move.claim && !move.line.verdict.isKnown()) note(claimText(*move.claim, true));
  if (!move.label.empty()) note("[" + records::readableName(move.label) + "]");
  if (!move.twins.empty()) note("also " + toString(move.twins));
  if (!move.comment.empty()) note(quote(splitFields(move.comment, '\n').front()));
  const std::string value = exploredValue(move);
  const std::string row =
      fmt::format("{:<4} {:>8} {:>8} {:>8} {:>8}  {}{:{}} {}", toString(move.line.move()),
                  tally.games, tally.wins[kX], tally.wins[kO], tally.draws,
                  value.empty() ? "" : painter.paint(value, toneOf(move.line)), "",
                  std::max<ptrdiff_t>(17 - std::ssize(value), 1), notes);
  return "\n" + std::string(trim(row));
}

}  // namespace

std::string explorerText(const GameState& state, const database::Exploration& found,
                         const Painter& painter) {
  std::vector<Line> valued;
  for (const database::ExploredMove& move : found.moves) {
    if (move.line.hasValue()) valued.push_back(move.line);
  }
  const database::Tally& tally = found.tally;
  std::string text = painter.paint(records::titleOf(records::recordOf(state)), Tone::kStrong);
  text += fmt::format(", {} to move\n\n{}\n\ngames: {} (x won {}, o won {}, drawn {})",
                      letterOf(state.toMove()), drawTerminalBoard(state, valued, painter),
                      tally.games, tally.wins[kX], tally.wins[kO], tally.draws);
  if (found.verdict != Verdict()) text += "\nproved: " + describeVerdict(found.verdict);
  if (found.estimate && !found.verdict.isKnown()) {
    text += fmt::format("\nestimate: {} at depth {}",
                        study::briefValue({{}, found.estimate->score, found.verdict}),
                        found.estimate->depth);
  }
  if (found.claim) text += "\nanother program: " + claimText(*found.claim, false);
  if (!found.comment.empty()) text += "\n\n" + found.comment;
  if (found.moves.empty()) return text;
  text += "\n\n" + painter.paint("move    games   x wins   o wins    draws  value", Tone::kFaint);
  for (const database::ExploredMove& move : found.moves) text += explorerRow(move, painter);
  return text;
}

}  // namespace kinrow
