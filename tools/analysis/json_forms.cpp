#include "tools/analysis/json_forms.h"

#include <nlohmann/json.hpp>

#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "tools/analysis/move_value.h"
#include "tools/cli/json_text.h"
#include "tools/records/presentation.h"

namespace kinrow::analysis {
namespace {

using Form = nlohmann::ordered_json;

double rounded(double share) {
  return std::round(share * 1e4) / 1e4;
}

Form cellsForm(std::span<const Cell> cells) {
  Form form = Form::array();
  for (const Cell cell : cells) form.push_back(toString(cell));
  return form;
}

Form lineForm(const Line& line) {
  Form form;
  form["move"] = toString(line.move());
  form["verdict"] = line.verdict.name();
  form["plies"] = nullptr;
  if (const std::optional<int> plies = line.verdict.exactPlies()) form["plies"] = *plies;
  form["score"] = line.score.points;
  form["win_probability"] = rounded(shareOf(line));
  form["text"] = briefValue(line);
  form["short"] = abbreviateValue(line);
  form["pv"] = cellsForm(line.pv);
  return form;
}

Form headerForm(const records::GameRecord& record) {
  Form form;
  form["game"] = record.game().spec();
  form["x"] = record.players[kX];
  form["o"] = record.players[kO];
  form["result"] = toString(record.result);
  form["comment"] = record.comment;
  form["start"] = record.isSetUp() ? toFen(record.start) : "startpos";
  return form;
}

Form recordForm(const records::GameRecord& record) {
  Form form = headerForm(record);
  form["moves"] = cellsForm(record.moves);
  return form;
}

Form moveReviewForm(const MoveReview& move) {
  Form form;
  form["number"] = move.ply + 1;
  form["side"] = std::string(1, letterOf(move.side));
  form["move"] = toString(move.played.move());
  form["best"] = toString(move.best.move());
  form["label"] = nameOf(move.label());
  form["cost"] = rounded(move.cost());
  form["missed_win"] = move.missesWin();
  form["value"] = lineForm(move.played);
  form["best_value"] = lineForm(move.best);
  return form;
}

Form summaryForm(const SideSummary& summary) {
  Form form;
  for (size_t label = 0; label < kLabelNames.size(); ++label) {
    form[std::string(kLabelNames[label])] = summary.counts[label];
  }
  form["missed_wins"] = summary.missedWins;
  form["average_cost"] = rounded(summary.averageCost);
  return form;
}

Form rulesForm(const Game& game) {
  constexpr std::array<std::string_view, 3> kLooks{"marks", "discs", "stones"};
  Form form;
  form["name"] = game.name();
  form["title"] = records::titleOf(game);
  form["look"] = kLooks.at(static_cast<size_t>(records::lookOf(game)));
  form["width"] = game.width();
  form["height"] = game.height();
  form["k"] = game.k();
  form["solvable"] = isSolvable(game);
  form["colours"]["x"] = records::colourOf(kX, game);
  form["colours"]["o"] = records::colourOf(kO, game);
  return form;
}

Form setUpForm(const Position& start) {
  Form form = Form::object();
  for (int index = 0; index < start.game().cellCount(); ++index) {
    const Cell cell = start.game().cellAt(index);
    if (!start.isEmpty(cell)) form[toString(cell)] = start.holds(cell, kX) ? "x" : "o";
  }
  return form;
}

}  // namespace

std::string boardJson(const records::GameRecord& record) {
  Form form = recordForm(record);
  form["rules"] = rulesForm(record.game());
  form["set_up"] = setUpForm(record.start);
  form["first"] = std::string(1, letterOf(record.start.toMove()));
  GameState state(record.start);
  form["forbidden"].push_back(cellsForm(state.forbiddenCells()));
  for (const Cell move : record.moves) {
    state.play(move);
    form["forbidden"].push_back(cellsForm(state.forbiddenCells()));
  }
  form["ending"] = toString(state.result());
  form["line"] = cellsForm(state.winningLine());
  return jsonLine(form);
}

std::string recordListJson(std::span<const records::GameRecord> games,
                           std::span<const records::BadRecord> badRecords, size_t total) {
  Form form;
  form["total"] = total;
  form["games"] = Form::array();
  for (const records::GameRecord& record : games) form["games"].push_back(recordForm(record));
  form["errors"] = Form::array();
  for (const records::BadRecord& bad : badRecords) {
    form["errors"].push_back("line " + std::to_string(bad.line) + ": " + bad.cause);
  }
  return jsonLine(form);
}

std::string convertedJson(const records::GameRecord& record, std::string_view text) {
  Form form = recordForm(record);
  form["text"] = trim(text);
  return jsonLine(form);
}

std::string searchJson(const Report& report) {
  Form form;
  form["depth"] = report.depth;
  form["nodes"] = report.nodes;
  form["milliseconds"] = report.elapsed.count();
  form["lines"] = Form::array();
  for (const Line& line : report.lines) form["lines"].push_back(lineForm(line));
  return jsonLine(form);
}

std::string moveReviewJson(const MoveReview& move) {
  return jsonLine(moveReviewForm(move));
}

std::string reviewJson(const GameReview& review) {
  Form form = headerForm(review.record);
  form["moves"] = Form::array();
  for (const MoveReview& move : review.moves) form["moves"].push_back(moveReviewForm(move));
  form["summary"]["x"] = summaryForm(review.summaryOf(kX));
  form["summary"]["o"] = summaryForm(review.summaryOf(kO));
  return jsonLine(form);
}

}  // namespace kinrow::analysis
