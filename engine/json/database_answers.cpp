#include "engine/json/database_answers.h"

#include "engine/json/answers.h"
#include "engine/study/move_value.h"

namespace kinrow::json {
namespace {

void addTally(Json& form, const database::Tally& tally) {
  form["games"] = tally.games;
  form["x_wins"] = tally.wins[kX];
  form["o_wins"] = tally.wins[kO];
  form["draws"] = tally.draws;
}

/// A claim is of the position after a move. `forMover` gives it for the side that made the move.
Json claimForm(const std::optional<records::Claim>& claim, bool forMover) {
  if (!claim) return {};
  Json form;
  form["result"] = study::claimedResult(*claim, forMover);
  form["mark"] = claim->mark == 0 ? "" : std::string(1, claim->mark);
  form["score"] = forMover ? -claim->score : claim->score;
  form["depth"] = claim->depth;
  return form;
}

}  // namespace

Json explorationAnswer(const GameState& state, const database::Exploration& found) {
  Json form = statusAnswer(state);
  addTally(form, found.tally);
  form["verdict"] = found.verdict.name();
  form["plies"] = found.verdict.exactPlies() ? Json(*found.verdict.exactPlies()) : Json();
  const bool isRated = found.estimate && !found.verdict.isKnown();
  form["score"] = isRated ? Json(found.estimate->score.points) : Json();
  form["depth"] = isRated ? found.estimate->depth : 0;
  form["claim"] = claimForm(found.claim, false);
  form["comment"] = found.comment;
  form["moves"] = Json::array();
  for (const database::ExploredMove& move : found.moves) {
    Json own = lineAnswer(move.line);
    addTally(own, move.tally);
    own["depth"] = move.depth;
    own["twins"] = cellsAnswer(move.twins);
    own["claim"] = claimForm(move.claim, true);
    own["label"] = move.label;
    own["comment"] = move.comment;
    form["moves"].push_back(std::move(own));
  }
  return form;
}

Json importAnswer(const database::ImportCounts& counts) {
  return {{"games", counts.games},
          {"repeats", counts.repeats},
          {"positions", counts.positions},
          {"illegal", counts.illegal}};
}

Json deepeningAnswer(const study::DeepeningStep& step) {
  return {{"number", step.number},
          {"path", cellsAnswer(step.path)},
          {"verdict", step.verdict.name()},
          {"best", lineAnswer(step.best)}};
}

}  // namespace kinrow::json
