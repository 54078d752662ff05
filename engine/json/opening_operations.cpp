#include "engine/json/opening_operations.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/json/answers.h"
#include "engine/study/opening_player.h"

namespace kinrow::json {
namespace {

RuledOpening openingOf(const Request& request) {
  const std::optional<OpeningRule> rule = request.openingRule();
  if (!rule) throw Error("the request needs an opening-rule");
  RuledOpening opening(*rule, *request.game());
  const std::string_view rest = opening.playAll(request.text("steps"));
  if (!rest.empty()) throw Error(quote(rest) + " comes after the opening");
  return opening;
}

Json stepForm(const RuledOpening& opening) {
  constexpr std::array<std::string_view, 5> kKinds{"stone", "swap", "count", "offer", "pick"};
  const OpeningStep& step = opening.step();
  Json form;
  form["kind"] = kKinds.at(step.kind);
  form["holder"] = std::string(1, letterOf(step.holder));
  form["by_opener"] = step.holder == opening.openerSide();
  form["text"] = opening.describeStep();
  form["cells"] = cellsAnswer(opening.allowedCells());
  form["words"] = Json::array();
  if (step.kind == OpeningStep::kSwap) form["words"] = Json::array({"stay", "swap"});
  if (step.otherCount > 0) form["words"].push_back("more");
  for (int count = step.least; step.kind == OpeningStep::kCount && count <= step.most; ++count)
    form["words"].push_back(OpeningAction{OpeningAction::kCount, {}, count}.text());
  form["count"] = step.kind == OpeningStep::kOffer ? Json(opening.count()) : Json();
  return form;
}

RuledOpening unfinishedOpeningOf(const Request& request) {
  RuledOpening opening = openingOf(request);
  if (opening.isDone()) throw Error("the opening is done");
  return opening;
}

Json takeOpeningStep(Engine& engine, const Request& request, const Limits& limits) {
  RuledOpening opening = unfinishedOpeningOf(request);
  study::MoveRanker ranker(study::linesSearchOf(engine), limits, kX);
  Random random(mixBits(request.searchOptions().seed) + opening.actions().size());
  opening.play(study::chooseOpeningAction(opening, ranker, random));
  Json form = openingAnswer(opening);
  form["action"] = opening.actions().back().text();
  return form;
}

}  // namespace

Json openingAnswer(const RuledOpening& opening) {
  Json form = statusAnswer(study::stateOf(opening));
  form["rule"] = nameOf(opening.rule());
  form["steps"] = opening.text();
  form["moves"] = cellsAnswer(opening.stones());
  form["offers"] = cellsAnswer(opening.offers());
  form["swaps"] = opening.swaps();
  form["opener"] = std::string(1, letterOf(opening.openerSide()));
  form["step"] = opening.isDone() ? Json() : stepForm(opening);
  return form;
}

Json queryOpening(const Request& request, std::string_view) {
  return openingAnswer(openingOf(request));
}

Json playOpeningStep(Engine& engine, const Request& request, const Watch& watch) {
  return takeOpeningStep(engine, request, watch.over(request.limits()));
}

Task openingStepTask(const Request& request, const Limits& limits) {
  unfinishedOpeningOf(request);
  return [request, limits](study::Searcher searcher, const std::atomic<bool>& cancel,
                           const Emit& emit) {
    emit(takeOpeningStep(searcher.engine(), request, Watch{&cancel}.over(limits)));
  };
}

}  // namespace kinrow::json
