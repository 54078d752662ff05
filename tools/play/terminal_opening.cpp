// The part of TerminalGame that takes the steps of an opening rule.

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/presentation.h"
#include "engine/study/opening_player.h"
#include "tools/cli/terminal.h"
#include "tools/play/terminal_game.h"

namespace kinrow::play {
namespace {

std::string describeAction(const RuledOpening& before, const OpeningAction& action) {
  const Side holder = before.step().holder;
  const auto colour = [&](Side side) { return records::colourOf(side, before.game()); };
  switch (action.kind) {
    case OpeningAction::kStay: return fmt::format("stays {}", colour(holder));
    case OpeningAction::kSwap: return fmt::format("swaps, and takes {}", colour(opponent(holder)));
    case OpeningAction::kMore:
      return before.rule() == OpeningRule::kSwap2 ? "will place two more stones"
                                                  : "will offer ten fifth moves";
    case OpeningAction::kCount: return fmt::format("names the count: {}", action.count);
    case OpeningAction::kOffer: return "offers " + toString(action.cells);
    default:
      return (before.step().kind == OpeningStep::kPick ? "keeps " : "places ") +
             toString(action.cells);
  }
}

}  // namespace

bool TerminalGame::isInOpening() const {
  return opening_ && !opening_->isDone();
}

/// The engine keeps its seat, whatever colour that has by now.
void TerminalGame::setOpening(RuledOpening opening) {
  if (engineSide_ && opening.openerSide() != opening_->openerSide())
    engineSide_ = opponent(*engineSide_);
  state_ = study::stateOf(opening);
  opening_ = std::move(opening);
}

OpeningAction TerminalGame::bestStep() {
  ProgressLine progress;
  progress.show("thinking");
  study::MoveRanker ranker(study::linesSearchOf(engine_), limits_, kX);
  Random random(mixBits(engine_.options().seed) + opening_->actions().size());
  return study::chooseOpeningAction(*opening_, ranker, random);
}

void TerminalGame::takeEngineSteps() {
  for (const char* gap = "\n"; isInOpening() && opening_->step().holder == engineSide_; gap = "") {
    RuledOpening next = *opening_;
    next.play(bestStep());
    printLine(fmt::format("{}Kinrow {}.", gap, describeAction(*opening_, next.actions().back())));
    setOpening(std::move(next));
  }
}

/// A count and offers need no keyword, and several stones may come at once.
void TerminalGame::takeHumanSteps(std::string_view text) {
  RuledOpening next = *opening_;
  const OpeningStep& step = next.step();
  std::string words(text);
  if (step.kind == OpeningStep::kCount && toInteger(text)) words.insert(0, "count=");
  if (step.kind == OpeningStep::kOffer) {
    std::ranges::replace_if(words, isBlank, ',');
    if (words.find('=') == std::string::npos) words.insert(0, "offer=");
  }
  const bool isOpener = step.holder == next.openerSide();
  for (const std::string_view word : splitWords(words)) {
    if (next.isDone() || (next.step().holder == next.openerSide()) != isOpener)
      throw Error(quote(word) + " is one step too many; type it once it is asked for");
    next.play(OpeningAction::parse(word, next.game()));
  }
  setOpening(std::move(next));
  carryOn();
}

std::string TerminalGame::describeStep() const {
  const std::string_view colour = records::colourOf(opening_->step().holder, state_.game());
  return fmt::format("{}{}: {}.", engineSide_ ? "You hold " : "", colour, opening_->describeStep());
}

/// Back to before the last step that a person took.
void TerminalGame::undoStep() {
  std::optional<RuledOpening> before;
  RuledOpening replay(opening_->rule(), opening_->game());
  for (const OpeningAction& action : opening_->actions()) {
    const bool byEngine = engineSide_ && (replay.step().holder == replay.openerSide()) ==
                                             (engineSide_ == opening_->openerSide());
    if (!byEngine && action.kind != OpeningAction::kPreset) before = replay;
    replay.play(action);
  }
  if (!before) throw Error("You have no move to take back.");
  setOpening(*before);
  showBoard();
}

}  // namespace kinrow::play
