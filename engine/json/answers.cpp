#include "engine/json/answers.h"

#include <cmath>

#include "engine/base/text.h"
#include "engine/game/canonical_form.h"
#include "engine/game/notation.h"
#include "engine/json/tree_form.h"
#include "engine/records/presentation.h"
#include "engine/records/record_writer.h"
#include "engine/records/replay.h"
#include "engine/records/tree_replay.h"
#include "engine/study/move_value.h"
#include "engine/study/searches.h"

namespace kinrow::json {
namespace {

double rounded(double share) {
  return std::round(share * 1e4) / 1e4;
}

/// The verdict is given apart, as it may be the position's. A finished game has a line of no moves.
Json valueForm(const Line& line, const Verdict& verdict) {
  const std::optional<int> plies = verdict.exactPlies();
  Json form;
  form["move"] = line.pv.empty() ? Json() : Json(toString(line.move()));
  form["verdict"] = verdict.name();
  form["plies"] = plies ? Json(*plies) : Json();
  form["score"] = line.hasValue() ? Json(line.score.points) : Json();
  form["win_probability"] = line.hasValue() ? Json(rounded(study::winProbabilityOf(line))) : Json();
  form["pv"] = cellsAnswer(line.pv);
  return form;
}

std::string startForm(const records::GameRecord& record) {
  return record.isSetUp() ? toFen(record.start) : "startpos";
}

void addOpeningName(Json& form, const records::GameRecord& record) {
  const std::string name = records::openingNameOf(record);
  if (!name.empty()) form["opening"] = name;
}

Json headerForm(const records::GameRecord& record) {
  Json form;
  form["game"] = record.game().spec();
  form["x"] = record.players[kX];
  form["o"] = record.players[kO];
  form["result"] = toString(record.result);
  form["comment"] = record.comment;
  form["start"] = startForm(record);
  addOpeningName(form, record);
  return form;
}

Json recordForm(const records::GameRecord& record) {
  Json form = headerForm(record);
  form["moves"] = cellsAnswer(record.moves);
  return form;
}

Json summaryForm(const study::SideSummary& summary) {
  Json form;
  for (size_t label = 0; label < study::kLabelNames.size(); ++label) {
    form[std::string(study::kLabelNames[label])] = summary.counts[label];
  }
  form["missed_wins"] = summary.missedWins;
  form["average_cost"] = rounded(summary.averageCost);
  return form;
}

Json rulesForm(const Game& game) {
  constexpr std::array<std::string_view, 3> kLooks{"marks", "discs", "stones"};
  Json form;
  form["name"] = game.name();
  form["title"] = records::titleOf(game);
  form["look"] = kLooks.at(static_cast<size_t>(records::lookOf(game)));
  form["width"] = game.width();
  form["height"] = game.height();
  form["k"] = game.k();
  form["solvable"] = study::isSolvable(game);
  form["colours"]["x"] = records::colourOf(kX, game);
  form["colours"]["o"] = records::colourOf(kO, game);
  return form;
}

Json setUpForm(const Position& start) {
  Json form = Json::object();
  for (int index = 0; index < start.game().cellCount(); ++index) {
    const Cell cell = start.game().cellAt(index);
    if (!start.isEmpty(cell)) form[toString(cell)] = start.holds(cell, kX) ? "x" : "o";
  }
  return form;
}

}  // namespace

Json cellsAnswer(std::span<const Cell> cells) {
  Json form = Json::array();
  for (const Cell cell : cells) form.push_back(toString(cell));
  return form;
}

Json lineAnswer(const Line& line) {
  Json form = valueForm(line, line.verdict);
  form["text"] = study::briefValue(line);
  form["short"] = study::abbreviateValue(line);
  return form;
}

Json faultsAnswer(std::span<const records::BadRecord> faults) {
  Json form = Json::array();
  for (const auto& [line, cause] : faults)
    form.push_back("line " + std::to_string(line) + ": " + cause);
  return form;
}

Json errorAnswer(std::string_view cause) {
  return {{"error", cause}};
}

Json statusAnswer(const GameState& state) {
  Json form;
  form["result"] = toString(state.result());
  form["to_move"] = std::string(1, letterOf(state.toMove()));
  form["line"] = cellsAnswer(state.winningLine());
  form["fen"] = toFen(state.position());
  form["game"] = state.game().spec();
  if (state.game().isRenju()) addOpeningName(form, records::recordOf(state));
  return form;
}

Json stateAnswer(const GameState& state) {
  Json form = statusAnswer(state);
  form["start"] = startForm(records::recordOf(state));
  form["moves"] = cellsAnswer(state.moves());
  form["legal_moves"] = cellsAnswer(state.mustPass() ? std::vector{kPass} : state.legalMoves());
  form["forbidden"] = cellsAnswer(state.forbiddenCells());
  form["width"] = state.game().width();
  form["height"] = state.game().height();
  form["gravity"] = state.game().hasGravity();
  return form;
}

Json searchAnswer(const GameState& state, const Report& report) {
  const Line none{
      {}, {static_cast<int>(report.verdict.atLeast) * Estimate::kWin}, report.verdict, true};
  Json form = valueForm(report.lines.empty() ? none : report.lines.front(), report.verdict);
  if (report.isExhausted) {
    form["exhausted"] = *report.isExhausted && !report.verdict.isWin();
    form["shortest"] = *report.isExhausted && report.verdict.isWin();
  }
  form["depth"] = report.depth;
  form["nodes"] = report.nodes;
  form["time_ms"] = report.elapsed.count();
  form["game"] = state.game().spec();
  form["fen"] = toFen(state.position());
  form["result"] = toString(state.result());
  form["moves"] = Json::array();
  const CanonicalForm canonical(state.position());
  for (const Line& line : report.lines) {
    form["moves"].push_back(lineAnswer(line));
    form["moves"].back()["twins"] = cellsAnswer(canonical.twinsOf(line.move()));
  }
  return form;
}

Json boardAnswer(const records::GameRecord& record) {
  Json form = recordForm(record);
  form["rules"] = rulesForm(record.game());
  form["set_up"] = setUpForm(record.start);
  form["first"] = std::string(1, letterOf(record.start.toMove()));
  GameState state(record.start);
  form["forbidden"].push_back(cellsAnswer(state.forbiddenCells()));
  for (const Cell move : record.moves) {
    state.play(move);
    form["forbidden"].push_back(cellsAnswer(state.forbiddenCells()));
  }
  form["ending"] = toString(state.result());
  form["line"] = cellsAnswer(state.winningLine());
  return form;
}

Json recordListAnswer(std::span<const records::GameRecord> games, bool withTrees,
                      std::span<const records::BadRecord> badRecords,
                      std::span<const records::BadRecord> warnings, size_t total) {
  Json form;
  form["total"] = total;
  form["games"] = Json::array();
  for (const records::GameRecord& record : games) {
    form["games"].push_back(recordForm(record));
    if (withTrees) form["games"].back()["tree"] = treeAnswer(*records::treeOf(record));
  }
  form["errors"] = faultsAnswer(badRecords);
  form["warnings"] = faultsAnswer(warnings);
  return form;
}

void addFileBytes(Json& form, std::string_view bytes, std::string_view format) {
  if (!records::isBinaryFormat(format)) {
    form["text"] = trim(bytes);
    return;
  }
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const uint8_t byte : bytes) hex += {kDigits[byte / 16], kDigits[byte % 16]};
  form["hex"] = std::move(hex);
}

