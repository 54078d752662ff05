#include "protocol/uci/report_format.h"

#include <fmt/core.h>

namespace kinrow::protocol {

std::array<int, 3> winDrawLoss(const Line& line) {
  const bool canWin = line.verdict.atMost == Outcome::kWin;
  const bool canLose = line.verdict.atLeast == Outcome::kLoss;
  if (line.verdict.isWin()) return {1000, 0, 0};
  if (line.verdict.isLoss()) return {0, 0, 1000};
  const auto perMille = [](double chance) { return static_cast<int>(std::lround(1000 * chance)); };
  if (canWin && canLose) {
    const int draw = perMille(line.score.drawChance);
    const int win = perMille((1000 - draw) * logistic(line.score.logit()) / 1000);
    return {win, draw, 1000 - draw - win};
  }
  const int expected = perMille(line.score.expectedScore());
  const int win = canWin ? std::max(2 * expected - 1000, 0) : 0;
  const int loss = canLose ? std::max(1000 - 2 * expected, 0) : 0;
  return {win, 1000 - win - loss, loss};
}

std::string ReportFormat::move(Cell cell) const {
  return (isUci && cell != kPass ? "P@" : "") + toString(cell);
}

std::string ReportFormat::score(const Line& line) const {
  if (const std::optional<int> plies = line.score.matePlies()) {
    const int moves = *plies > 0 ? (*plies + 1) / 2 : (*plies - 1) / 2;
    return fmt::format("mate {}", isUci ? moves : *plies);
  }
  // variantfishtest ends a game as drawn on seeing `cp 0` with a line of one move.
  const bool feignsDraw = line.score.points == 0 && line.pv.size() == 1 && !line.verdict.isDraw();
  return fmt::format("cp {}", isUci && feignsDraw ? 1 : line.score.points);
}

std::vector<std::string> ReportFormat::infoLines(const Report& report) const {
  std::vector<std::string> texts;
  for (const Line& line : report.lines) {
    std::string text = fmt::format("info depth {} seldepth {} multipv {} score {}", report.depth,
                                   report.selectiveDepth, texts.size() + 1, score(line));
    if (showsWdl) {
      const auto [win, draw, loss] = winDrawLoss(line);
      text += fmt::format(" wdl {} {} {}", win, draw, loss);
    }
    text += fmt::format(" nodes {} nps {} hashfull {} time {} pv", report.nodes,
                        report.nodesPerSecond(), report.hashPermille, report.elapsed.count());
    for (const Cell cell : line.pv) text.append(" ") += move(cell);
    texts.push_back(std::move(text));
  }
  return texts;
}

std::string ReportFormat::finishedInfo(const GameState& state) const {
  // No score says "has already won", which a Renju foul or a set-up board can bring about.
  std::string_view result;
  if (state.result() == Result::kDraw) result = " score cp 0";
  if (state.result() == winFor(opponent(state.toMove()))) result = " score mate 0";
  return fmt::format("info depth 0{} nodes 0 nps 0 time 0", result);
}

std::string ReportFormat::bestMove(const Report& report) const {
  if (report.lines.empty()) return "bestmove (none)";
  const std::vector<Cell>& pv = report.lines.front().pv;
  // cutegames hangs on a third word.
  return "bestmove " + move(pv[0]) + (isUci && pv.size() > 1 ? " ponder " + move(pv[1]) : "");
}

}  // namespace kinrow::protocol