Json convertedAnswer(const records::GameRecord& record, std::string_view format) {
  Json form = recordForm(record);
  addFileBytes(form, records::writeRecord(record, format), format);
  return form;
}

Json moveReviewAnswer(const study::MoveReview& move) {
  Json form;
  form["number"] = move.ply + 1;
  form["side"] = std::string(1, letterOf(move.side));
  form["move"] = toString(move.played.move());
  form["best"] = toString(move.best.move());
  form["label"] = nameOf(move.label());
  form["cost"] = rounded(move.cost());
  form["missed_win"] = move.missesWin();
  form["value"] = lineAnswer(move.played);
  form["best_value"] = lineAnswer(move.best);
  return form;
}

Json reviewAnswer(const study::GameReview& review) {
  Json form = headerForm(review.record);
  form["moves"] = Json::array();
  for (const study::MoveReview& move : review.moves)
    form["moves"].push_back(moveReviewAnswer(move));
  form["summary"]["x"] = summaryForm(review.summaryOf(kX));
  form["summary"]["o"] = summaryForm(review.summaryOf(kO));
  return form;
}

Json benchmarkAnswer(const study::BenchmarkResult& result) {
  Json form;
  form["family"] = result.family;
  form["nodes"] = result.nodes;
  form["time_ms"] = std::llround(1000 * result.time.count());
  form["nodes_per_second"] = std::llround(result.nodesPerSecond());
  return form;
}

}  // namespace kinrow::json
